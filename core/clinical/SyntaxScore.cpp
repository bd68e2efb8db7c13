#include "clinical/SyntaxScore.h"

#include <algorithm>
#include <array>

#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

struct FillingRule {
    Segment startsIn;
    /// Absent when nothing fills.
    std::optional<Segment> firstFilling;
    int rightDominant;
    int leftDominant;
};

using enum Segment;
constexpr auto nothing = std::nullopt;

// clang-format off
constexpr auto fillingRules = std::to_array<FillingRule>({
    {s1, s3, 1, 1}, {s1, s4, 2, 0}, {s1, s16, 2, 0}, {s1, nothing, 3, 1},
    {s2, s4, 1, 0}, {s2, s16, 1, 0}, {s2, nothing, 2, 1},
    {s3, nothing, 1, 0},
    {s5, s7, 1, 1}, {s5, s13, 1, 1}, {s5, s8, 2, 2}, {s5, s14, 2, 2}, {s5, s15, 0, 3}, {s5, nothing, 3, 4},
    {s6, s8, 1, 1}, {s6, nothing, 2, 2},
    {s7, nothing, 1, 1},
    {s11, s14, 1, 1}, {s11, s15, 0, 2}, {s11, nothing, 2, 3},
    {s13, nothing, 1, 1},
});
// clang-format on

double existingWeight(Segment segment, Dominance dominance) {
    const auto weight = weightOf(segment, dominance);
    if (!weight) {
        throw InputError(
            translated("segment {} does not exist in a {}-dominant heart", numberOf(segment), nameOf(dominance)));
    }
    return *weight;
}

int pointsForUnfilledSegments(const Occlusion& occlusion, Dominance dominance) {
    const auto* rule = std::ranges::find_if(fillingRules, [&](const FillingRule& each) {
        return each.startsIn == occlusion.startsIn && each.firstFilling == occlusion.firstFilling;
    });
    const bool answered = occlusion.firstFilling || occlusion.nothingFills;
    if (!answered || rule == fillingRules.end()) {
        return 0;
    }
    return dominance == Dominance::right ? rule->rightDominant : rule->leftDominant;
}

void add(LesionScore& score, std::string finding, double points) {
    score.items.push_back({std::move(finding), Points::nearest(points)});
    score.total = score.total + score.items.back().points;
}

void addIf(bool present, LesionScore& score, std::string finding, int points) {
    if (present) {
        add(score, std::move(finding), points);
    }
}

void addOcclusion(LesionScore& score, const Occlusion& occlusion, Dominance dominance) {
    addIf(occlusion.oldOrUnknownAge, score, translated("Older than 3 months, or age unknown"), 1);
    addIf(occlusion.bluntStump, score, translated("Blunt stump"), 1);
    addIf(occlusion.bridging, score, translated("Bridging collaterals"), 1);
    addIf(occlusion.sideBranch != SideBranch::none, score, translated("Side branch at the occlusion"), 1);
    const int unfilled = pointsForUnfilledSegments(occlusion, dominance);
    addIf(unfilled > 0, score, translated("Segments not filling beyond it"), unfilled);
}

void addFork(LesionScore& score, const Lesion& lesion) {
    if (lesion.trifurcation) {
        add(score, translated("Trifurcation, {} diseased", *lesion.trifurcation), 2 + *lesion.trifurcation);
    } else if (const auto& medina = lesion.bifurcation) {
        add(score, translated("Bifurcation, Medina {}", medina->text()), medina->branch ? 2 : 1);
        addIf(lesion.angleUnder70, score, translated("Angle under 70°"), 1);
    }
}

LesionScore scoreOf(const Lesion& lesion, Dominance dominance) {
    LesionScore score;
    for (const Segment segment : lesion.segments) {
        const bool occluded = lesion.occlusion && lesion.occlusion->startsIn == segment;
        const double weight = existingWeight(segment, dominance);
        const int factor = occluded ? 5 : 2;
        add(score,
            translated("Segment {}{}: {} × {}", numberOf(segment), occluded ? translated(", occluded") : "", factor,
                       weight),
            factor * weight);
    }
    if (lesion.occlusion) {
        addOcclusion(score, *lesion.occlusion, dominance);
    }
    if (asksAboutForks(lesion)) {
        addFork(score, lesion);
    }
    addIf(lesion.aortoOstial && asksAboutOstium(lesion), score, translated("Aorto-ostial"), 1);
    addIf(lesion.tortuous, score, translated("Severe tortuosity"), 2);
    addIf(lesion.longerThan20mm && asksAboutLength(lesion), score, translated("Longer than 20 mm"), 1);
    addIf(lesion.calcified, score, translated("Heavy calcification"), 2);
    addIf(lesion.thrombus, score, translated("Thrombus"), 1);
    return score;
}

}  // namespace

bool asksAboutFilling(const Occlusion& occlusion, Dominance dominance) {
    return pointsForUnfilledSegments({.startsIn = occlusion.startsIn, .nothingFills = true}, dominance) > 0;
}

SyntaxScore scoreOf(const Worksheet& worksheet) {
    SyntaxScore score;
    const auto count = [&](Side side, Points points) {
        Points& sum = side == Side::left ? score.left : score.right;
        sum = sum + points;
        score.total = score.total + points;
    };
    for (const Segment segment : worksheet.diffuse) {
        existingWeight(segment, worksheet.dominance);
        score.diffuse = score.diffuse + Points::nearest(1);
        count(sideOf(segment), Points::nearest(1));
    }
    Points residual = score.diffuse;
    for (const Lesion& lesion : worksheet.lesions) {
        const Points points = score.lesions.emplace_back(scoreOf(lesion, worksheet.dominance)).total;
        count(lesion.segments.empty() ? Side::left : sideOf(*lesion.segments.begin()), points);
        residual = residual + (lesion.treated ? Points() : points);
    }
    if (std::ranges::any_of(worksheet.lesions, &Lesion::treated)) {
        score.residual = residual;
    }
    return score;
}

}  // namespace cathlens
