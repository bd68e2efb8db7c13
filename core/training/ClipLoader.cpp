#include "training/ClipLoader.h"

#include <future>

#include "analysis/Planes.h"
#include "analysis/Regression.h"
#include "errors/InputError.h"
#include "jobs/Parallel.h"

namespace cathlens {
namespace {

constexpr int mostReaders = 16;

Clip readClip(const Item& item, size_t view, const RegressorArchitecture& architecture, FrameSource& source) {
    const Run& run = *item.runs[view];
    std::vector<cv::Mat1b> frames;
    try {
        for (const int frame : clipFrames(run, architecture)) {
            frames.push_back(analysisPicture(source, run, frame));
        }
    } catch (const InputError& error) {
        throw InputError(run.file, error.what());
    }
    if (!item.augmentations.empty()) {
        item.augmentations[view].applyTo(frames);
    }
    Clip clip(frames.size());
    std::ranges::transform(frames, clip.begin(), planeOf);
    return clip;
}

}  // namespace

ClipLoader::ClipLoader(RegressorArchitecture architecture, const std::filesystem::path& decoderProgram)
    : architecture_(std::move(architecture)) {
    while (std::ssize(readers_) < std::min(coreCount(), mostReaders)) {
        readers_.emplace_back(decoderProgram);
    }
}

void ClipLoader::stream(int first, int end, const std::function<std::vector<Item>(int)>& batchAt,
                        const std::function<void(int, std::span<const Example>)>& use) {
    const auto fetch = [&](int index) {
        return std::async(std::launch::async,
                          [&, index] { return index < end ? load(batchAt(index)) : std::vector<Example>(); });
    };
    auto next = fetch(first);
    for (int index = first; index < end; ++index) {
        const std::vector<Example> examples = next.get();
        next = fetch(index + 1);
        use(index, examples);
    }
}

std::vector<Example> ClipLoader::load(const std::vector<Item>& items) {
    std::vector<Example> examples;
    std::vector<std::pair<size_t, size_t>> views;
    for (const Item& item : items) {
        for (size_t view = 0; view < item.runs.size(); ++view) {
            views.emplace_back(examples.size(), view);
        }
        examples.push_back({std::vector<Clip>(item.runs.size()), item.score, item.weight});
    }
    inParallel(views.size(), static_cast<int>(readers_.size()), [&](size_t index, size_t thread) {
        const auto [item, view] = views[index];
        examples[item].clips[view] = readClip(items[item], view, architecture_, readers_[thread]);
    });
    return examples;
}

}  // namespace cathlens
