#include "analysis/Drafting.h"

#include <algorithm>

#include "analysis/Coverage.h"
#include "analysis/Eligibility.h"
#include "clinical/Questions.h"
#include "clinical/SyntaxScore.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

/// A smaller turn of the gantry is the same view taken again.
constexpr double degreesBetweenProjections = 15;
constexpr double longLesionMm = 20;

std::optional<Points> pointsFor(const DraftLesion& lesion, Dominance dominance) {
    const Worksheet alone = tidied({.dominance = dominance, .lesions = {worksheetLesionOf(lesion)}});
    return alone.lesions.empty() ? std::nullopt : std::optional(scoreOf(alone).total);
}

size_t viewsOf(const DraftLesion& lesion, const std::vector<RunFindings>& runs) {
    const std::vector<size_t> agreeing = lesion.runs();
    size_t views = 0;
    for (size_t run = 0; run < runs.size(); ++run) {
        views += shows(runs[run], lesion.place.segment) || std::ranges::binary_search(agreeing, run) ? 1U : 0U;
    }
    return views;
}

SideScores scoresOf(const std::vector<DraftLesion>& lesions, const std::vector<RunFindings>& runs,
                    Dominance dominance) {
    SideScores scores;
    for (const Side side : {Side::left, Side::right}) {
        Points sum;
        for (const DraftLesion& lesion : lesions) {
            if (sideOf(lesion.place.segment) == side && !lesion.isBorderline()) {
                sum = sum + pointsFor(lesion, dominance).value_or(Points());
            }
        }
        if (std::ranges::any_of(runs, [&](const RunFindings& run) { return run.isUsedFor(side); })) {
            scores.of(side) = sum;
        }
    }
    return scores;
}

bool areKnownToDiffer(const Run& a, const Run& b) {
    const auto turn = [](std::optional<double> from, std::optional<double> to) { return from && to ? *to - *from : 0; };
    return std::hypot(turn(a.primaryAngle, b.primaryAngle), turn(a.secondaryAngle, b.secondaryAngle)) >=
           degreesBetweenProjections;
}

bool hasTwoLeftProjections(const Study& study, const std::vector<RunFindings>& runs) {
    for (size_t a = 0; a < runs.size(); ++a) {
        for (size_t b = 0; b < a; ++b) {
            if (runs[a].isUsedFor(Side::left) && runs[b].isUsedFor(Side::left) &&
                areKnownToDiffer(study.runs[a], study.runs[b])) {
                return true;
            }
        }
    }
    return false;
}

std::optional<std::string> whatWasNotSeen(const Study& study, const std::vector<RunFindings>& runs,
                                          const Review& review) {
    std::string gaps;
    for (const Side side : {Side::left, Side::right}) {
        const auto isUsed = [&](const RunFindings& run) { return run.isUsedFor(side); };
        if (std::ranges::none_of(runs, isUsed)) {
            gaps += translated(" The {} coronary was not seen.", translated(nameOf(side)));
        } else if (std::ranges::none_of(runs, [&](const RunFindings& run) { return isUsed(run) && run.modelSide; })) {
            gaps +=
                translated(" The {} coronary was not seen to fill; look for an occlusion.", translated(nameOf(side)));
        } else if (side == Side::left && !hasTwoLeftProjections(study, runs)) {
            gaps += translated(" The left coronary was not seen in two known projections.");
        }
    }
    if (std::ranges::any_of(runs, &RunFindings::unreadable)) {
        gaps += translated(" A run could not be read.");
    }
    if (review.interventionStartsAt && !isPartOfIntervention(study, study.runs.size() - 1, review)) {
        gaps += translated(" The run that starts the intervention is not open, so later runs may be counted.");
    }
    return gaps.empty() ? std::nullopt : std::optional(gaps.substr(1));
}

}  // namespace

Draft draftFrom(const std::vector<DraftLesion>& lesions, const Study& study, const std::vector<RunFindings>& runs,
                const Review& review) {
    const auto dominance = review.dominance;
    Draft draft{.dominance = dominance.value_or(Dominance::right), .dominanceIsAssumed = !dominance};
    draft.scores = scoresOf(lesions, runs, draft.dominance);
    draft.incomplete = whatWasNotSeen(study, runs, review);
    for (const DraftLesion& lesion : lesions) {
        const auto points = lesion.isBorderline() ? std::nullopt : pointsFor(lesion, draft.dominance);
        draft.lesions.push_back({lesion, points, viewsOf(lesion, runs)});
    }
    draft.unseen = unseenMainSegments(runs, draft.dominance);
    draft.possibleOcclusions = earlyEnds(study, runs, draft.dominance);
    if (const auto other = scoresOf(lesions, runs, Dominance::left).total();
        !dominance && other != draft.scores.total()) {
        draft.totalIfLeftDominant = other;
    }
    return draft;
}

Lesion worksheetLesionOf(const DraftLesion& lesion) {
    return {.segments = lesion.segments(),
            .bifurcation = lesion.bifurcation(),
            .longerThan20mm = lesion.lengthMm().value_or(0) > longLesionMm};
}

}  // namespace cathlens
