#include "agreement/AgreementView.h"

#include <QFileDialog>
#include <QPushButton>

#include "common/Theme.h"
#include "tables/ScoreFile.h"

namespace cathlens {
namespace {

// The entries of the source menu.
constexpr int realStudies = 0;
constexpr int simulatedStudies = 1;
constexpr int tableFile = 2;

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
    auto* open = new QPushButton(tr("Open table…"));
    describe(*open, "openTable", tr("Compare the readers in a CSV file"));
    describe(*source_, "source", tr("Where the scores come from"));
    describe(*reference_, "reference", tr("The reader or model taken as the reference"));
    describe(*other_, "other", tr("The reader or model compared with the reference"));
    source_->addItems({tr("Saved studies"), tr("Saved simulated studies")});
    advice_->setAlignment(Qt::AlignCenter);

    auto* controls = newLayout<QHBoxLayout>(nullptr, 0, gap);
    for (const auto& [title, menu] : {std::pair{tr("Reference"), reference_}, std::pair{tr("Compared"), other_},
                                      std::pair{tr("Scores from"), source_}}) {
        menu->setFixedWidth(200);
        controls->addWidget(newLabel("note", title));
        controls->addWidget(menu);
        controls->addSpacing(gap);
    }
    controls->addWidget(open);
    controls->addStretch();
    auto* layout = newLayout<QVBoxLayout>(this, largeGap, largeGap);
    layout->addLayout(controls);
    layout->addWidget(advice_, 1);
    layout->addWidget(comparison_, 1);
    comparison_->hide();

    connect(open, &QPushButton::clicked, this, &AgreementView::chooseTable);
    connect(source_, &QComboBox::activated, this, &AgreementView::reload);
    for (const QComboBox* menu : {reference_, other_}) {
        connect(menu, &QComboBox::activated, this, [this] {
            preferredReference_ = reference_->currentText();
            preferredOther_ = other_->currentText();
            compare();
        });
    }
    connect(&reading_, &Job::failed, this, &AgreementView::problem);
    connect(&session, &Session::scoresChanged, this, &AgreementView::reload);
    connect(&session, &Session::studyChanged, this, [this] {
        if (source_->currentIndex() != tableFile) {
            source_->setCurrentIndex(session_.study().simulated ? simulatedStudies : realStudies);
        }
    });
    connect(&session, &Session::readingSaved, this, [this](const QString& reader) {
        preferredReference_ = reader;
        source_->setCurrentIndex(session_.study().simulated ? simulatedStudies : realStudies);
    });
}

void AgreementView::chooseTable() {
    const QString file = QFileDialog::getOpenFileName(this, tr("Open a table of scores"), {},
                                                      tr("Tables (*.csv *.xlsx *.tsv *.txt);;All files (*)"));
    if (!file.isEmpty()) {
        openTable(file.toStdString());
    }
}

void AgreementView::openTable(const std::filesystem::path& file) {
    reading_.start({}, [this, file](const Job::Context& job) {
        job.deliver([this, file, table = readScoreFile(file)] {
            openedTable_ = table;
            source_->removeItem(tableFile);
            source_->addItem(QString::fromStdString(file.filename()));
            source_->setCurrentIndex(tableFile);
            reload();
        });
    });
}

void AgreementView::showEvent(QShowEvent* /*event*/) {
    reload();
}

void AgreementView::reload() {
    const int source = source_->currentIndex();
    if (!isVisible()) {
        return;
    }
    if (source == tableFile) {
        present(openedTable_);
        return;
    }
    session_.archive().run([this, source](Archive& archive) {
        return [this, source, scores = archive.scores(source == simulatedStudies)] {
            if (source_->currentIndex() == source) {
                present(scores);
            }
        };
    });
}

void AgreementView::present(ScoreTable scores) {
    scores_ = std::move(scores);
    for (QComboBox* menu : {reference_, other_}) {
        menu->clear();
        for (const std::string& rater : scores_.raters()) {
            menu->addItem(QString::fromStdString(rater));
        }
    }
    const int reference = std::max(0, reference_->findText(preferredReference_, Qt::MatchFixedString));
    reference_->setCurrentIndex(reference);
    other_->setCurrentIndex(partnerFor(static_cast<size_t>(reference), preferredOther_, scores_));
    compare();
}

void AgreementView::compare() {
    const auto reference = static_cast<size_t>(reference_->currentIndex());
    const auto other = static_cast<size_t>(other_->currentIndex());
    std::vector<ScorePair> pairs;
    if (scores_.raters().size() < 2) {
        advice_->setText(
            tr("There are no two scores to compare yet.\nIn Review, save your score for a study that shows "
               "both arteries, or open a table of readers' scores."));
    } else if (reference == other) {
        advice_->setText(tr("Choose two different readers or models."));
    } else {
        pairs = scores_.pairs(reference, other);
        advice_->setText(tr("These two have scored no study in common. Choose another pair."));
    }
    advice_->setVisible(pairs.empty());
    comparison_->setHidden(pairs.empty());
    if (!pairs.empty()) {
        comparison_->present(reference_->currentText(), other_->currentText(), pairs,
                             !scores_.isDraft(reference) && !scores_.isDraft(other));
    }
}

}  // namespace cathlens
