#include "viewer/RunCard.h"

#include <QMenu>
#include <QStyle>

#include "analysis/Eligibility.h"
#include "common/Theme.h"
#include "imaging/Labels.h"

namespace cathlens {

RunCard::RunCard(Session& session, size_t run)
    : session_(session),
      run_(run),
      runId_(session.study().runs.at(run).id),
      left_(newSideButton(Side::left)),
      right_(newSideButton(Side::right)) {
    setProperty("role", "card");
    setObjectName(QString("run%1").arg(run + 1));
    setCursor(Qt::PointingHandCursor);
    thumbnail_->setFixedSize(thumbnailSide, thumbnailSide);
    thumbnail_->setAlignment(Qt::AlignCenter);
    describe(*use_, "use", tr("Use this run in the analysis"));
    use_->setFocusPolicy(Qt::TabFocus);
    connect(use_, &QCheckBox::clicked, this, [this](bool used) {
        amendChoice([&](RunChoice& choice) { choice.use = used ? RunUse::use : RunUse::leaveOut; });
    });

    auto* controls = newLayout<QHBoxLayout>(nullptr, 0, smallGap);
    controls->addWidget(left_);
    controls->addWidget(right_);
    controls->addWidget(use_, 1);
    controls->addWidget(newMoreButton());

    const Run& header = session.study().runs.at(run);
    const auto projection = projectionOf(header);
    auto* text = newLayout<QVBoxLayout>(nullptr, 0, 0);
    text->addWidget(
        newLabel("strong", projection ? QString::fromStdString(*projection) : tr("Angles unknown"), "projection"));
    text->addWidget(newLabel("note", tr("Run %1   %2").arg(run + 1).arg(timeLabel(header.time).c_str())));
    text->addWidget(keyFrame_);
    text->addLayout(controls);

    auto* layout = newLayout<QGridLayout>(this, smallGap, smallGap);
    layout->setHorizontalSpacing(gap);
    layout->addWidget(thumbnail_, 0, 0);
    layout->addLayout(text, 0, 1);
    layout->addWidget(reason_, 1, 0, 1, 2);
    refresh();
}

QToolButton* RunCard::newSideButton(Side side) {
    auto* button = new QToolButton;
    button->setText(side == Side::left ? tr("L") : tr("R"));
    describe(*button, side == Side::left ? "left" : "right",
             side == Side::left ? tr("This is the left coronary") : tr("This is the right coronary"));
    button->setProperty("role", "choice");
    button->setCheckable(true);
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QToolButton::clicked, this,
            [this, side] { amendChoice([&](RunChoice& choice) { choice.side = side; }); });
    return button;
}

QToolButton* RunCard::newMoreButton() {
    auto* menu = new QMenu(this);
    intervention_ = menu->addAction(tr("The intervention starts here"), this, [this](bool starts) {
        session_.amendReview(
            [&](Review& review) { review.interventionStartsAt = starts ? std::optional(runId_) : std::nullopt; });
    });
    graft_ = menu->addAction(tr("This is a bypass graft"), this, [this](bool isGraft) {
        amendChoice([&](RunChoice& choice) { choice.use = isGraft ? RunUse::graft : RunUse::automatic; });
    });
    intervention_->setObjectName("intervention");
    intervention_->setCheckable(true);
    graft_->setCheckable(true);
    menu->addSeparator();
    menu->addAction(tr("Let the model decide side, use and key frame"), this,
                    [this] { session_.amendReview([&](Review& review) { review.runs.erase(runId_); }); });

    QToolButton* button = newMenuButton("more", tr("Mark an intervention or a graft"), menu);
    button->setFixedSize(22, 20);
    return button;
}

void RunCard::amendChoice(const std::function<void(RunChoice&)>& change) {
    session_.amendReview([&](Review& review) { change(review.runs[runId_]); });
}

void RunCard::setThumbnail(const QImage& image) {
    thumbnail_->setPixmap(QPixmap::fromImage(image));
}

void RunCard::setActive(bool active) {
    if (property("active").toBool() != active) {
        setProperty("active", active);
        style()->polish(this);
        update();
    }
}

void RunCard::refresh() {
    const Run& header = session_.study().runs.at(run_);
    const RunFindings* findings = session_.findingsOf(run_);
    const RunChoice choice = session_.review().choiceFor(runId_);
    const auto side = choice.side || !findings ? choice.side : findings->side;
    const bool analysable = !reasonNotAnalysable(header);

    left_->setChecked(side == Side::left);
    right_->setChecked(side == Side::right);
    left_->setEnabled(analysable);
    right_->setEnabled(analysable);
    use_->setChecked(findings != nullptr && findings->isUsed());
    use_->setEnabled(side && !isPartOfIntervention(session_.study(), run_, session_.review()));
    graft_->setChecked(choice.use == RunUse::graft);
    intervention_->setChecked(session_.review().interventionStartsAt == runId_);
    const QString keyFrameText = choice.keyFrame ? tr("Your key frame: %1 of %2") : tr("Key frame %1 of %2");
    keyFrame_->setText(findings && findings->keyFrame ? keyFrameText.arg(*findings->keyFrame + 1).arg(header.frameCount)
                                                      : tr("Frames: %1").arg(header.frameCount));
    showText(*reason_, QString::fromStdString(findings ? findings->reasonNotUsed.value_or("") : header.damage));
}

void RunCard::mousePressEvent(QMouseEvent* /*event*/) {
    emit chosen();
}

}  // namespace cathlens
