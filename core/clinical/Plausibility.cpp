#include "clinical/Plausibility.h"

#include <algorithm>

#include "clinical/SyntaxScore.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

using enum Segment;
using Forks = std::vector<std::set<Segment>>;

bool liesAtOneOf(const Forks& forks, const Lesion& lesion) {
    return std::ranges::any_of(forks, [&](const auto& fork) {
        return std::ranges::any_of(lesion.segments, [&](Segment segment) { return fork.contains(segment); });
    });
}

bool liesAtBifurcation(const Lesion& lesion) {
    return liesAtOneOf({{s3, s4, s16},
                        {s5, s6, s11},
                        {s6, s7, s9},
                        {s7, s8, s10},
                        {s11, s13, s12a},
                        {s13, s14, s14a},
                        {s13, s14, s15}},
                       lesion);
}

bool liesAtTrifurcation(const Lesion& lesion) {
    return liesAtOneOf(
        {{s3, s4, s16, s16a}, {s5, s6, s11, s12}, {s6, s7, s9, s9a}, {s7, s8, s10, s10a}, {s11, s12a, s12b, s13}},
        lesion);
}

/// Every piece has a top segment. Pieces touch when their tops leave the same parent, as at a fork.
bool isOnePiece(const std::set<Segment>& segments) {
    std::set<std::pair<Side, std::optional<Segment>>> origins;
    for (const Segment segment : segments) {
        if (const auto parent = parentOf(segment); !parent || !segments.contains(*parent)) {
            origins.emplace(sideOf(segment), parent);
        }
    }
    return origins.size() <= 1;
}

bool liesBeyondAnOcclusion(const Lesion& lesion, const Worksheet& worksheet) {
    return std::ranges::any_of(worksheet.lesions, [&](const Lesion& other) {
        return &other != &lesion && other.occlusion && std::ranges::any_of(lesion.segments, [&](Segment segment) {
            return isUpstreamOf(other.occlusion->startsIn, segment);
        });
    });
}

}  // namespace

std::vector<std::string> warningsAbout(const Worksheet& worksheet) {
    std::vector<std::string> warnings;
    int number = 0;
    for (const Lesion& lesion : worksheet.lesions) {
        ++number;
        const auto warnIf = [&](bool condition, std::string_view warning) {
            if (condition) {
                warnings.push_back(translated("Lesion {}: {}.", number, warning));
            }
        };
        warnIf(!isOnePiece(lesion.segments), translated("its segments do not touch"));
        warnIf(liesBeyondAnOcclusion(lesion, worksheet), translated("it lies beyond an occlusion"));
        warnIf(lesion.bifurcation && !liesAtBifurcation(lesion), translated("its segments have no bifurcation"));
        warnIf(lesion.trifurcation && !liesAtTrifurcation(lesion), translated("its segments have no trifurcation"));
        warnIf(lesion.trifurcation && lesion.bifurcation,
               translated("the bifurcation is not scored beside a trifurcation"));
        warnIf((lesion.trifurcation || lesion.bifurcation) && !asksAboutForks(lesion),
               translated("a fork at an occlusion is scored only with a side branch of at least 1.5 mm"));
        warnIf(lesion.angleUnder70 && !lesion.bifurcation, translated("the angle is scored only for a bifurcation"));
        warnIf(lesion.aortoOstial && !asksAboutOstium(lesion),
               translated("aorto-ostial is scored only in segments 1, 5, 6 and 11"));
        if (const auto& occlusion = lesion.occlusion) {
            warnIf((occlusion->firstFilling || occlusion->nothingFills) &&
                       !asksAboutFilling(*occlusion, worksheet.dominance),
                   translated("what fills beyond an occlusion is not scored in this segment"));
        }
        warnIf(lesion.longerThan20mm && !asksAboutLength(lesion), translated("length is not scored for an occlusion"));
    }
    return warnings;
}

}  // namespace cathlens
