#include "cohorts/StudyIndex.h"

#include <format>

#include "errors/InputError.h"
#include "tables/Cells.h"
#include "tables/Names.h"

namespace cathlens {
namespace {

QString keyOf(const std::string& name) {
    return studyKey(QString::fromStdString(name));
}

}  // namespace

StudyIndex::StudyIndex(const Table& table, const std::vector<Study>& studies, const std::filesystem::path& folder) {
    const char* const patient = "patient(id|no|number)?";
    const auto named = bestColumn(
        table.header, {"study(instance)?uid|uid", "folder", "(study|case)(id|no|number)?", patient, "mrn", "id"});
    if (!named) {
        throw InputError("needs a column named study, study_uid or patient_id");
    }
    studyColumn_ = *named;
    patientColumn_ = bestColumn(table.header, {patient, "mrn"});
    for (const Study& study : studies) {
        studiesByName_[keyOf(study.identity.uid)].insert(&study);
        studiesByName_[keyOf(study.identity.patientId)].insert(&study);
        const std::filesystem::path above = study.runs.front().file.parent_path().lexically_relative(folder);
        for (const std::filesystem::path& name : above) {
            studiesByName_[keyOf(name.string())].insert(&study);
        }
        studiesByName_[keyOf(above.string())].insert(&study);
        uidsByPatient_[keyOf(study.identity.patientId)].push_back(study.identity.uid);
    }
    studiesByName_.remove("");
    uidsByPatient_.remove("");
    for (const TableRow& row : table.rows) {
        for (const Study* study : studiesIn(row)) {
            patientsById_[keyOf(study->identity.patientId)].insert(patientIn(row));
        }
    }
}

std::vector<const Study*> StudyIndex::namedIn(const TableRow& row) const {
    const auto named = studiesIn(row);
    if (named.empty()) {
        refuse(row, "no study has that UID, patient ID or folder name");
    }
    return {named.begin(), named.end()};
}

// The table's patient if it names one, since anonymisers often blank the header's or give each study a new one.
std::string StudyIndex::patientIn(const TableRow& row) const {
    const QString inTable = studyKey(row.cells.value(patientColumn_.value_or(-1)));
    const auto named = studiesIn(row);
    if (!inTable.isEmpty() || named.empty()) {
        return inTable.toStdString();
    }
    const StudyIdentity& inFiles = (*named.begin())->identity;
    return inFiles.patientId.empty() ? inFiles.uid : keyOf(inFiles.patientId).toStdString();
}

std::string StudyIndex::nameOf(const TableRow& row) {
    return std::format("line {}", row.line);
}

void StudyIndex::claim(const Study& study, const TableRow& row) {
    if (const auto [earlier, isNew] = lineOfStudy_.try_emplace(&study, row.line); !isNew) {
        refuse(row, QString("names the same study as line %1").arg(earlier->second));
    }
}

std::set<const Study*> StudyIndex::studiesIn(const TableRow& row) const {
    return studiesByName_.value(studyKey(row.cells.value(studyColumn_)));
}

std::string StudyIndex::patientOf(const Study& study, const TableRow& row) const {
    const QString patient = QString::fromStdString(patientIn(row));
    if (patient != keyOf(study.identity.patientId) && uidsByPatient_.contains(patient)) {
        refuse(row, "its study's files are of another patient than its patient ID");
    }
    return patient.toStdString();
}

// By the files' ID, unless the table shows that an anonymiser gave it to several people.
std::vector<std::string> StudyIndex::uidsOf(const std::string& patient, const Study& study) const {
    const QString inFiles = keyOf(study.identity.patientId);
    return uidsByPatient_.value(patientsById_.value(inFiles).size() == 1 ? inFiles : QString::fromStdString(patient));
}

}  // namespace cathlens
