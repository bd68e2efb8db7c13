#pragma once

#include <algorithm>
#include <cstdint>
#include <format>

#include "errors/InputError.h"
#include "language/Translation.h"

// Set well above anything a cath lab writes.
namespace cathlens {

inline constexpr int largestFrameSide = 4096;
inline constexpr int mostFramesInRun = 10'000;
inline constexpr int mostFilesAtOnce = 200'000;
inline constexpr int deepestNesting = 64;
/// How many times its own size a ZIP archive or a deflated file may hold.
inline constexpr unsigned greatestExpansion = 1000;

inline void requireWithinLimits(int columns, int rows, std::int64_t frames) {
    if (std::min(columns, rows) < 1 || std::max(columns, rows) > largestFrameSide) {
        throw InputError(
            translated("its frames are {} × {} pixels; the limit is {} a side", columns, rows, largestFrameSide));
    }
    if (frames < 1 || frames > mostFramesInRun) {
        throw InputError(translated("it has {} frames; a run has from 1 to {}", frames, mostFramesInRun));
    }
}

/// A run's `damage`, when its file ends early. Throws InputError if not one frame is whole.
inline std::string cutShort(std::int64_t wholeFrames, std::int64_t frames) {
    if (wholeFrames < 1) {
        throw InputError(translated("the file is damaged or cut short, and not one frame is whole"));
    }
    return translated("the file is damaged or cut short; {} of its {} frames are whole", wholeFrames, frames);
}

}  // namespace cathlens
