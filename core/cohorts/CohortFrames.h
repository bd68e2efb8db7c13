#pragma once

#include "decoding/Decoder.h"
#include "imaging/NpyFile.h"
#include "imaging/Pictures.h"

namespace cathlens {

/// Frames of any kind of cohort, straight from disk. Thread-safe.
class CohortFrames final : public FrameSource {
public:
    /// Marks a run of one frame that is a PNG or a JPEG, as ARCADE's are.
    static constexpr const char* pictureModality = "picture";

    explicit CohortFrames(std::filesystem::path decoderProgram) : decoder_(std::move(decoderProgram)) {}

    cv::Mat frame(const Run& run, int index) override {
        if (run.modality == pictureModality) {
            return readPicture(run.file);
        }
        return run.file.extension() == ".npy" ? readNpyFrame(run, index) : decoder_.frame(run, index);
    }

private:
    Decoder decoder_;
};

}  // namespace cathlens
