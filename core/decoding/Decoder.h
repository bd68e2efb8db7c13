#pragma once

#include <chrono>
#include <map>
#include <memory>

#include "decoding/Protocol.h"
#include "imaging/FrameSource.h"

namespace cathlens {

/// Reads image files through a helper process, so that a file that crashes or hangs a codec costs only that file.
/// For one thread at a time.
class Decoder final : public FrameSource {
public:
    explicit Decoder(std::filesystem::path helperProgram,
                     std::chrono::milliseconds patience = std::chrono::seconds(30));
    ~Decoder() override;

    /// The file's study with that one run; a DICOMDIR's has none. Throws InputError with the bare reason.
    Study describe(const std::filesystem::path& file);

    cv::Mat frame(const Run& run, int index) override;

private:
    class Helper;

    std::string ask(const DecodeRequest& request, std::optional<std::uint64_t> run = {});

    std::filesystem::path helperProgram_;
    std::chrono::milliseconds patience_;
    std::unique_ptr<Helper> helper_;
    /// By run. Without it, a file that hangs the codec would do so again for every frame.
    std::map<std::uint64_t, std::string> fatalRuns_;
};

}  // namespace cathlens
