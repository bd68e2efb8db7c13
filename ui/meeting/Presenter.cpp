#include "meeting/Presenter.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainterStateGuard>
#include <QScreen>
#include <QTime>

#include "common/Theme.h"
#include "common/Widgets.h"
#include "meeting/CardForm.h"
#include "meeting/DecisionForm.h"
#include "presentation/CaseDrawing.h"
#include "presentation/PaneCaptions.h"
#include "session/Session.h"

namespace cathlens {

Presenter::Presenter(Session& session, SlideChoices choices, QWidget* owner)
    : QWidget(owner, Qt::Window), agenda_(session.agenda()), choices_(choices), loops_(agenda_, session.frames()) {
    setObjectName("presenter");
    setWindowTitle(tr("CathLens meeting"));
    setAccessibleName(windowTitle());
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    onCase_.start();
    clock_.start(500);

    connect(&agenda_, &Agenda::caseChanged, this, [this] { onCase_.start(); });
    for (const auto signal : {&Agenda::caseChanged, &Agenda::recordsChanged}) {
        connect(&agenda_, signal, this, &Presenter::showCase);
    }
    connect(&agenda_, &Agenda::refused, this, [this](const QString& reason) {
        if (std::exchange(complaint_, reason) != reason) {
            showCase();
        }
    });
    connect(&loops_, &CaseLoops::frameShown, this, [this] {
        update(toScreen().mapRect(loopArea(Side::left, choices_) | loopArea(Side::right, choices_)).toAlignedRect());
    });
    connect(&clock_, &QTimer::timeout, this, [this] { update(toScreen().mapRect(clockArea()).toAlignedRect()); });
}

void Presenter::showOnBestScreen() {
    QList<QScreen*> screens = QGuiApplication::screens();
    if (screens.size() > 1) {
        screens.removeAll(parentWidget()->screen());
    }
    setScreen(screens.front());
    setGeometry(screens.front()->geometry());
    showFullScreen();
    activateWindow();
}

void Presenter::setChoices(SlideChoices choices) {
    choices_ = choices;
    showCase();
    emit choicesChanged();
}

void Presenter::toggle(bool SlideChoices::* choice) {
    SlideChoices choices = choices_;
    choices.*choice = !(choices.*choice);
    setChoices(choices);
}

void Presenter::keyPressEvent(QKeyEvent* event) {
    // A key that is held must not flash a name, or race through the cases.
    if (event->isAutoRepeat() && event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) {
        return;
    }
    const auto showCard = [this] {
        auto* card = new CardForm(agenda_);
        openForm(newColumnScroller(card), tr("Card"));
        card->focusFirstMissing();
    };
    // A clicker sends Page Up and Page Down, and B or a full stop for its blank-screen button.
    const std::vector<std::pair<QList<int>, std::function<void()>>> keys{
        {{Qt::Key_Right, Qt::Key_PageDown}, [this] { agenda_.goTo(agenda_.position() + 1); }},
        {{Qt::Key_Left, Qt::Key_PageUp}, [this] { agenda_.goTo(std::max<size_t>(agenda_.position(), 1) - 1); }},
        {{Qt::Key_H}, [this] { toggle(&SlideChoices::hidesIdentity); }},
        {{Qt::Key_B, Qt::Key_Period}, [this] { setChoices({true, choices_.showsVote, choices_.showsOnlyLoops}); }},
        {{Qt::Key_V}, [this] { toggle(&SlideChoices::showsVote); }},
        {{Qt::Key_Z}, [this] { toggle(&SlideChoices::showsOnlyLoops); }},
        {{Qt::Key_G}, [this] { showsOverlay_ = !showsOverlay_; }},
        {{Qt::Key_Space}, [this] { loops_.togglePlaying(); }},
        {{Qt::Key_K}, [this] { loops_.showKeyFrames(); }},
        {{Qt::Key_Up}, [this] { loops_.step(-1); }},
        {{Qt::Key_Down}, [this] { loops_.step(1); }},
        {{Qt::Key_L}, [this] { loops_.showNextView(Side::left); }},
        {{Qt::Key_R}, [this] { loops_.showNextView(Side::right); }},
        {{Qt::Key_C}, showCard},
        {{Qt::Key_D}, [this] { openForm(new DecisionForm(agenda_), tr("Decision")); }},
        {{Qt::Key_Escape}, [this] { close(); }}};
    for (const auto& [codes, act] : keys) {
        if (codes.contains(event->key())) {
            act();
            update();
        }
    }
}

void Presenter::openForm(QWidget* form, const QString& title) {
    auto* dialog = new QDialog(this);
    dialog->setObjectName("form");
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QLabel* complaint = newParagraph("warning", {}, "complaint");
    QPushButton* done = newButton(tr("Close"), "done", tr("What you entered is saved (Esc)"));
    auto* layout = newLayout<QVBoxLayout>(dialog, largeGap, gap);
    layout->addWidget(newLabel("figure", tr("Case %1: %2").arg(agenda_.position() + 1).arg(title)));
    layout->addWidget(form, 1);
    layout->addWidget(complaint);
    layout->addWidget(done, 0, Qt::AlignRight);
    // Or Return, which ends an entry, would also sign.
    std::ranges::for_each(dialog->findChildren<QPushButton*>(),
                          [](QPushButton* button) { button->setAutoDefault(false); });

    connect(done, &QPushButton::clicked, dialog, &QDialog::close);
    connect(dialog, &QDialog::finished, this, [this] {
        emit agenda_.entriesDue();
        activateWindow();
    });
    connect(&agenda_, &Agenda::refused, complaint, &QLabel::setText);
    for (const auto signal : {&Agenda::caseChanged, &Agenda::decisionSigned}) {
        connect(&agenda_, signal, dialog, &QDialog::close);
    }
    dialog->resize(520, qobject_cast<QScrollArea*>(form) ? height() * 4 / 5 : 0);
    dialog->open();
    dialog->activateWindow();
    form->setFocus();
}

QTransform Presenter::toScreen() const {
    const QSizeF fitted = slideSize.scaled(size(), Qt::KeepAspectRatio);
    const double scale = fitted.width() / slideSize.width();
    return QTransform::fromTranslate((width() - fitted.width()) / 2, (height() - fitted.height()) / 2)
        .scale(scale, scale);
}

void Presenter::resizeEvent(QResizeEvent* /*event*/) {
    showCase();
}

void Presenter::showCase() {
    const AgendaCase* subject = agenda_.current();
    if (!subject) {
        close();
        return;
    }
    slide_ = QPixmap(size() * devicePixelRatioF());
    slide_.setDevicePixelRatio(devicePixelRatioF());
    slide_.fill(palette().window().color());
    QPainter painter(&slide_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(toScreen());
    setAccessibleDescription(paintSlide(painter, {*subject, agenda_.signedDecision(), agenda_.position(),
                                                  agenda_.cases().size(), choices_, complaint_}));
    update();

    const Dossier& dossier = subject->dossier;
    agenda_.notePresented(choices_.showsVote && !choices_.showsOnlyLoops &&
                          std::holds_alternative<TreatmentVote>(voteGiven(dossier.record.readings, dossier.findings)));
}

void Presenter::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.drawPixmap(0, 0, slide_);
    painter.setTransform(toScreen());
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    if (agenda_.current()) {
        paintLoop(painter, Side::left);
        paintLoop(painter, Side::right);
    }
    QFont large = font();
    large.setPixelSize(32);
    painter.setFont(large);
    painter.setPen(palette().placeholderText().color());
    const qint64 seconds = onCase_.elapsed() / 1000;
    painter.drawText(clockArea(), Qt::AlignRight | Qt::AlignVCenter,
                     QString("%1:%2").arg(seconds / 60).arg(seconds % 60, 2, 10, QChar('0')));
}

QString Presenter::whyNoPicture(Side side) const {
    const AgendaCase& subject = *agenda_.current();
    if (subject.dossier.study.runs.empty()) {
        // The further lines hold paths, which may name the patient.
        return subject.isPending() ? tr("Opening…") : subject.failure.section('\n', 0, 0);
    }
    const auto run = loops_.runOf(side);
    if (!run) {
        return side == Side::left ? tr("No view of the left coronary artery")
                                  : tr("No view of the right coronary artery");
    }
    if (choices_.hidesIdentity && subject.dossier.study.runs.at(*run).hasBurnedInDetails) {
        return tr("Hidden, since this run has patient details in its pixels");
    }
    const auto shown = loops_.shownOf(side);
    return shown && shown->frame.pixels.empty() ? tr("This frame cannot be read") : "";
}

void Presenter::paintLoop(QPainter& painter, Side side) const {
    constexpr double captionScale = 1.6;
    const QPainterStateGuard guard(&painter);
    const QRectF area = loopArea(side, choices_);
    painter.fillRect(area, Qt::black);
    painter.translate(area.topLeft());
    painter.scale(captionScale, captionScale);
    const QRectF bounds({}, area.size() / captionScale);
    const auto shown = loops_.shownOf(side);
    if (const QString why = whyNoPicture(side); !why.isEmpty() || !shown) {
        drawCaption(painter, bounds.adjusted(largeGap, 0, -largeGap, 0), Qt::AlignCenter, why,
                    palette().placeholderText().color());
        return;
    }
    const Dossier& dossier = agenda_.current()->dossier;
    Scene scene = sceneOf(dossier, loops_.runOf(side).value_or(0),
                          showsOverlay_ ? defaultOverlay(dossier.findings) : Overlay::none);
    scene.notes << creditFor(scene.overlay, dossier.findings);
    painter.setClipRect(bounds);
    paintWhole(painter, scene, *shown, bounds);
}

}  // namespace cathlens
