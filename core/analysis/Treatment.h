#pragma once

#include "analysis/Models.h"
#include "clinical/ClinicalValues.h"
#include "imaging/FrameSource.h"
#include "jobs/Progress.h"

namespace cathlens {

/// What was entered, with age and sex from the study's header where they were not.
ClinicalValues withHeaderValues(ClinicalValues entered, const Study& study);

/// Lets each used run vote, and gives those runs their probabilities and heat maps.
TreatmentVote voteOnTreatment(const Installed<TreatmentModel>& classifier, const Study& study, FrameSource& frames,
                              const ClinicalValues& clinical, std::vector<RunFindings>& runs, const Progress& progress);

}  // namespace cathlens
