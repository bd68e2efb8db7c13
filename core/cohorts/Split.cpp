#include "cohorts/Split.h"

#include "clinical/Points.h"
#include "errors/InputError.h"
#include "statistics/Chance.h"

namespace cathlens {
namespace {

struct Patient {
    std::vector<size_t> studies;
    double highestScore = 0;
    bool marked = false;
};

/// Zero, low, intermediate and high, each shuffled.
std::array<std::vector<Patient>, 4> strataOf(const Cohort& cohort) {
    std::map<std::string, Patient> patients;
    for (size_t index = 0; index < cohort.studies.size(); ++index) {
        const CohortStudy& study = cohort.studies[index];
        Patient& patient = patients[study.patient];
        patient.studies.push_back(index);
        patient.highestScore = std::max(patient.highestScore, study.total);
        patient.marked = patient.marked || study.markedForTest;
    }
    std::array<std::vector<Patient>, 4> strata;
    for (const auto& [name, patient] : patients) {
        const auto band = static_cast<size_t>(bandOf(Points::nearest(patient.highestScore)));
        strata.at(patient.highestScore == 0 ? 0 : 1 + band).push_back(patient);
    }
    Chance chance{0};
    for (auto& stratum : strata) {
        chance.shuffle(stratum);
        std::ranges::stable_partition(stratum, &Patient::marked);
    }
    return strata;
}

}  // namespace

std::vector<size_t> Split::trainingFor(size_t fold) const {
    std::vector<size_t> studies;
    for (size_t other = 0; other < folds.size(); ++other) {
        if (other != fold) {
            studies.insert(studies.end(), folds.at(other).begin(), folds.at(other).end());
        }
    }
    return studies;
}

Split splitCohort(const Cohort& cohort, SplitScheme scheme) {
    const bool hasMarks = std::ranges::any_of(cohort.studies, &CohortStudy::markedForTest);
    if (scheme == SplitScheme::marked && !hasMarks) {
        throw InputError(cohort.table, "marks no study for the test, as Split I needs; use Split II, or mark some");
    }
    const bool takesAFifth = scheme == SplitScheme::stratified || !hasMarks;
    Split split;
    size_t dealt = 0;
    for (const auto& stratum : strataOf(cohort)) {
        const size_t quota = takesAFifth ? (stratum.size() + 2) / 5 : 0;
        for (size_t position = 0; position < stratum.size(); ++position) {
            const Patient& patient = stratum[position];
            auto& part = patient.marked || position < quota ? split.test : split.folds.at(dealt++ % Split::foldCount);
            part.insert(part.end(), patient.studies.begin(), patient.studies.end());
        }
    }
    if (split.test.empty() || split.folds.back().empty()) {
        throw InputError(cohort.table,
                         "has too few patients for five folds and a test set. Studies with one patient ID count as one "
                         "patient, unless a patient_id column tells them apart");
    }
    return split;
}

std::map<std::string, size_t> turnsOf(const std::map<std::string, int>& strataByPatient) {
    std::vector<std::pair<std::string, int>> patients(strataByPatient.begin(), strataByPatient.end());
    Chance{0}.shuffle(patients);
    std::ranges::stable_sort(patients, {}, [](const auto& patient) { return patient.second; });
    std::map<std::string, size_t> turns;
    for (const auto& patient : patients) {
        turns.emplace(patient.first, turns.size());
    }
    return turns;
}

}  // namespace cathlens
