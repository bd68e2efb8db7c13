#pragma once

#include <deque>
#include <functional>

#include "cohorts/CohortFrames.h"
#include "training/SideItems.h"
#include "training/SynSeqLearner.h"

namespace cathlens {

/// Streams batches from disk: while one is used, the next is read on several threads. No more are ever in memory.
class ClipLoader {
public:
    ClipLoader(RegressorArchitecture architecture, const std::filesystem::path& decoderProgram);

    /// Calls `use(index, examples)` for each index from `first` to before `end`. `batchAt` runs on another thread.
    void stream(int first, int end, const std::function<std::vector<Item>(int)>& batchAt,
                const std::function<void(int, std::span<const Example>)>& use);

private:
    std::vector<Example> load(const std::vector<Item>& items);

    RegressorArchitecture architecture_;
    std::deque<CohortFrames> readers_;
};

}  // namespace cathlens
