#pragma once

#include <QStackedWidget>

#include "session/Session.h"

namespace cathlens {

class AgreementView;
class ArchiveMenu;
class Header;
class MeetingView;
class ModelManager;
class Notice;
class PacsDialog;
class ReviewView;
class StudiesView;

class MainWindow : public QWidget {
    Q_OBJECT

public:
    /// `session` must outlive the window.
    explicit MainWindow(Session& session);
    ~MainWindow() override;

    /// Maximised, the first time.
    void showAsLastTime();

    bool eventFilter(QObject* watched, QEvent* event) override;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    Header* newHeader();
    void warnOfDamagedSettings();
    QWidget* newWelcome();
    void open(const QStringList& paths);
    void connectWorklist();
    void connectNotices();
    void deleteStudy();
    void showPage();

    Session& session_;
    QAction* openFolder_;
    QAction* openFiles_;
    QAction* openFromPacs_;
    Notice* problem_;
    Notice* news_;
    QStackedWidget* pages_ = new QStackedWidget;
    QWidget* welcome_;
    ReviewView* review_;
    ModelManager* models_;
    AgreementView* agreement_;
    ArchiveMenu* archiveMenu_;
    StudiesView* studies_;
    MeetingView* meeting_;
    PacsDialog* pacs_;
    Header* header_;
};

}  // namespace cathlens
