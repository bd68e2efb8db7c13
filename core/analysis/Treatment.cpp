#include "analysis/Treatment.h"

#include <algorithm>

#include "analysis/FrameStacks.h"
#include "analysis/Planes.h"
#include "imaging/Labels.h"

namespace cathlens {

ClinicalValues withHeaderValues(ClinicalValues entered, const Study& study) {
    // Anonymisers write birth dates such as 1900-01-01 or the study's own date.
    const ClinicalField& ageField = *std::ranges::find(clinicalFields, ClinicalItem::age, &ClinicalField::item);
    if (const auto age = ageOfPatient(study); age && *age >= ageField.least && *age <= 105) {
        entered.try_emplace(ClinicalItem::age, *age);
    }
    if (study.sex == "M" || study.sex == "F") {
        entered.try_emplace(ClinicalItem::male, study.sex == "M" ? 1 : 0);
    }
    return entered;
}

std::shared_ptr<const Classifier::Look> lookAtRun(const TreatmentModel& model, FrameSource& frames, const Run& run,
                                                  int keyFrame) {
    std::vector<Clip> stacks;
    for (const std::vector<int>& stack : stacksOf(run, keyFrame, model.architecture)) {
        std::ranges::transform(stack, std::back_inserter(stacks.emplace_back()),
                               [&](int frame) { return planeOf(analysisPicture(frames, run, frame)); });
    }
    return model.classifier.look(stacks);
}

TreatmentVote castVotes(const Ballot& ballot, const ClinicalValues& clinical) {
    TreatmentVote vote{.source = ballot.pack.source()};
    const TreatmentModel& model = ballot.pack.model;
    const std::vector<double>& deviations = model.architecture.network.clinicalDeviations;
    const ClinicalInput values = inFieldOrder(clinical);
    for (size_t index = 0; index < values.size(); ++index) {
        const bool used = !deviations.empty() && deviations[index] > 0;
        if (used != values[index].has_value()) {
            (used ? vote.missingValues : vote.unusedValues).push_back(clinicalFields.at(index));
        }
    }
    for (const auto& [run, keyFrame, look] : ballot.views) {
        const Verdict verdict = model.classifier.decide(*look, values);
        ViewVote& view = vote.views.emplace_back(run, keyFrame, verdict.probability);
        if (const HeatPlane& heat = verdict.evidence.at(view.isForCabg() ? 1 : 0); !heat.values.empty()) {
            view.heat = imageOf(heat);
            scaleToCommonPeak({view.heat});
        }
    }
    return vote;
}

}  // namespace cathlens
