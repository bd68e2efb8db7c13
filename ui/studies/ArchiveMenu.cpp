#include "studies/ArchiveMenu.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>

#include "archive/Backup.h"
#include "archive/Studies.h"
#include "common/Theme.h"
#include "common/Widgets.h"

namespace cathlens {

ArchiveMenu::ArchiveMenu(Session& session, QWidget* window) : QMenu(tr("Archive"), window), session_(session) {
    setObjectName("archiveMenu");
    const QString backups = tr("Backups (*.sqlite)");
    addAction(tr("Back up…"), this, [this, backups] {
        const QString name = QDateTime::currentDateTime().toString("'cathlens'-yyyyMMdd-HHmmss'.sqlite'");
        const QString file =
            QFileDialog::getSaveFileName(parentWidget(), tr("Back up the archive"), QDir::home().filePath(name),
                                         backups, nullptr, QFileDialog::DontConfirmOverwrite);
        if (!file.isEmpty()) {
            backUpTo(file.toStdString());
        }
    });
    addAction(tr("Restore…"), this, [this, backups] {
        if (const QString file = QFileDialog::getOpenFileName(parentWidget(), tr("Restore a backup"), {}, backups);
            !file.isEmpty()) {
            restoreFrom(file.toStdString());
        }
    });
    addAction(tr("Delete the study…"), this, &ArchiveMenu::deletionWanted);
    addSeparator();
    addAction(tr("Location…"), this, &ArchiveMenu::chooseLocation);
    QAction* replace = addAction(tr("Replace the damaged archive…"), this, &ArchiveMenu::replaceDamaged);
    connect(this, &QMenu::aboutToShow, replace,
            [this, replace] { replace->setVisible(session_.archive().isDamaged()); });
}

void ArchiveMenu::perform(std::function<QString(Archive&)> work) {
    session_.archive().run([this, work = std::move(work)](Archive& archive) -> ArchiveLink::Reply {
        try {
            return [this, outcome = work(archive)] {
                emit session_.news(outcome);
                emit session_.scoresChanged();
            };
        } catch (const std::exception& error) {
            return
                [this, failure = tr("%1. Nothing was changed.").arg(error.what())] { emit session_.problem(failure); };
        }
    });
}

void ArchiveMenu::backUpTo(const std::filesystem::path& file) {
    perform([file](Archive& archive) {
        backUp(archive, file);
        return tr("Backed up to %1. It holds patients' names.").arg(file.c_str());
    });
}

void ArchiveMenu::restoreFrom(const std::filesystem::path& file) {
    const QString others =
        session_.archive().place().server.isEmpty() ? "" : tr(" This affects every workstation that uses it.");
    confirm(*parentWidget(),
            tr("Replace all that the archive holds with %1?%2 What it holds now is backed up first.")
                .arg(file.filename().c_str(), others),
            tr("Restore"), [this, file] {
                session_.close();
                perform([file](Archive& archive) {
                    return tr("Restored. What the archive held before is in %1.").arg(restore(archive, file).c_str());
                });
            });
}

void ArchiveMenu::replaceDamaged() {
    const auto tell = [this](const std::filesystem::path& kept) {
        emit session_.news(
            tr("The archive is now empty. If you have a backup, choose Open, Archive, Restore. The damaged file is %1.")
                .arg(kept.c_str()));
        emit session_.scoresChanged();
    };
    confirm(*parentWidget(),
            tr("Close the study and begin an empty archive? The damaged file is kept. The new archive will not know "
               "who has seen which results, so it could record as blind a reading that is not."),
            tr("Replace"), [this, tell] {
                session_.close();
                session_.archive().setDamagedFileAside(tell);
            });
}

void ArchiveMenu::deleteStudy(StudyId study, const QString& label) {
    confirm(*parentWidget(),
            tr("Delete %1 from the archive, with its signed readings and decisions, corrections and results? Its image "
               "files stay.")
                .arg(label),
            tr("Delete"), [this, study] {
                if (session_.studyId() == study) {
                    session_.close();
                }
                perform([study](Archive& archive) {
                    cathlens::deleteStudy(archive, study);
                    return tr("The study was deleted. Backups still hold it.");
                });
            });
}

void ArchiveMenu::chooseLocation() {
    auto* dialog = new QDialog(parentWidget());
    dialog->setObjectName("location");
    dialog->setWindowTitle(tr("The archive's location"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(520);
    const QString current = session_.archive().place().server;
    auto* server = new QLineEdit(objectionToServer(current) ? "" : current);
    describe(*server, "server", tr("The PostgreSQL database's address"));
    server->setPlaceholderText("postgresql://user@host/database");
    auto* password = new QLineEdit;
    describe(*password, "password", tr("The database's password"));
    password->setEchoMode(QLineEdit::Password);
    QLabel* complaint = newParagraph("warning", {}, "locationComplaint");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    auto* form = newLayout<QFormLayout>(dialog, 2 * largeGap, gap);
    form->addRow(newParagraph(
        "", tr("Several workstations can share a PostgreSQL database. Leave the server empty for this "
               "computer's own archive. To take the studies along, back up first, and restore afterwards.")));
    form->addRow(tr("Server"), server);
    form->addRow(tr("Password"), password);
    form->addRow(
        newParagraph("note", tr("The password is kept only until you quit. To be spared it, put it in ~/.pgpass.")));
    form->addRow(complaint);
    form->addRow(buttons);

    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, dialog, [this, dialog, server, password, complaint] {
        const QString address = server->text().trimmed();
        if (const auto objection = address.isEmpty() ? std::nullopt : objectionToServer(address)) {
            complaint->setText(tr("Not saved: %1.").arg(*objection));
            return;
        }
        session_.useArchive(address, password->text());
        perform([](Archive& /*archive*/) { return tr("The archive is ready."); });
        dialog->accept();
    });
    dialog->open();
}

}  // namespace cathlens
