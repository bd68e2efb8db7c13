#pragma once

#include "cohorts/Cohort.h"

namespace cathlens {

enum class SplitScheme : std::uint8_t {
    /// Split I where the cohort marks test studies, and otherwise Split II.
    automatic,
    /// The paper's Split I: the marked patients are the test set.
    marked,
    /// Its Split II: a fifth of the patients, stratified by score, the marked ones among them.
    stratified,
};

/// Indices of a cohort's studies. All of a patient's studies are in one part.
struct Split {
    static constexpr int foldCount = 5;

    std::vector<size_t> test;
    std::array<std::vector<size_t>, foldCount> folds;

    /// The studies of every fold but this one.
    [[nodiscard]] std::vector<size_t> trainingFor(size_t fold) const;
};

/// Depends on neither a seed nor the order of the rows, so every model trained on a cohort has the same test set.
/// Throws InputError when a part would be empty.
Split splitCohort(const Cohort& cohort, SplitScheme scheme);

/// Gives each patient a turn, from 0: stratum by stratum, and shuffled within each. Dealing them out in that order
/// makes parts that are alike, and that depend on neither a seed nor the order of the rows.
std::map<std::string, size_t> turnsOf(const std::map<std::string, int>& strataByPatient);

}  // namespace cathlens
