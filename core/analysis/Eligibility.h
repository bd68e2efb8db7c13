#pragma once

#include "analysis/Models.h"
#include "analysis/RunSurvey.h"
#include "clinical/Review.h"

// The rules on what a model may say about a real patient. Each returns the reason against, if there is one.
namespace cathlens {

/// Untrained and simulation-only weights run on simulated studies alone.
std::optional<Unavailable> objectionTo(const Manifest& manifest, const Study& study);

template <typename Model>
std::optional<Unavailable> objectionTo(const Slot<Model>& slot, const Study& study) {
    if (const auto* missing = std::get_if<Unavailable>(&slot)) {
        return *missing;
    }
    return objectionTo(std::get<Installed<Model>>(slot).manifest, study);
}

/// The anatomy pack, of which `objectionTo` must have nothing to say, and each chosen pack that may see the study.
Surveyors surveyorsFor(const RunModels& models, const Study& study);

/// The SYNTAX score does not apply after bypass surgery.
std::optional<Unavailable> objectionToScoring(const Review& review);

/// The treatment classifier has seen only multivessel disease.
std::optional<Unavailable> objectionToVoting(const std::string& reader, Points total, std::optional<int> vessels);

/// What the header alone rules out, whatever a person chooses.
std::optional<std::string> reasonNotAnalysable(const Run& run);

bool isPartOfIntervention(const Study& study, size_t index, const Review& review);

/// Only diagnostic runs of native arteries count. Naming a run's side vouches for it, like choosing to use it.
std::optional<std::string> reasonNotUsed(const Study& study, size_t index, const RunSurvey& survey,
                                         const Review& review);

}  // namespace cathlens
