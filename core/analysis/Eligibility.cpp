#include "analysis/Eligibility.h"

#include <algorithm>
#include <set>

namespace cathlens {

std::optional<Unavailable> objectionTo(const Manifest& manifest, const Study& study) {
    if (manifest.trainedOn == TrainedOn::patients || study.simulated) {
        return std::nullopt;
    }
    return Unavailable{std::format("The pack \"{}\" was not trained on patients, so it runs only on simulated studies.",
                                   manifest.name)};
}

std::optional<Unavailable> objectionToScoring(const Review& review) {
    const auto cabg = review.clinical.find(ClinicalItem::previousCabg);
    if (cabg != review.clinical.end() && cabg->second == 1) {
        return Unavailable{"Withheld: the SYNTAX score does not apply after bypass surgery."};
    }
    if (std::ranges::any_of(review.runs, [](const auto& run) { return run.second.use == RunUse::graft; })) {
        return Unavailable{
            "Withheld: a run is marked as a graft, and the SYNTAX score does not apply after bypass surgery."};
    }
    return std::nullopt;
}

std::optional<std::string> reasonNotAnalysable(const Run& run) {
    // Converters label angiograms as fluoroscopy, "other" or secondary capture, or not at all.
    if (!std::set<std::string>{"XA", "RF", "OT", "SC", ""}.contains(run.modality)) {
        return std::format("Not an X-ray angiogram ({})", run.modality);
    }
    if (run.frameCount < fewestFramesToMeasure) {
        return "A still, not a cine run";
    }
    return std::nullopt;
}

bool isPartOfIntervention(const Study& study, size_t index, const Review& review) {
    return std::ranges::any_of(std::span(study.runs).first(index + 1),
                               [&](const Run& run) { return run.id == review.interventionStartsAt; });
}

std::optional<std::string> reasonNotUsed(const Study& study, size_t index, const RunSurvey& survey,
                                         const Review& review) {
    if (isPartOfIntervention(study, index, review)) {
        return "Part of the intervention";
    }
    const RunChoice choice = review.choiceFor(study.runs[index].id);
    if (choice.use == RunUse::leaveOut) {
        return "Left out by the reader";
    }
    if (choice.use == RunUse::graft) {
        return "Bypass graft";
    }
    const bool vouchedFor = choice.side || (choice.use == RunUse::use && survey.side);
    return vouchedFor ? std::nullopt : survey.fault;
}

}  // namespace cathlens
