#pragma once

#include <QDateTime>

#include "archive/Archive.h"
#include "archive/Reader.h"
#include "clinical/Assessment.h"

namespace cathlens {

/// A signed assessment. It is never changed: an amendment is the next version.
struct Reading {
    QString reader;
    Round round = Round::first;
    int version = 1;
    Assessment assessment;
    /// Signed in blind mode, by a reader who had never seen a result for the study.
    bool blind = false;
    QDateTime savedAt;
    QString whyAmended;
    /// The file's name, for one that was not signed here.
    QString importedFrom;

    [[nodiscard]] QString historyKey() const { return Reader{.name = reader, .round = round}.historyKey(); }
    [[nodiscard]] bool isInHistoryOf(const Reader& other) const {
        return round == other.round && historyKey() == other.historyKey();
    }
};

/// "AK", "AK (second round)" or "Reference".
QString raterName(const QString& reader, Round round);

/// Every version, oldest first.
std::vector<Reading> readingsOf(Archive& archive, StudyId study);
/// The last version of each history, in the order in which they began.
std::vector<Reading> latestOf(const std::vector<Reading>& readings);

struct Signature {
    Reader reader;
    Assessment assessment;
    /// The version that the reader has before them, or 0. If another has been signed meanwhile, this one is refused.
    int amends = 0;
    QString whyAmended;
};

/// Also clears the reader's unsigned work on it. Throws InputError for what the reader has to put right.
void sign(Archive& archive, StudyId study, const Signature& signature);

/// What a reader has entered and not yet signed. Absent clears it.
void saveUnsigned(Archive& archive, StudyId study, const Reader& reader, const std::optional<Assessment>& assessment);
std::optional<Assessment> unsignedOf(Archive& archive, StudyId study, const Reader& reader);

/// As they are, for readings that were made elsewhere.
void appendReadings(Database& database, const std::vector<std::pair<StudyId, Reading>>& readings);

}  // namespace cathlens
