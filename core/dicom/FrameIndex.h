#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <vector>

namespace cathlens {

struct ByteRange {
    std::uint64_t start = 0;
    std::uint64_t length = 0;
};

/// Where each whole frame lies in its file. Every range is inside the file.
struct FrameIndex {
    std::vector<std::vector<ByteRange>> frames;
    /// Empty when the file holds just what its header declares.
    std::string damage;
};

// Both throw InputError when there is no whole frame.

FrameIndex indexPlainFrames(ByteRange pixels, std::uint64_t fileSize, std::uint64_t frameBytes, int declaredFrames);

/// `rest` runs from the offset table's item to the end of the file. With `neverSplit`, as for RLE, each fragment is a
/// frame.
FrameIndex indexFragments(std::istream& file, ByteRange rest, int declaredFrames, bool neverSplit);

}  // namespace cathlens
