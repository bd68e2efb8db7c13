#include "training/ClipLoader.h"

#include <future>

#include "analysis/Planes.h"
#include "errors/InputError.h"
#include "jobs/Parallel.h"

namespace cathlens {
namespace {

constexpr int mostReaders = 16;

Clip readClip(const ClipOrder& order, FrameSource& source) {
    std::vector<cv::Mat1b> frames;
    try {
        for (const int frame : order.frames) {
            frames.push_back(analysisPicture(source, *order.run, frame));
        }
    } catch (const InputError& error) {
        throw InputError(order.run->file, error.what());
    }
    if (order.augmentation && !frames.empty()) {
        order.augmentation->applyTo(frames);
    }
    Clip clip(frames.size());
    std::ranges::transform(frames, clip.begin(), planeOf);
    return clip;
}

}  // namespace

ClipLoader::ClipLoader(const std::filesystem::path& decoderProgram) {
    while (std::ssize(readers_) < std::min(coreCount(), mostReaders)) {
        readers_.emplace_back(decoderProgram);
    }
}

void ClipLoader::stream(int first, int end, const std::function<std::vector<ClipOrder>(int)>& ordersAt,
                        const std::function<void(int, std::vector<Clip>)>& use) {
    const auto fetch = [&](int index) {
        return std::async(std::launch::async,
                          [&, index] { return index < end ? load(ordersAt(index)) : std::vector<Clip>(); });
    };
    auto next = fetch(first);
    for (int index = first; index < end; ++index) {
        std::vector<Clip> clips = next.get();
        next = fetch(index + 1);
        use(index, std::move(clips));
    }
}

std::vector<Clip> ClipLoader::load(const std::vector<ClipOrder>& orders) {
    std::vector<Clip> clips(orders.size());
    inParallel(orders.size(), static_cast<int>(readers_.size()),
               [&](size_t index, size_t thread) { clips[index] = readClip(orders[index], readers_[thread]); });
    return clips;
}

}  // namespace cathlens
