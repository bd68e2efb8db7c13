#include "archive/Results.h"

namespace cathlens {

QString raterName(const QString& model, const QString& pack) {
    return (model == "draft" ? QObject::tr("Draft (%1)") : QObject::tr("Predicted (%1)")).arg(pack);
}

void saveResults(Archive& archive, StudyId study, const std::vector<ModelResult>& results, int runsOpen) {
    archive.transaction([&] {
        for (const auto& [model, pack, digest, total, left, right] : results) {
            const QVariantList key{study, model == ScoringModel::draft ? "draft" : "regressor", sqlText(pack)};
            // One from before digests were kept is of these weights or older ones.
            archive.run(
                "DELETE FROM results WHERE study = ? AND model = ? AND pack = ? AND digest = '' AND runs_open <= ?",
                key + QVariantList{runsOpen});
            archive.run(
                R"(INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)
                           ON CONFLICT (study, model, pack, digest) DO UPDATE
                           SET total = excluded.total, left_side = excluded.left_side, right_side = excluded.right_side,
                               runs_open = excluded.runs_open, outdated = 0
                           WHERE results.outdated = 1 OR excluded.runs_open >= results.runs_open)",
                key + QVariantList{sqlText(digest), halvesOf(total), halvesOf(left), halvesOf(right), runsOpen});
        }
    });
}

void keepAnalysis(Archive& archive, StudyId study, const KeptAnalysis& analysis) {
    archive.run(R"(INSERT INTO analyses VALUES (?, ?, ?)
                   ON CONFLICT (study) DO UPDATE SET inputs = excluded.inputs, findings = excluded.findings)",
                {study, sqlText(analysis.inputs), QByteArray::fromStdString(analysis.findings)});
}

KeptAnalysis keptAnalysisOf(Archive& archive, StudyId study) {
    QSqlQuery row = archive.run("SELECT inputs, findings FROM analyses WHERE study = ?", {study});
    return row.next() ? KeptAnalysis{row.value(0).toString().toStdString(), row.value(1).toByteArray().toStdString()}
                      : KeptAnalysis{};
}

}  // namespace cathlens
