#pragma once

#include <QDateTime>

#include "archive/Database.h"
#include "clinical/Points.h"
#include "clinical/Review.h"
#include "imaging/Study.h"
#include "statistics/ScoreTable.h"

namespace cathlens {

struct Reading {
    QString reader;
    Points total;
    QDateTime savedAt;
    /// How many are diseased, if the reader said.
    std::optional<int> vessels;
};

enum class ScoringModel : std::uint8_t { draft, regressor };

struct ModelTotal {
    ScoringModel model{};
    std::string pack;
    Points total;
};

/// Readings, corrections and models' totals, by study. What a method has saved is on disk when it returns.
/// Use it on the thread that made it. Every method throws ArchiveError.
class Archive {
public:
    explicit Archive(const std::filesystem::path& file);

    /// A reader's later reading supersedes their earlier one, which is kept. Case does not tell readers apart.
    void addReading(const Study& study, const QString& reader, Points total, std::optional<int> vessels = {});
    /// Each reader's latest, in the order in which they first read the study.
    std::vector<Reading> readingsOf(const Study& study);

    /// Drops the study's model totals if the change outdates them.
    void saveReview(const Study& study, const Review& review);
    Review reviewOf(const Study& study);

    /// Each replaces the same pack's earlier total, unless only a part of the study is open this time.
    void saveModelTotals(const Study& study, const std::vector<ModelTotal>& totals);

    /// Readers first, then models. Simulated and real studies never mix.
    ScoreTable scores(bool simulated);

private:
    qint64 enrol(const Study& study);

    Database database_;
};

}  // namespace cathlens
