#include "clinical/ScoreTwo.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "language/Translation.h"

namespace cathlens {
namespace {

using Terms = std::array<double, 9>;

// The constant, and then in the order of the inputs.
constexpr Terms pciWeights{5.9363531,   0.0239369855, 0.025503045, -0.0203536122, -0.05782588,
                           -0.20157158, -0.53147248,  0.30235489,  1.026933835663};
constexpr Terms cabgWeights{0,          -0.0034652185, 0.063047153, -0.0092669412, -0.017106187,
                            0.38612534, 0.52174742,    1.0428342,   1.0268928};

Prognosis prognosisOf(const Terms& weights, const ScoreTwoInputs& inputs) {
    const auto term = [](bool present) { return present ? 1.0 : 0.0; };
    const Terms terms{1,
                      inputs.syntaxScore,
                      inputs.age,
                      std::min(inputs.clearance, 90.0),
                      std::min(inputs.lvef, 50.0),
                      term(inputs.leftMain),
                      term(inputs.male),
                      term(inputs.copd),
                      term(inputs.peripheralDisease)};
    const double centred = std::inner_product(weights.begin(), weights.end(), terms.begin(), -3.4210909);
    return {(centred + 2.5885388) / 0.084062871, 1 - std::exp(-0.075349171 * std::exp(centred))};
}

/// Absent when it is unknown, or so far out that the unit must be wrong.
std::optional<double> milligramsPerDecilitre(const CaseCard& card) {
    if (!card.creatinine || !card.creatinineUnit) {
        return std::nullopt;
    }
    const double value = *card.creatinine / (card.creatinineUnit == CreatinineUnit::micromolesPerLitre ? 88.4 : 1);
    return value >= 0.2 && value <= 20 ? std::optional(value) : std::nullopt;
}

}  // namespace

ScoreTwo scoreTwoOf(const ScoreTwoInputs& inputs) {
    return {inputs, prognosisOf(pciWeights, inputs), prognosisOf(cabgWeights, inputs)};
}

Ruling<ScoreTwo> scoreTwoFor(const std::optional<DiseaseExtent>& extent, const CaseCard& card) {
    Withheld withheld = commonObjections(extent, card);
    if (!withheld.reason.empty()) {
        return withheld;
    }
    if (extent && extent->leftMain == false) {
        if (extent->otherVessels.value_or(3) < 3) {
            return Withheld{.reason = translated("It applies only to three-vessel and left main disease.")};
        }
        withheld.ask(extent->otherVessels.has_value(), "other_arteries");
    }
    for (const char* key :
         {"age", "male", "weight", "lvef", "creatinine", "creatinine_unit", "copd", "peripheral_disease"}) {
        withheld.ask(!cardField(key).textOf(card).empty(), key);
    }
    const auto creatinine = milligramsPerDecilitre(card);
    if (card.creatinine && card.creatinineUnit && !creatinine) {
        withheld.reason = translated("That creatinine is not possible in that unit.");
        withheld.ask(/*isKnown=*/false, "creatinine_unit");
    }
    const auto age = card.valueOf(ClinicalItem::age);
    if (withheld.holds() || !extent || !creatinine || !age || !card.weight || !card.lvef) {
        return withheld;
    }
    const bool male = card.valueOf(ClinicalItem::male) == 1;
    return scoreTwoOf({.syntaxScore = extent->score.value(),
                       .age = *age,
                       .clearance = (140 - *age) * *card.weight / (72 * *creatinine) * (male ? 1 : 0.85),
                       .lvef = *card.lvef,
                       .leftMain = extent->leftMain == true,
                       .male = male,
                       .copd = card.copd == true,
                       .peripheralDisease = card.peripheralDisease == true});
}

}  // namespace cathlens
