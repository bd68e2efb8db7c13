#include "clinical/Ruling.h"

#include <algorithm>

#include "clinical/Extent.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

/// In `counted`, the left main is two.
bool contradicts(const CaseCard& card, Points total, std::optional<int> counted) {
    constexpr double leastOfLeftMain = 10;
    if (card.leftMain == true) {
        return total.value() < leastOfLeftMain || (counted && (*counted < 2 || card.otherVessels > *counted)) ||
               (counted == 3 && card.otherVessels == 0);
    }
    return card.leftMain && card.otherVessels && (card.otherVessels == 0 || (counted && card.otherVessels != counted));
}

}  // namespace

std::optional<DiseaseExtent> extentOf(const Assessment& reading, const CaseCard& card) {
    const AssessedScores scores = scoresOf(reading);
    if (!scores.total) {
        return std::nullopt;
    }
    if (reading.kind == Assessment::Kind::total && *scores.total > Points()) {
        const auto counted = card.leftMain == false ? scores.vessels : std::nullopt;
        return DiseaseExtent{*scores.total, card.leftMain, card.otherVessels ? card.otherVessels : counted,
                             card.proximalLad, contradicts(card, *scores.total, scores.vessels)};
    }
    const Worksheet worksheet = asSigned(reading).worksheet;
    Worksheet beyond = worksheet;
    for (Lesion& lesion : beyond.lesions) {
        lesion.segments.erase(Segment::s5);
    }
    return DiseaseExtent{*scores.total, worksheet.hasLesionIn(Segment::s5), diseasedVessels(beyond),
                         worksheet.hasLesionIn(Segment::s6)};
}

Withheld commonObjections(const std::optional<DiseaseExtent>& extent, const CaseCard& card) {
    const auto hadCabg = card.valueOf(ClinicalItem::previousCabg);
    if (hadCabg == 1) {
        return {.reason = translated("It does not apply after bypass surgery.")};
    }
    if (extent && extent->isContradictory) {
        return {.reason = translated("The card's diseased arteries contradict the signed reading."),
                .missing = {"left_main", "other_arteries"}};
    }
    Withheld withheld{.needsReading = !extent};
    withheld.ask(hadCabg.has_value(), "previous_cabg");
    withheld.ask(!extent || extent->leftMain, "left_main");
    return withheld;
}

}  // namespace cathlens
