#pragma once

#include <array>
#include <map>

#include "clinical/Segment.h"
#include "imaging/Study.h"

namespace cathlens {

struct CohortSide {
    std::optional<double> score;
    /// In acquisition order.
    std::vector<Run> runs;
};

struct CohortStudy {
    /// Where its scores came from, such as "line 12". Messages use this, never the patient's details.
    std::string row;
    Study study;
    /// The same for all of one person's studies.
    std::string patient;
    /// Of the studies in the folder with that patient ID, whether the table lists them or not.
    std::vector<std::string> uidsOfPatient;
    double total = 0;
    CohortSide left;
    CohortSide right;
    /// Totals by other readers, by name.
    std::map<std::string, double> otherReadings;
    bool markedForTest = false;

    CohortSide& of(Side side) { return side == Side::left ? left : right; }
    [[nodiscard]] const CohortSide& of(Side side) const { return side == Side::left ? left : right; }
    [[nodiscard]] bool showsBothSides() const { return !left.runs.empty() && !right.runs.empty(); }
};

template <typename Entry>
struct CohortOf {
    /// Canonical.
    std::filesystem::path folder;
    /// The table that lists them.
    std::filesystem::path table;
    std::vector<Entry> studies;
    /// What is wrong with each row that is not among the studies.
    std::vector<std::string> faults;
    /// What was passed over although nothing is wrong with the table.
    std::vector<std::string> notes;

    [[nodiscard]] bool isSimulated() const { return !studies.empty() && studies.front().study.simulated; }
};

/// Studies with known scores.
using Cohort = CohortOf<CohortStudy>;

}  // namespace cathlens
