#include "analysis/Treatment.h"

#include <algorithm>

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

TreatmentVote voteOnTreatment(const Installed<TreatmentModel>& classifier, const Study& study, FrameSource& frames,
                              const ClinicalValues& clinical, std::vector<RunFindings>& runs,
                              const Progress& progress) {
    TreatmentVote vote{.source = classifier.source()};
    std::vector<std::optional<double>> values;
    for (const ClinicalField& field : clinicalFields) {
        values.push_back(clinical.contains(field.item) ? std::optional(clinical.at(field.item)) : std::nullopt);
        if (!values.back()) {
            vote.missingValues.emplace_back(field.key);
        }
    }
    for (size_t index = 0; index < runs.size(); ++index) {
        RunFindings& findings = runs[index];
        if (findings.reasonNotUsed || !findings.keyFrame) {
            continue;
        }
        progress.report({"Predicting the treatment", static_cast<int>(index), static_cast<int>(runs.size())});
        const Run& run = study.runs[index];
        const int key = *findings.keyFrame;
        const auto plane = [&](int frame) {
            return planeOf(analysisPicture(frames, run, std::clamp(frame, 0, run.frameCount - 1)));
        };
        const ViewPrediction view =
            classifier.model.predict(std::array{plane(key - 1), plane(key), plane(key + 1)}, values);
        ++(view.cabgProbability > 0.5 ? vote.forCabg : vote.forPci);
        findings.cabgProbability = view.cabgProbability;
        const cv::Mat1f heat = imageOf(view.heat);
        scaleToCommonPeak({heat});
        findings.treatmentHeat.assign(static_cast<size_t>(run.frameCount), heat);
    }
    return vote;
}

}  // namespace cathlens
