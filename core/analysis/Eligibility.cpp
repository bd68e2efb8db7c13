#include "analysis/Eligibility.h"

#include <algorithm>
#include <set>

#include "clinical/Extent.h"
#include "language/Translation.h"

namespace cathlens {

std::optional<Unavailable> objectionTo(const Manifest& manifest, const Study& study) {
    if (manifest.trainedOn == TrainedOn::patients || study.simulated) {
        return std::nullopt;
    }
    return Unavailable{translated("The pack \"{}\" was not trained on patients, so it runs only on simulated studies.",
                                  manifest.name)};
}

Surveyors surveyorsFor(const RunModels& models, const Study& study) {
    const auto& anatomy = std::get<Installed<AnatomyModel>>(models.anatomy);
    Surveyors surveyors{.anatomy = anatomy.model, .sources = {anatomy.manifest.name, anatomy.manifest.name}};
    const auto admit = [&]<typename Model>(const std::optional<Slot<Model>>& slot, std::string& source,
                                           Precision& precision) -> const Model* {
        if (!slot) {
            return nullptr;
        }
        if (const auto objection = objectionTo(*slot, study)) {
            surveyors.sources.warnings.push_back(objection->reason);
            return nullptr;
        }
        source = std::get<Installed<Model>>(*slot).manifest.name;
        precision = std::get<Installed<Model>>(*slot).precision;
        return &std::get<Installed<Model>>(*slot).model;
    };
    surveyors.filter = admit(models.filter, surveyors.sources.sides, surveyors.sources.ofSides);
    surveyors.selector = admit(models.selector, surveyors.sources.keyFrames, surveyors.sources.ofKeyFrames);
    return surveyors;
}

std::optional<Unavailable> objectionToVoting(const std::string& reader, Points total, std::optional<int> vessels) {
    if (!rulesOutMultivessel(total, vessels)) {
        return std::nullopt;
    }
    return Unavailable{
        translated("Withheld: the vote applies to multivessel disease, and the reading by {} shows less.", reader)};
}

std::optional<Unavailable> objectionToScoring(const Review& review) {
    const auto cabg = review.clinical.find(ClinicalItem::previousCabg);
    if (cabg != review.clinical.end() && cabg->second == 1) {
        return Unavailable{translated("Withheld: the SYNTAX score does not apply after bypass surgery.")};
    }
    if (std::ranges::any_of(review.runs, [](const auto& run) { return run.second.use == RunUse::graft; })) {
        return Unavailable{translated(
            "Withheld: a run is marked as a graft, and the SYNTAX score does not apply after bypass surgery.")};
    }
    return std::nullopt;
}

std::optional<std::string> reasonNotAnalysable(const Run& run) {
    // Converters label angiograms as fluoroscopy, "other" or secondary capture, or not at all.
    if (!std::set<std::string>{"XA", "RF", "OT", "SC", ""}.contains(run.modality)) {
        return translated("Not an X-ray angiogram ({})", run.modality);
    }
    if (!run.damage.empty()) {
        return std::format("{}: {}", run.file.filename().string(), run.damage);
    }
    if (run.frameCount < fewestFramesToMeasure) {
        return translated("A still, not a cine run");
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
        return translated("Part of the intervention");
    }
    const RunChoice choice = review.choiceFor(study.runs[index].id);
    if (choice.use == RunUse::leaveOut) {
        return translated("Left out by the reader");
    }
    if (choice.use == RunUse::graft) {
        return translated("Bypass graft");
    }
    const bool vouchedFor = choice.side || (choice.use == RunUse::use && survey.credibleSide());
    return vouchedFor ? std::nullopt : survey.fault;
}

}  // namespace cathlens
