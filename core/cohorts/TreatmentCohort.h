#pragma once

#include "cohorts/Cohort.h"
#include "cohorts/RunCohort.h"

namespace cathlens {

struct TreatedView {
    /// Among the study's runs.
    size_t run = 0;
    int keyFrame = 0;
    /// Absent when it fails the filter.
    std::optional<Side> side;
};

struct TreatedStudy {
    /// As in CohortStudy.
    std::string row;
    /// With only the runs from before the intervention.
    Study study;
    std::string patient;
    std::vector<std::string> uidsOfPatient;
    bool hadCabg = false;
    ClinicalValues clinical;
    std::optional<double> syntaxScore;
    std::map<Side, double> sideScores;
    /// At least one passes the filter.
    std::vector<TreatedView> views;
    /// The same for all of a patient's studies. It decides their part in each fold.
    size_t turn = 0;

    /// Each fold tests on another fifth of the patients, and stops early by an eighth of the rest.
    [[nodiscard]] Part partIn(int fold) const;
    [[nodiscard]] std::vector<TreatedView> viewsFor(const TreatmentArchitecture& architecture) const;
};

/// A sound row, or some of its runs, that the paper's rules exclude.
struct Exclusion {
    std::string row;
    std::string reason;
    /// 0 for the whole row.
    size_t runs = 0;
};

struct TreatmentCohort : CohortOf<TreatedStudy> {
    std::vector<Exclusion> leftOut;
};

/// Applies the paper's rules, and reads every frame that such a classifier is tested on. Throws InputError that lists
/// the rows at fault.
TreatmentCohort readTreatmentCohort(const CohortRequest& request, const TreatmentArchitecture& architecture,
                                    const Progress& progress);

/// A line for each reason, with how many rows or runs it excludes.
std::vector<std::string> summaryOf(const std::vector<Exclusion>& leftOut);
std::string csvOf(const std::vector<Exclusion>& leftOut);

}  // namespace cathlens
