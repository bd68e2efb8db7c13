#include "clinical/Segment.h"

#include <algorithm>
#include <array>

#include "language/Translation.h"

namespace cathlens {
namespace {

struct SegmentFacts {
    Segment segment;
    std::string_view number;
    std::string_view name;
    std::optional<Segment> parent;
    std::optional<double> rightDominantWeight;
    std::optional<double> leftDominantWeight;
};

using enum Segment;
constexpr auto none = std::nullopt;

constexpr auto tree = std::to_array<SegmentFacts>({
    {s1, "1", translatable("Proximal RCA"), none, 1, 0},
    {s2, "2", translatable("Mid RCA"), s1, 1, 0},
    {s3, "3", translatable("Distal RCA"), s2, 1, 0},
    {s4, "4", translatable("Posterior descending"), s3, 1, none},
    {s16, "16", translatable("Right posterolateral"), s3, 0.5, none},
    {s16a, "16a", translatable("Right posterolateral"), s16, 0.5, none},
    {s16b, "16b", translatable("Right posterolateral"), s16, 0.5, none},
    {s16c, "16c", translatable("Right posterolateral"), s16, 0.5, none},
    {s5, "5", translatable("Left main"), none, 5, 6},
    {s6, "6", translatable("Proximal LAD"), s5, 3.5, 3.5},
    {s7, "7", translatable("Mid LAD"), s6, 2.5, 2.5},
    {s8, "8", translatable("Apical LAD"), s7, 1, 1},
    {s9, "9", translatable("First diagonal"), s6, 1, 1},
    {s9a, "9a", translatable("First diagonal"), s6, 1, 1},
    {s10, "10", translatable("Second diagonal"), s7, 0.5, 0.5},
    {s10a, "10a", translatable("Second diagonal"), s7, 0.5, 0.5},
    {s11, "11", translatable("Proximal circumflex"), s5, 1.5, 2.5},
    {s12, "12", translatable("Intermediate"), s5, 1, 1},
    {s12a, "12a", translatable("Obtuse marginal"), s11, 1, 1},
    {s12b, "12b", translatable("Obtuse marginal"), s11, 1, 1},
    {s13, "13", translatable("Distal circumflex"), s11, 0.5, 1.5},
    {s14, "14", translatable("Left posterolateral"), s13, 0.5, 1},
    {s14a, "14a", translatable("Left posterolateral"), s13, 0.5, 1},
    {s14b, "14b", translatable("Left posterolateral"), s13, 0.5, 1},
    {s15, "15", translatable("Left posterior descending"), s13, none, 1},
});

static_assert(std::ranges::is_sorted(tree, {}, &SegmentFacts::segment) && tree.size() == static_cast<size_t>(s15) + 1);

const SegmentFacts& factsOf(Segment segment) {
    return tree.at(static_cast<size_t>(segment));
}

}  // namespace

std::string_view nameOf(Side side) {
    return side == Side::left ? translatable("left") : translatable("right");
}

std::string_view nameOf(Dominance dominance) {
    return dominance == Dominance::left ? translatable("left") : translatable("right");
}

std::string_view numberOf(Segment segment) {
    return factsOf(segment).number;
}

std::vector<std::string> numbersOf(const std::set<Segment>& segments) {
    std::vector<std::string> numbers(segments.size());
    std::ranges::transform(segments, numbers.begin(), numberOf);
    return numbers;
}

std::string_view nameOf(Segment segment) {
    return factsOf(segment).name;
}

std::optional<Segment> segmentNumbered(std::string_view number) {
    const auto* found = std::ranges::find(tree, number, &SegmentFacts::number);
    return found == tree.end() ? std::nullopt : std::optional(found->segment);
}

std::vector<Segment> segmentsOf(Dominance dominance) {
    std::vector<Segment> segments;
    for (const SegmentFacts& facts : tree) {
        if (weightOf(facts.segment, dominance)) {
            segments.push_back(facts.segment);
        }
    }
    return segments;
}

Side sideOf(Segment segment) {
    return segment < s5 ? Side::right : Side::left;
}

std::optional<Segment> parentOf(Segment segment) {
    return factsOf(segment).parent;
}

bool isUpstreamOf(Segment upstream, Segment downstream) {
    for (auto parent = parentOf(downstream); parent; parent = parentOf(*parent)) {
        if (*parent == upstream) {
            return true;
        }
    }
    return false;
}

std::optional<double> weightOf(Segment segment, Dominance dominance) {
    const SegmentFacts& facts = factsOf(segment);
    return dominance == Dominance::right ? facts.rightDominantWeight : facts.leftDominantWeight;
}

}  // namespace cathlens
