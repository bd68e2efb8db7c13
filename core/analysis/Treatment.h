#pragma once

#include "analysis/Models.h"
#include "clinical/ClinicalValues.h"
#include "imaging/FrameSource.h"

namespace cathlens {

/// What was entered, with age and sex from the study's header where they were not.
ClinicalValues withHeaderValues(ClinicalValues entered, const Study& study);

/// Runs the backbone.
std::shared_ptr<const Classifier::Look> lookAtRun(const TreatmentModel& model, FrameSource& frames, const Run& run,
                                                  int keyFrame);

/// Everything that a vote needs but the clinical values.
struct Ballot {
    struct View {
        size_t run = 0;
        int keyFrame = 0;
        std::shared_ptr<const Classifier::Look> look;
    };

    Installed<TreatmentModel> pack;
    std::vector<View> views;
};

/// Runs only the head.
TreatmentVote castVotes(const Ballot& ballot, const ClinicalValues& clinical);

}  // namespace cathlens
