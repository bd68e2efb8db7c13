#pragma once

#include <QMenu>

#include "session/Session.h"

namespace cathlens {

/// Backing up, restoring, deleting a study, and choosing where the archive is.
class ArchiveMenu : public QMenu {
    Q_OBJECT

public:
    ArchiveMenu(Session& session, QWidget* window);

    void backUpTo(const std::filesystem::path& file);
    // These two ask first.
    void restoreFrom(const std::filesystem::path& file);
    void deleteStudy(StudyId study, const QString& label);

signals:
    /// The window knows which study is meant.
    void deletionWanted();

private:
    void chooseLocation();
    void replaceDamaged();
    /// `work` returns what to tell the user. What it fails with is told as it is.
    void perform(std::function<QString(Archive&)> work);

    Session& session_;
};

}  // namespace cathlens
