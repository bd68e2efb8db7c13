#pragma once

#include <atomic>
#include <map>

#include "errors/InputError.h"
#include "imaging/FrameSource.h"

namespace cathlens::test {

/// Runs whose frames a test has made or edited.
class MemoryFrames final : public FrameSource {
public:
    Run add(std::vector<cv::Mat> frames, double intervalMs = 1000.0 / 15, Run header = {}) {
        header.file = header.id = std::to_string(runs_.size());
        header.handle = runs_.size();
        header.rows = frames.front().rows;
        header.columns = frames.front().cols;
        header.frameCount = static_cast<int>(frames.size());
        header.frameTimesMs.clear();
        for (int frame = 0; frame < header.frameCount; ++frame) {
            header.frameTimesMs.push_back(frame * intervalMs);
        }
        runs_[header.id] = std::move(frames);
        return header;
    }

    cv::Mat frame(const Run& run, int index) override {
        ++reads_;
        const cv::Mat& pixels = runs_.at(run.id).at(static_cast<size_t>(index));
        return pixels.empty() ? throw InputError("the frame is damaged") : pixels;
    }

    [[nodiscard]] int reads() const { return reads_; }

private:
    std::map<std::string, std::vector<cv::Mat>> runs_;
    std::atomic<int> reads_ = 0;
};

}  // namespace cathlens::test
