#include "agreement/AgreementView.h"

#include <QFileDialog>
#include <QMenu>
#include <QPushButton>

#include "agreement/AgreementExport.h"
#include "agreement/ImportDialog.h"
#include "archive/Scores.h"
#include "common/Theme.h"
#include "tables/ScoreFile.h"

namespace cathlens {
namespace {

// The entries of the source menu.
constexpr int realStudies = 0;
constexpr int simulatedStudies = 1;
constexpr int tableFile = 2;

constexpr std::array<std::optional<Side>, 3> sides{std::nullopt, Side::left, Side::right};

/// The preferred rater if there is one by that name; otherwise whoever shares most studies with the reference.
int partnerFor(size_t reference, const QString& preferred, const ScoreTable& scores) {
    std::pair<size_t, int> best{0, 0};
    for (size_t other = scores.raters().size(); other-- > 0;) {
        if (other == reference) {
            continue;
        }
        if (scores.raters()[other] == preferred.toStdString()) {
            return static_cast<int>(other);
        }
        if (const size_t shared = scores.pairs(reference, other).size(); shared >= best.first) {
            best = {shared, static_cast<int>(other)};
        }
    }
    return best.second;
}

}  // namespace

AgreementView::AgreementView(Session& session) : session_(session) {
    advice_->setAlignment(Qt::AlignCenter);
    auto* layout = newLayout<QVBoxLayout>(this, largeGap, gap);
    layout->addLayout(newChoices());
    layout->addLayout(newFilters());
    layout->addWidget(advice_, 1);
    layout->addWidget(comparison_, 1);
    comparison_->hide();

    for (const Job* job : {&reading_, &comparing_, &exporting_}) {
        connect(job, &Job::failed, &session_, &Session::problem);
    }
    connect(comparison_, &Comparison::studyChosen, &session, &Session::reopen);
    connect(comparison_, &Comparison::ratersChosen, this, [this](size_t reference, size_t other) {
        reference_->setCurrentIndex(static_cast<int>(reference));
        other_->setCurrentIndex(static_cast<int>(other));
        emit other_->activated(other_->currentIndex());
    });
    const auto showSaved = [this] {
        source_->setCurrentIndex(session_.study().simulated ? simulatedStudies : realStudies);
    };
    connect(&session, &Session::scoresChanged, this, &AgreementView::reload);
    connect(&session, &Session::studyChanged, this, [this, showSaved] {
        if (source_->currentIndex() != tableFile && !session_.study().runs.empty()) {
            showSaved();
        }
    });
    connect(&session.desk(), &Desk::readingSigned, this, [this, showSaved] {
        preferredReference_ = session_.desk().reader().name;
        showSaved();
    });
    connect(&session.desk(), &Desk::readerChanged, this, &AgreementView::followReader);
}

QLayout* AgreementView::newChoices() {
    describe(*source_, "source", tr("Where the scores come from"));
    describe(*reference_, "reference", tr("The reader or model taken as the reference"));
    describe(*other_, "other", tr("The reader or model compared with the reference"));
    source_->addItems({tr("Saved studies"), tr("Saved simulated studies")});
    connect(source_, &QComboBox::activated, this, &AgreementView::reload);
    for (const QComboBox* menu : {reference_, other_}) {
        connect(menu, &QComboBox::activated, this, [this] {
            preferredReference_ = reference_->currentText();
            preferredOther_ = other_->currentText();
            compare();
        });
    }

    auto* row = newLayout<QHBoxLayout>(nullptr, 0, gap);
    for (const auto& [title, menu] :
         {std::pair{tr("Reference"), reference_}, {tr("Compared"), other_}, {tr("Scores from"), source_}}) {
        menu->setFixedWidth(220);
        row->addWidget(newLabel("note", title));
        row->addWidget(menu);
        row->addSpacing(gap);
    }
    QPushButton* files = newButton(tr("Open, import, export"), "agreementFiles", tr("Tables of scores, and the plots"));
    files->setMenu(newFileMenu());
    row->addStretch();
    row->addWidget(files);
    return row;
}

QLayout* AgreementView::newFilters() {
    describe(*side_, "side", tr("Only worksheets and models have a score for each artery"));
    side_->addItems({tr("Both arteries"), tr("Left coronary"), tr("Right coronary")});
    describe(*blindOnly_, "blindOnly", tr("Each reader's last blind version, and the consensus reference"));
    describe(*aboveZero_, "aboveZero", tr("Leave out the studies that the reference scored 0"));
    describe(*withDrafted_, "withDrafted", tr("Such readings agree with the model more than they would have"));
    connect(side_, &QComboBox::activated, this, &AgreementView::reload);
    connect(blindOnly_, &QCheckBox::toggled, this, &AgreementView::reload);
    connect(aboveZero_, &QCheckBox::toggled, this, &AgreementView::compare);
    connect(withDrafted_, &QCheckBox::toggled, this, &AgreementView::compare);

    auto* row = newLayout<QHBoxLayout>(nullptr, 0, largeGap);
    for (QWidget* filter : std::initializer_list<QWidget*>{side_, blindOnly_, aboveZero_, withDrafted_}) {
        row->addWidget(filter);
    }
    row->addWidget(scope_, 1);
    return row;
}

QMenu* AgreementView::newFileMenu() {
    auto* menu = new QMenu(this);
    const auto addReading = [&](const QString& text, void (AgreementView::*read)(const std::filesystem::path&)) {
        menu->addAction(text, this, [this, read] {
            const QString file =
                QFileDialog::getOpenFileName(this, tr("Choose a table of scores"), {},
                                             tr("Tables (*.csv *.xlsx *.tsv *.txt *.json);;All files (*)"));
            if (!file.isEmpty()) {
                std::invoke(read, this, file.toStdString());
            }
        });
    };
    addReading(tr("Open a table, without saving it…"), &AgreementView::openTable);
    addReading(tr("Import scores into the archive…"), &AgreementView::importTable);
    menu->addSeparator();
    for (const bool withNames : {false, true}) {
        menu->addAction(withNames ? tr("Export, with the patients' names…") : tr("Export plots and tables…"), this,
                        [this, withNames] {
                            if (const QString folder = QFileDialog::getExistingDirectory(this, tr("Export into"));
                                !folder.isEmpty()) {
                                exportTo(folder.toStdString(), withNames);
                            }
                        });
    }
    return menu;
}

bool AgreementView::mayReadTables() {
    if (session_.desk().reader().blind) {
        emit session_.problem(tr("A table would show other readers' scores. Leave blind mode first."));
    }
    return !session_.desk().reader().blind;
}

void AgreementView::openTable(const std::filesystem::path& file) {
    if (!mayReadTables()) {
        return;
    }
    reading_.start({}, [this, file](const Job::Context& job) {
        job.deliver([this, file, table = std::make_shared<const ScoreTable>(readScoreFile(file))] {
            openedTable_ = table;
            source_->removeItem(tableFile);
            source_->addItem(QString::fromStdString(file.filename()));
            source_->setCurrentIndex(tableFile);
            reload();
            // It may name studies of the archive, which this reader can then no longer read blind.
            session_.archive().run([table, viewer = session_.desk().reader()](Archive& archive) {
                previewImport(archive, *table, viewer);
                return nullptr;
            });
        });
    });
}

void AgreementView::importTable(const std::filesystem::path& file) {
    if (!mayReadTables()) {
        return;
    }
    const QString name = QString::fromStdString(file.filename());
    const Reader viewer = session_.desk().reader();
    const auto import = [this, name, viewer](const std::shared_ptr<const ScoreTable>& table) {
        session_.archive().run([this, name, viewer, table](Archive& archive) {
            return [this, added = importScores(archive, *table, name, viewer)] {
                emit session_.news(tr("Scores imported: %1.").arg(added));
                session_.desk().refreshReadings();
                emit session_.scoresChanged();
            };
        });
    };
    const auto preview = [this, name, viewer, import](const std::shared_ptr<const ScoreTable>& table) {
        session_.archive().run([this, name, viewer, import, table](Archive& archive) {
            return [this, name, viewer, import, table, entries = previewImport(archive, *table, viewer)] {
                if (session_.desk().reader() == viewer) {
                    auto* dialog = new ImportDialog(session_, entries, name, this);
                    connect(dialog, &QDialog::accepted, this, [import, table] { import(table); });
                    dialog->open();
                }
            };
        });
    };
    reading_.start({}, [file, preview](const Job::Context& job) {
        job.deliver(std::bind_front(preview, std::make_shared<const ScoreTable>(readScoreFile(file, 1))));
    });
}

void AgreementView::exportTo(const std::filesystem::path& folder, bool withNames) {
    if (!overview_) {
        emit session_.problem(tr("There is nothing to export until two readers or models share a study."));
        return;
    }
    AgreementExport content{.table = scores_, .overview = overview_, .selection = selection(), .withNames = withNames};
    const bool isSaved = source_->currentIndex() != tableFile;
    for (const auto& [holds, qualifier] : {std::pair{source_->currentIndex() == simulatedStudies, tr("simulated")},
                                           {isSaved && side_->currentIndex() > 0, side_->currentText().toLower()},
                                           {isSaved && blindOnly_->isChecked(), tr("blind")},
                                           {aboveZero_->isChecked(), tr("above zero")},
                                           {withDrafted_->isChecked(), tr("with drafted readings")}}) {
        if (holds) {
            content.qualifiers.push_back(qualifier.toStdString());
        }
    }
    exporting_.start({}, [this, content, folder](const Job::Context& job) {
        job.deliver([this, written = exportAgreement(content, folder)] {
            emit session_.news(tr("Exported to %1.").arg(written.c_str()));
        });
    });
}

void AgreementView::showEvent(QShowEvent* /*event*/) {
    reload();
}

// What was shown may now be hidden, so it goes at once.
void AgreementView::followReader() {
    reading_.cancel();
    openedTable_.reset();
    source_->removeItem(tableFile);
    source_->setCurrentIndex(session_.study().simulated ? simulatedStudies : realStudies);
    present(std::make_shared<ScoreTable>());
    reload();
}

void AgreementView::reload() {
    const int source = source_->currentIndex();
    ++loads_;
    for (QWidget* filter : std::initializer_list<QWidget*>{side_, blindOnly_, withDrafted_}) {
        filter->setEnabled(source != tableFile);
    }
    if (!isVisible()) {
        return;
    }
    if (source == tableFile) {
        present(openedTable_);
        return;
    }
    const ScoreQuery query{source == simulatedStudies, sides.at(static_cast<size_t>(side_->currentIndex())),
                           blindOnly_->isChecked()};
    session_.archive().run([this, query, load = loads_, reader = session_.desk().reader(),
                            models = session_.modelRequest()](Archive& archive) {
        ScoreQuery withPacks = query;
        withPacks.packsInUse = packsInUse(models, query.simulated);
        return [this, load, scores = std::make_shared<const ScoreTable>(scoresFor(archive, withPacks, reader))] {
            if (load == loads_) {
                present(scores);
            }
        };
    });
}

void AgreementView::present(std::shared_ptr<const ScoreTable> scores) {
    scores_ = std::move(scores);
    for (QComboBox* menu : {reference_, other_}) {
        menu->clear();
        for (const std::string& rater : scores_->raters()) {
            menu->addItem(QString::fromStdString(rater));
        }
    }
    const int reference = std::max(0, reference_->findText(preferredReference_, Qt::MatchFixedString));
    reference_->setCurrentIndex(reference);
    other_->setCurrentIndex(partnerFor(static_cast<size_t>(reference), preferredOther_, *scores_));
    compare();
}

void AgreementView::compare() {
    const auto reference = static_cast<size_t>(reference_->currentIndex());
    const auto other = static_cast<size_t>(other_->currentIndex());
    const QString scope =
        session_.desk().reader().blind ? tr("Blind mode: only the studies that you have signed. ") : "";
    scope_->setText(scope);
    overview_.reset();
    if (scores_->raters().size() < 2) {
        advise(
            tr("There are no two scores to compare yet.\nIn Review, sign your score for a study that shows both "
               "arteries, or open a table of readers' scores."));
        return;
    }
    if (reference == other) {
        advise(tr("Choose two different readers or models."));
        return;
    }
    comparing_.start({}, [this, scope, reference, other, scores = scores_,
                          selection = selection()](const Job::Context& job) {
        job.deliver(
            [this, scope,
             overview = std::make_shared<const AgreementOverview>(overviewOf(*scores, reference, other, selection))] {
                if (overview->leftOut > 0) {
                    scope_->setText(scope + tr("Left out for beginning from the draft: %1.").arg(overview->leftOut));
                }
                if (overview->pairs.empty()) {
                    advise(tr("These two have no study in common here. Choose another pair, or fewer filters."));
                    return;
                }
                overview_ = overview;
                advice_->hide();
                comparison_->present(overview, session_.studyId());
                comparison_->show();
            });
    });
}

void AgreementView::advise(const QString& advice) {
    comparing_.cancel();
    comparison_->hide();
    showText(*advice_, advice);
}

}  // namespace cathlens
