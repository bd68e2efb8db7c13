#include "archive/ScoreImport.h"

#include <QHash>
#include <set>

#include "archive/Readings.h"
#include "archive/Sightings.h"

namespace cathlens {
namespace {

using Fate = ImportedScore::Fate;

/// "Doe^Jane" and "Doe, Jane" are one name.
QString keyOf(QString name) {
    return studyKey(name.replace('^', ' ').replace(',', ' '));
}

struct Known {
    QHash<QString, std::set<StudyId>> studiesByName;
    QHash<StudyId, QString> labels;
    /// The last total of each reader's first round.
    QHash<std::pair<StudyId, QString>, std::optional<Points>> totals;
};

Known knownTo(Archive& archive) {
    Known known;
    for (QSqlQuery row = archive.run(
             "SELECT id, label, uid, patient_id, patient_name, files FROM studies JOIN study_details ON study = id");
         row.next();) {
        const StudyId id = row.value(0).toLongLong();
        known.labels[id] = row.value(1).toString();
        std::filesystem::path folder = std::filesystem::path(row.value(5).toByteArray().constData()).parent_path();
        if (folder.filename() == "DICOM") {
            folder = folder.parent_path();
        }
        for (const QString& name : {row.value(1).toString(), row.value(2).toString(), row.value(3).toString(),
                                    row.value(4).toString(), QString::fromStdString(folder.filename())}) {
            known.studiesByName[keyOf(name)].insert(id);
        }
    }
    known.studiesByName.remove("");
    for (QSqlQuery row = archive.run("SELECT study, reader_key, total FROM readings WHERE round = 1 ORDER BY id");
         row.next();) {
        known.totals[{row.value(0).toLongLong(), row.value(1).toString()}] = pointsIn(row.value(2));
    }
    return known;
}

void decide(ImportedScore& entry, const Known& known) {
    const std::set<StudyId> matches = known.studiesByName.value(keyOf(entry.study));
    if (matches.size() != 1) {
        entry.fate = matches.empty() ? Fate::noStudy : Fate::severalStudies;
        return;
    }
    entry.match = *matches.begin();
    entry.matchLabel = known.labels[*matches.begin()];
    const auto points = Points::exactly(entry.score);
    if (const auto there = known.totals.find({*matches.begin(), readerKey(entry.reader)}); !points) {
        entry.fate = Fate::notInHalfPoints;
    } else if (there != known.totals.end()) {
        entry.fate = *there == points ? Fate::alreadyThere : Fate::differsFromSigned;
    }
}

}  // namespace

std::vector<ImportedScore> previewImport(Archive& archive, const ScoreTable& scores, const Reader& viewer) {
    const Known known = knownTo(archive);
    std::vector<ImportedScore> entries;
    QHash<std::pair<StudyId, size_t>, size_t> firstEntries;
    std::set<StudyId> seen;
    for (size_t study = 0; study < scores.studyCount(); ++study) {
        for (size_t rater = 0; rater < scores.raters().size(); ++rater) {
            const auto score = scores.score(study, rater);
            if (!score) {
                continue;
            }
            ImportedScore& entry =
                entries.emplace_back(QString::fromStdString(scores.study(study)),
                                     QString::fromStdString(scores.raters()[rater]).simplified(), *score);
            decide(entry, known);
            if (const auto match = entry.match) {
                seen.insert(*match);
                // As by its ID in one row and by its UID in another.
                if (const auto [first, isNew] = firstEntries.try_emplace({*match, rater}, entries.size() - 1); !isNew) {
                    entry.fate = entries[first->second].fate = Fate::studyNamedTwice;
                }
            }
        }
    }
    noteSeen(archive, {seen.begin(), seen.end()}, viewer);
    return entries;
}

int importScores(Archive& archive, const ScoreTable& scores, const QString& fileName, const Reader& viewer) {
    std::vector<std::pair<StudyId, Reading>> readings;
    archive.transaction([&] {
        for (const ImportedScore& entry : previewImport(archive, scores, viewer)) {
            if (entry.fate == Fate::added && entry.match) {
                readings.emplace_back(*entry.match, Reading{.reader = entry.reader,
                                                            .assessment = {.total = Points::nearest(entry.score)},
                                                            .savedAt = QDateTime::currentDateTimeUtc(),
                                                            .importedFrom = fileName});
            }
        }
        appendReadings(archive, readings);
    });
    return static_cast<int>(readings.size());
}

}  // namespace cathlens
