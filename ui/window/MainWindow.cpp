#include "window/MainWindow.h"

#include <QCoreApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>

#include "agreement/AgreementView.h"
#include "common/Notice.h"
#include "common/Theme.h"
#include "exchange/PacsDialog.h"
#include "imaging/Labels.h"
#include "meeting/MeetingView.h"
#include "models/ModelManager.h"
#include "studies/ArchiveMenu.h"
#include "studies/StudiesView.h"
#include "window/Header.h"
#include "window/RecentStudies.h"
#include "window/ReviewView.h"
#include "window/ShortcutList.h"

namespace cathlens {
namespace {

using Page = Header::Page;

const char* const geometryKey = "window/geometry";

std::vector<std::filesystem::path> pathsOf(const QStringList& names) {
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(names, std::back_inserter(paths), &QString::toStdString);
    return paths;
}

QStringList localFilesIn(const QMimeData& data) {
    QStringList files;
    std::ranges::transform(data.urls(), std::back_inserter(files), &QUrl::toLocalFile);
    files.removeAll("");
    return files;
}

}  // namespace

MainWindow::MainWindow(Session& session)
    : session_(session),
      openFolder_(addAction(tr("Open folder…"), QKeySequence::Open, this,
                            [this] { open({QFileDialog::getExistingDirectory(this, tr("Open a study's folder"))}); })),
      openFiles_(addAction(
          tr("Open files…"), tr("Ctrl+Shift+O"), this,
          [this] { open(QFileDialog::getOpenFileNames(this, tr("Open a DICOMDIR, a ZIP archive or files"))); })),
      openFromPacs_(addAction(tr("From a PACS…"), tr("Ctrl+F"), this,
                              [this] {
                                  pacs_->show();
                                  pacs_->activateWindow();
                              })),
      problem_(new Notice("problem")),
      news_(new Notice("news")),
      welcome_(newWelcome()),
      review_(new ReviewView(session)),
      models_(new ModelManager(session, this)),
      agreement_(new AgreementView(session)),
      archiveMenu_(new ArchiveMenu(session, this)),
      studies_(new StudiesView(session, archiveMenu_)),
      meeting_(new MeetingView(session)),
      pacs_(new PacsDialog(session, this)),
      header_(newHeader()) {
    setWindowTitle("CathLens");
    setAcceptDrops(true);
    QCoreApplication::instance()->installEventFilter(this);
    resize(1366, 768);
    pages_->addWidget(welcome_);
    pages_->addWidget(review_);
    pages_->addWidget(agreement_);
    pages_->addWidget(studies_);
    pages_->addWidget(meeting_);
    auto* layout = newLayout<QVBoxLayout>(this, 0, 0);
    layout->addWidget(header_);
    layout->addWidget(problem_);
    layout->addWidget(pages_, 1);
    layout->addWidget(news_);  // Beneath, so that the button which caused it stays under the pointer.

    addAction(tr("Full screen"), Qt::Key_F11, this, [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
    addAction(tr("Put a tool down, cancel, or leave full screen"), Qt::Key_Escape, this, [this] {
        if (review_->putToolDown()) {
            return;
        }
        if (session_.activity()) {
            session_.cancel();
        } else {
            setWindowState(windowState().setFlag(Qt::WindowFullScreen, false));
        }
    });
    addAction(tr("Quit"), tr("Ctrl+Q"), this, &QWidget::close);

    connect(header_, &Header::pageChosen, this, &MainWindow::showPage);
    connect(header_, &Header::readerNamed, this, &MainWindow::showPage);
    connect(&session, &Session::studyChanged, this, [this] {
        header_->choose(session_.study().runs.empty() ? Page::studies : Page::review);
        showPage();
    });
    connect(review_, &ReviewView::nameWanted, header_, &Header::askForName);
    connect(review_, &ReviewView::modelsWanted, models_, &QWidget::show);
    connect(meeting_, &MeetingView::pacsWanted, openFromPacs_, &QAction::trigger);
    connect(archiveMenu_, &ArchiveMenu::deletionWanted, this, &MainWindow::deleteStudy);
    connectNotices();
    connectWorklist();
    QMetaObject::invokeMethod(this, &MainWindow::warnOfDamagedSettings, Qt::QueuedConnection);
}

MainWindow::~MainWindow() {
    session_.stopDecoding();  // The dialogs' jobs end with the window, and may be waiting for a frame.
}

void MainWindow::warnOfDamagedSettings() {
    const QString& file = session_.preferences().damagedFile();
    if (file.isEmpty()) {
        return;
    }
    // Not a notice, which the first study to open would hide.
    QMessageBox& box =
        newMessageBox(*this, tr("Damaged settings"),
                      tr("Some settings could not be read, and have their defaults. Check the reader's name, "
                         "blind mode, and Open, Archive, Location. The damaged file is %1.")
                          .arg(file));
    box.setObjectName("damagedSettings");
    box.setStandardButtons(QMessageBox::Ok);
    box.open();
}

void MainWindow::connectNotices() {
    connect(&session_, &Session::problem, problem_, &Notice::say);
    connect(&session_, &Session::news, news_, &Notice::say);
    connect(&session_, &Session::news, problem_, &QWidget::hide);
    connect(&session_, &Session::studiesChanged, problem_, &QWidget::hide);
    connect(&session_, &Session::studiesChanged, news_, &QWidget::hide);
    connect(header_, &Header::pageChosen, news_, &QWidget::hide);
    connect(&session_, &Session::demonstrationOpened, this, [this] {
        news_->say(
            tr("These are simulated studies, scored by a small demonstration model. Agreement compares it with "
               "their true scores. To see your own study, drop its folder here, or use Open."));
    });
    connect(&session_.agenda(), &Agenda::added, this, [this](const QString& message) {
        if (!meeting_->isVisible()) {
            news_->say(message);
        }
    });
}

void MainWindow::connectWorklist() {
    addAction(tr("Next unread study"), tr("Ctrl+N"), studies_, &StudiesView::openNextUnread);
    connect(&session_.desk(), &Desk::readingSigned, this, [this](bool thenMoveOn) {
        if (thenMoveOn) {
            studies_->openNextUnread();
        }
    });
    connect(studies_, &StudiesView::worklistEnded, this, [this] {
        if (session_.desk().signedReading()) {
            session_.close();
        }
        news_->say(tr("There is no other study for you to read in this round."));
    });
}

void MainWindow::deleteStudy() {
    const auto listed = studies_->isVisible() ? studies_->selected() : std::nullopt;
    if (listed) {
        archiveMenu_->deleteStudy(listed->id, listed->label);
    } else if (const auto open = session_.studyId(); open && review_->isVisible()) {
        archiveMenu_->deleteStudy(*open, QString::fromStdString(studyLabel(session_.study())));
    } else {
        problem_->say(tr("Select the study in Studies first."));
    }
}

void MainWindow::showAsLastTime() {
    restoreGeometry(session_.preferences().value(geometryKey, QByteArray())) ? show() : showMaximized();
}

Header* MainWindow::newHeader() {
    auto* menu = new QMenu(this);
    auto* recent = new RecentStudies(session_, menu);
    connect(recent, &RecentStudies::chosen, this, &MainWindow::open);
    menu->addActions({openFolder_, openFiles_, openFromPacs_});
    menu->addMenu(recent);
    menu->addSeparator();
    menu->addMenu(archiveMenu_);

    QAction* models = newAction(*this, "models", tr("Models"), tr("Ctrl+M"));
    QAction* keys = newAction(*this, "keys", tr("Mouse and keys"), Qt::Key_Question);
    connect(models, &QAction::triggered, models_, &QWidget::show);
    connect(keys, &QAction::triggered, this, [this] { showShortcutList(*this); });
    return new Header(session_, menu, {models, keys});
}

QWidget* MainWindow::newWelcome() {
    auto* buttons = newLayout<QHBoxLayout>(nullptr, gap, gap);
    buttons->setAlignment(Qt::AlignCenter);
    for (QAction* action : {openFolder_, openFiles_, openFromPacs_}) {
        auto* button = new QPushButton(action->text());
        button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    auto* welcome = new QWidget;
    auto* layout = newLayout<QVBoxLayout>(welcome, 0, gap);
    layout->addStretch();
    layout->addWidget(newLabel("headline", tr("Open a coronary angiogram")), 0, Qt::AlignCenter);
    layout->addWidget(newLabel("", tr("Drop a study's folder, its DICOMDIR, a ZIP archive or files here.")), 0,
                      Qt::AlignCenter);
    layout->addLayout(buttons);
    layout->addWidget(newLabel("note", tr("CathLens is research software, not a medical device.")), 0, Qt::AlignCenter);
    layout->addStretch();
    return welcome;
}

void MainWindow::open(const QStringList& paths) {
    if (paths.isEmpty() || paths.front().isEmpty()) {
        return;
    }
    problem_->hide();
    if (paths.size() == 1 && QStringList{"csv", "xlsx", "json"}.contains(QFileInfo(paths.front()).suffix().toLower())) {
        header_->choose(Page::agreement);
        agreement_->openTable(paths.front().toStdString());
        return;
    }
    session_.open(pathsOf(paths));
}

void MainWindow::showPage() {
    QWidget* study = session_.study().runs.empty() ? welcome_ : review_;
    pages_->setCurrentWidget(
        QList<QWidget*>{studies_, study, agreement_, meeting_}.at(static_cast<int>(header_->page())));
    pages_->currentWidget()->setFocus();
}

// Most controls leave the focus where it is, so that the keys still drive the loops. A field would then never learn
// that its text is finished, and a worksheet could be filled in under the name that was there before.
bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    const auto* pressed = event->type() == QEvent::MouseButtonPress ? qobject_cast<QWidget*>(watched) : nullptr;
    if ((pressed && pressed->window() == this) || event->type() == QEvent::Shortcut) {
        if (auto* field = qobject_cast<QLineEdit*>(focusWidget()); field && field != pressed) {
            field->clearFocus();
        }
    }
    return false;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFilesIn(*event->mimeData()).isEmpty()) {
        event->setDropAction(Qt::CopyAction);  // After a move, the file manager would delete the study.
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    const QStringList files = localFilesIn(*event->mimeData());
    const bool isOnAgenda = meeting_->isVisible() && !session_.desk().reader().blind;
    isOnAgenda ? session_.agenda().add(pathsOf(files)) : open(files);
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) {
    setFocus();  // A value that is still being typed is saved when its field loses the focus.
    session_.preferences().set(geometryKey, saveGeometry());
}

}  // namespace cathlens
