#pragma once

#include <deque>
#include <functional>

#include "cohorts/CohortFrames.h"
#include "networks/Arrays.h"
#include "training/Augmentation.h"

namespace cathlens {

struct ClipOrder {
    const Run* run = nullptr;
    std::vector<int> frames;
    std::optional<Augmentation> augmentation;
};

/// Streams batches from disk: while one is used, the next is read on several threads. No more are ever in memory.
class ClipLoader {
public:
    explicit ClipLoader(const std::filesystem::path& decoderProgram);

    /// Calls `use(index, clips)` for each index from `first` to before `end`. `ordersAt` runs on another thread.
    void stream(int first, int end, const std::function<std::vector<ClipOrder>(int)>& ordersAt,
                const std::function<void(int, std::vector<Clip>)>& use);

private:
    std::vector<Clip> load(const std::vector<ClipOrder>& orders);

    std::deque<CohortFrames> readers_;
};

}  // namespace cathlens
