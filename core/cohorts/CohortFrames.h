#pragma once

#include "decoding/Decoder.h"
#include "imaging/NpyFile.h"

namespace cathlens {

/// Frames of either kind of cohort, straight from disk. For one thread at a time.
class CohortFrames final : public FrameSource {
public:
    explicit CohortFrames(std::filesystem::path decoderProgram) : decoder_(std::move(decoderProgram)) {}

    cv::Mat frame(const Run& run, int index) override {
        return run.file.extension() == ".npy" ? readNpyFrame(run, index) : decoder_.frame(run, index);
    }

private:
    Decoder decoder_;
};

}  // namespace cathlens
