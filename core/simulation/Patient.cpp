#include "simulation/Patient.h"

#include "clinical/SyntaxScore.h"
#include "simulation/Disease.h"

namespace cathlens {
namespace {

ClinicalValues drawClinicalValues(double score, Chance& chance) {
    const auto flag = [&](double probability) { return chance.happens(probability) ? 1.0 : 0.0; };
    using enum ClinicalItem;
    return {{age, std::clamp(std::round(chance.around(61 + 0.22 * score, 9)), 32.0, 92.0)},
            {male, flag(0.58 + 0.005 * score)},
            {bodyMassIndex, std::clamp(std::round(chance.around(275, 42)) / 10, 17.0, 48.0)},
            {hypertension, flag(0.55 + 0.005 * score)},
            {diabetes, flag(0.18 + 0.007 * score)},
            {hyperlipidaemia, flag(0.45 + 0.005 * score)},
            {heartFailure, flag(0.05 + 0.004 * score)},
            {previousInfarction, flag(0.04 + 0.007 * score)},
            {previousPci, flag(score > 0 ? 0.12 : 0.03)},
            {previousCabg, 0},
            {previousStroke, flag(0.04 + 0.002 * score)}};
}

/// Leans as heart teams do: to surgery with complex or left main disease and diabetes, and away from it with age.
std::string drawTreatment(const SimulatedPatient& patient, Chance& chance) {
    if (patient.worksheet.lesions.empty()) {
        return "medical";
    }
    const bool leftMain = std::ranges::any_of(
        patient.worksheet.lesions, [](const Lesion& lesion) { return lesion.segments.contains(Segment::s5); });
    const auto value = [&](ClinicalItem item) { return patient.clinical.at(item); };
    const double leaning = 0.17 * (patient.score().value() - 26) + (leftMain ? 0.8 : 0) +
                           1.2 * value(ClinicalItem::diabetes) + 0.5 * value(ClinicalItem::heartFailure) -
                           0.05 * (value(ClinicalItem::age) - 66) - 0.6 * value(ClinicalItem::previousStroke);
    return chance.happens(1 / (1 + std::exp(-leaning))) ? "CABG" : "PCI";
}

}  // namespace

std::string SimulatedPatient::id() const {
    return std::format("SIM-{}-{:04}", seed, number);
}

Points SimulatedPatient::score(Side side) const {
    Worksheet oneSide = worksheet;
    std::erase_if(oneSide.lesions, [&](const Lesion& lesion) { return sideOf(*lesion.segments.begin()) != side; });
    return scoreOf(oneSide).total;
}

SimulatedPatient simulatePatient(int seed, int number) {
    Chance chance{seed, number};
    SimulatedPatient patient{.seed = seed, .number = number, .heart = Heart(chance)};
    patient.tree = growHealthyTree(patient.heart, chance);
    patient.worksheet = addDisease(patient.tree, chance);
    patient.clinical = drawClinicalValues(patient.score().value(), chance);
    patient.treatment = drawTreatment(patient, chance);
    return patient;
}

}  // namespace cathlens
