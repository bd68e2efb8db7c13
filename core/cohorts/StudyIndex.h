#pragma once

#include <QHash>
#include <map>
#include <set>

#include "imaging/Study.h"
#include "tables/Table.h"

namespace cathlens {

/// Joins a table's rows to studies. A study answers to its UID, its patient's ID, and the name of any folder above its
/// files. What is wrong with a row throws InputError that names its line.
class StudyIndex {
public:
    /// Throws InputError when no column names the studies. `studies` must outlive it.
    StudyIndex(const Table& table, const std::vector<Study>& studies, const std::filesystem::path& folder);

    /// At least one.
    [[nodiscard]] std::vector<const Study*> namedIn(const TableRow& row) const;

    /// Gives the entry its row, study and patient. No two rows can have one study.
    void fill(auto& entry, const TableRow& row, const Study& study) {
        claim(study, row);
        entry.row = nameOf(row);
        entry.study = study;
        entry.patient = patientOf(study, row);
        entry.uidsOfPatient = uidsOf(entry.patient, study);
    }

    /// As `fill` would give it, also for a row that names no study. Empty when nothing says.
    [[nodiscard]] std::string patientIn(const TableRow& row) const;

    [[nodiscard]] size_t studiesClaimed() const { return lineOfStudy_.size(); }

    /// Such as "line 12".
    static std::string nameOf(const TableRow& row);

private:
    void claim(const Study& study, const TableRow& row);
    [[nodiscard]] std::set<const Study*> studiesIn(const TableRow& row) const;
    [[nodiscard]] std::string patientOf(const Study& study, const TableRow& row) const;
    [[nodiscard]] std::vector<std::string> uidsOf(const std::string& patient, const Study& study) const;

    qsizetype studyColumn_ = 0;
    std::optional<qsizetype> patientColumn_;
    QHash<QString, std::set<const Study*>> studiesByName_;
    QHash<QString, std::vector<std::string>> uidsByPatient_;
    /// For each patient ID in the files, whom the table takes its studies for.
    QHash<QString, std::set<std::string>> patientsById_;
    std::map<const Study*, int> lineOfStudy_;
};

}  // namespace cathlens
