#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "decoding/Protocol.h"
#include "imaging/FrameSource.h"

namespace cathlens {

class Channel;

/// Reads image files through a helper process, so that a file that crashes or hangs a codec costs only that file.
/// Thread-safe: each calling thread gets a helper of its own, just below that thread in priority.
class Decoder final : public FrameSource {
public:
    /// After `stop`, every read throws Cancelled, even one that is waiting for a codec.
    explicit Decoder(std::filesystem::path helperProgram, std::stop_token stop = {},
                     std::chrono::milliseconds patience = std::chrono::seconds(30));
    ~Decoder() override;

    /// Throws InputError with the bare reason.
    Description describe(const std::filesystem::path& file);

    cv::Mat frame(const Run& run, int index) override;

private:
    class Helper;

    void ask(const DecodeRequest& request, std::optional<std::uint64_t> run,
             const std::function<void(const Channel&)>& takeAnswer);
    /// Null until this thread first needs one, and again after it has failed.
    std::unique_ptr<Helper>& helperOfThread(std::optional<std::uint64_t> run);

    std::filesystem::path helperProgram_;
    std::stop_token stop_;
    std::chrono::milliseconds patience_;
    std::mutex mutex_;
    std::map<std::thread::id, std::unique_ptr<Helper>> helpers_;
    /// By run handle. Without it, a file that hangs the codec would do so again for every frame.
    std::map<std::uint64_t, std::string> fatalRuns_;
};

}  // namespace cathlens
