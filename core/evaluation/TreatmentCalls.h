#pragma once

#include "cohorts/TreatmentCohort.h"
#include "imaging/FrameSource.h"
#include "statistics/Roc.h"

namespace cathlens {

/// What a classifier said of one patient.
struct TreatmentCall {
    const TreatedStudy* study = nullptr;
    /// Of CABG.
    std::vector<double> viewProbabilities;

    /// Their mean.
    [[nodiscard]] double probability() const;
    /// Of the views, for CABG. A half is a tie.
    [[nodiscard]] double voteShare() const;
};

/// A pack or a baseline.
struct TreatmentMethod {
    std::string name;
    std::vector<std::vector<TreatmentCall>> folds;
};

std::vector<ScoredCase> casesOf(const std::vector<TreatmentCall>& calls);

/// The studies of one fold, which are a cohort's.
struct FoldStudies {
    /// Those whose patients no pack's network of this fold has seen.
    std::vector<const TreatedStudy*> test;
    /// Those that the first pack's has seen.
    std::vector<const TreatedStudy*> seen;
};

/// For each fold that all the packs have. Throws InputError when one has nothing to be tested on.
std::vector<FoldStudies> foldStudiesOf(const TreatmentCohort& cohort, std::span<const Pack> packs);

/// One network of an ensemble.
TreatmentModel foldAlone(TreatmentArchitecture architecture, const Weights& weights, Device device);

std::vector<TreatmentCall> callStudies(const TreatmentModel& model, std::span<const TreatedStudy* const> studies,
                                       FrameSource& frames, const Progress& progress);

/// Each baseline's calls on the test studies, after it has learnt from what the model's head takes for the seen ones.
std::vector<std::vector<TreatmentCall>> callByBaselines(const TreatmentModel& model, const FoldStudies& studies,
                                                        FrameSource& frames, const Progress& progress);

}  // namespace cathlens
