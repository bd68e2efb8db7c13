#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace cathlens {

enum class Side : std::uint8_t { left, right };

enum class Dominance : std::uint8_t { right, left };

/// The segments of the SYNTAX coronary tree, by their published numbers.
// clang-format off
enum class Segment : std::uint8_t {
    s1, s2, s3, s4, s16, s16a, s16b, s16c,
    s5, s6, s7, s8, s9, s9a, s10, s10a,
    s11, s12, s12a, s12b, s13, s14, s14a, s14b, s15,
};
// clang-format on

std::string_view nameOf(Side side);
std::string_view nameOf(Dominance dominance);

/// "12a"
std::string_view numberOf(Segment segment);
std::vector<std::string> numbersOf(const std::set<Segment>& segments);
/// "Obtuse marginal"
std::string_view nameOf(Segment segment);
std::optional<Segment> segmentNumbered(std::string_view number);

/// Those that a heart of that dominance has, in order.
std::vector<Segment> segmentsOf(Dominance dominance);
Side sideOf(Segment segment);

/// The segment that feeds this one. Absent at the two ostia.
std::optional<Segment> parentOf(Segment segment);
bool isUpstreamOf(Segment upstream, Segment downstream);

/// Absent where a heart of that dominance has no such segment.
std::optional<double> weightOf(Segment segment, Dominance dominance);

}  // namespace cathlens
