#include "viewer/RunStrip.h"

#include <ranges>

#include "common/Theme.h"
#include "language/Translation.h"
#include "viewer/PriorRuns.h"
#include "viewer/Thumbnail.h"

namespace cathlens {
namespace {

constexpr size_t mostSkippedShown = 50;

/// Its position among the strip's headings.
size_t groupOf(const RunFindings* findings) {
    if (!findings) {
        return 3;
    }
    if (findings->reasonNotUsed) {
        return 2;
    }
    return findings->side == Side::left ? 0 : 1;
}

}  // namespace

RunStrip::RunStrip(Session& session) : session_(session), skipped_(newLayout<QVBoxLayout>(nullptr, 0, smallGap)) {
    auto* layout = newLayout<QVBoxLayout>(this, gap, smallGap);
    for (const QString& title : {tr("LEFT CORONARY"), tr("RIGHT CORONARY"), tr("NOT USED"), tr("NOT YET ANALYSED")}) {
        groups_.push_back({newLabel("heading", title), newLayout<QVBoxLayout>(nullptr, 0, smallGap)});
        layout->addWidget(groups_.back().heading);
        layout->addLayout(groups_.back().cards);
    }
    auto* prior = new PriorRuns(session);
    connect(prior, &PriorRuns::runChosen, this, [this](size_t run) { emit runChosen({run, /*isPrior=*/true}); });
    layout->addWidget(prior);
    layout->addLayout(skipped_);
    layout->addStretch();

    connect(&session, &Session::studiesChanged, this, &RunStrip::showSkipped);
    connect(&session, &Session::studyChanged, this, &RunStrip::showStudy);
    connect(&session, &Session::findingsChanged, this, &RunStrip::refresh);
    connect(&session, &Session::reviewChanged, this, &RunStrip::refresh);
}

void RunStrip::markActive(std::optional<size_t> run) {
    for (size_t index = 0; index < cards_.size(); ++index) {
        cards_[index]->setActive(index == run);
    }
}

void RunStrip::showStudy() {
    thumbnails_.cancel();
    thumbnailFrames_.clear();
    qDeleteAll(std::exchange(cards_, {}));
    for (size_t run = 0; run < session_.study().runs.size(); ++run) {
        cards_.push_back(new RunCard(session_, run));
        connect(cards_.back(), &RunCard::chosen, this, [this, run] { emit runChosen({run}); });
    }
    refresh();
}

void RunStrip::showSkipped() {
    clearLayout(*skipped_);
    std::vector<SkippedFile> skipped = session_.found().skipped;
    const size_t harmless = std::erase_if(skipped, std::mem_fn(&SkippedFile::isHarmless));
    if (!skipped.empty()) {
        skipped_->addWidget(newLabel("heading", tr("FILES NOT OPENED: %1").arg(skipped.size())));
    }
    for (const auto& [file, reason] : skipped | std::views::take(mostSkippedShown)) {
        skipped_->addWidget(newParagraph(
            "note", QString::fromStdString(file.filename().string() + ": " + translated(reason)), "skippedFile"));
    }
    if (skipped.size() > mostSkippedShown) {
        skipped_->addWidget(newParagraph("note", tr("\"cathlens inspect\" lists them all.")));
    }
    if (harmless > 0) {
        skipped_->addWidget(
            newParagraph("note", tr("Copies, reports and other files without images: %1").arg(harmless), "otherFiles"));
    }
}

void RunStrip::refresh() {
    std::vector<int> placed(groups_.size());
    for (size_t run = 0; run < cards_.size(); ++run) {
        const size_t group = groupOf(session_.findingsOf(run));
        QVBoxLayout& cards = *groups_.at(group).cards;
        // Moving every card each time would stall a study of a hundred runs.
        if (const int position = placed.at(group)++; cards.indexOf(cards_[run]) != position) {
            for (const Group& other : groups_) {
                other.cards->removeWidget(cards_[run]);
            }
            cards.insertWidget(position, cards_[run]);
        }
        cards_[run]->refresh();
    }
    for (const Group& group : groups_) {
        group.heading->setVisible(group.cards->count() > 0);
    }
    loadThumbnails();
}

void RunStrip::loadThumbnails() {
    std::vector<std::tuple<size_t, Run, int>> wanted;
    for (size_t index = 0; index < cards_.size(); ++index) {
        const Run& run = session_.study().runs[index];
        const RunFindings* findings = session_.findingsOf(index);
        const int frame = findings && findings->keyFrame ? *findings->keyFrame : run.frameCount / 2;
        if (!thumbnailFrames_.contains(index) || thumbnailFrames_[index] != frame) {
            wanted.emplace_back(index, run, frame);
        }
    }
    thumbnails_.start(
        {}, [this, wanted, &frames = session_.frames(), ratio = devicePixelRatioF()](const Job::Context& job) {
            for (const auto& [index, run, frame] : wanted) {
                job.progress.throwIfCancelled();
                job.deliver([this, card = index, shown = frame,
                             image = thumbnailOf(frames, run, frame, RunCard::thumbnailSide, ratio)] {
                    cards_.at(card)->setThumbnail(image);
                    thumbnailFrames_[card] = shown;
                });
            }
        });
}

}  // namespace cathlens
