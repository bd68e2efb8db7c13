#pragma once

// Set well above anything a cath lab writes.
namespace cathlens {

inline constexpr int largestFrameSide = 4096;
inline constexpr int mostFramesInRun = 10'000;

}  // namespace cathlens
