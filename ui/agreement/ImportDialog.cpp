#include "agreement/ImportDialog.h"

#include <QDialogButtonBox>
#include <QPushButton>
#include <QTableWidget>
#include <ranges>

#include "common/Theme.h"
#include "common/Widgets.h"

namespace cathlens {
namespace {

using Fate = ImportedScore::Fate;

constexpr size_t mostShown = 2000;

QString textOf(Fate fate) {
    return QStringList{ImportDialog::tr("Will be added"),
                       ImportDialog::tr("Already in the archive"),
                       ImportDialog::tr("Left out: differs from a signed reading, which stays"),
                       ImportDialog::tr("Left out: no such study; open it first"),
                       ImportDialog::tr("Left out: several studies match; use the study's UID"),
                       ImportDialog::tr("Left out: another row names the same study"),
                       ImportDialog::tr("Left out: not in whole or half points")}
        .at(static_cast<int>(fate));
}

}  // namespace

ImportDialog::ImportDialog(Session& session, const std::vector<ImportedScore>& preview, const QString& fileName,
                           QWidget* owner)
    : QDialog(owner) {
    setObjectName("importer");
    setWindowTitle(tr("Import scores"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(900, 520);

    std::vector<ImportedScore> problemsFirst = preview;
    std::ranges::stable_partition(problemsFirst,
                                  [](const ImportedScore& entry) { return entry.fate > Fate::alreadyThere; });
    QList<QStringList> rows;
    for (const ImportedScore& entry : problemsFirst | std::views::take(mostShown)) {
        rows << QStringList{entry.study, entry.matchLabel, entry.reader, QString::number(entry.score),
                            textOf(entry.fate)};
    }
    QTableWidget* table =
        newTable("importPreview", {tr("In the file"), tr("In the archive"), tr("Reader"), tr("Score"), tr("Outcome")});
    fillTable(*table, rows);

    const auto added = std::ranges::count(preview, Fate::added, &ImportedScore::fate);
    const auto there = std::ranges::count(preview, Fate::alreadyThere, &ImportedScore::fate);
    const QString summary = tr("Scores in %1: %2 to add, %3 already there, %4 left out.")
                                .arg(fileName, QString::number(added), QString::number(there),
                                     QString::number(std::ssize(preview) - added - there));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* import = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    import->setObjectName("importScores");
    import->setEnabled(added > 0);

    auto* layout = newLayout<QVBoxLayout>(this, largeGap, gap);
    layout->addWidget(newParagraph("strong", summary, "importSummary"));
    layout->addWidget(table, 1);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&session.desk(), &Desk::readerChanged, this, &QDialog::reject);
}

}  // namespace cathlens
