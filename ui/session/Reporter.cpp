#include "session/Reporter.h"

#include <QTemporaryDir>

#include "archive/Sightings.h"
#include "errors/InputError.h"
#include "exchange/Anonymising.h"
#include "files/Files.h"
#include "imaging/Labels.h"
#include "meeting/DecisionTable.h"
#include "reports/CaseReport.h"
#include "reports/DicomReport.h"
#include "reports/Minutes.h"
#include "session/Session.h"

namespace cathlens {

Reporter::Reporter(Session& session) : session_(session) {
    connect(&job_, &Job::failed, &session_, &Session::problem);
}

void Reporter::withOpenCase(const std::function<void(const Dossier&)>& use) {
    const auto id = session_.studyId();
    if (!id || session_.activity()) {
        emit session_.problem(tr("A report needs an open study whose analysis has finished."));
        return;
    }
    if (!session_.desk().isRevealed()) {
        emit session_.problem(tr("A report shows results and other readings. Sign yours first, or leave blind mode."));
        return;
    }
    const Study& study = session_.study();
    const Dossier shown{{.id = *id}, study, isPartial(study, session_.found()), session_.findings(), session_.packs()};
    session_.archive().run([use, shown](Archive& archive) {
        Dossier dossier = shown;
        dossier.record = recordOf(archive, shown.record.id);
        return std::bind_front(use, dossier);
    });
}

bool Reporter::isReadyFor(const AgendaCase& subject) {
    if (subject.isPending()) {
        emit session_.problem(tr("The report has to wait until the case has been analysed."));
    }
    return !subject.isPending();
}

void Reporter::start(const std::vector<Dossier>& dossiers, const std::function<QString(const Job::Context&)>& work) {
    if (job_.step()) {
        emit session_.problem(tr("Another report is under way. Wait for it, or cancel it."));
        return;
    }
    for (const Dossier& dossier : dossiers) {
        session_.desk().witness().note(dossier.study, session_.desk().reader());
    }
    job_.start(tr("Writing the report"), [this, work](const Job::Context& job) {
        job.deliver([this, outcome = work(job)] { emit session_.news(outcome); });
    });
}

void Reporter::savePdf(const Dossier& dossier, const std::filesystem::path& file) {
    start({dossier}, [dossier, file, &frames = session_.frames()](const Job::Context& /*job*/) {
        writeFile(file, caseReportOf(dossier, platesOf(dossier, frames)));
        return tr("The report is in %1.").arg(file.c_str());
    });
}

void Reporter::saveDicom(const Dossier& dossier, const std::filesystem::path& folder) {
    start({dossier},
          [dossier, folder, &frames = session_.frames(), courier = session_.courier()](const Job::Context& job) {
              requireEmptyFolder(folder);
              writeDicomReport(dossier, platesOf(dossier, frames), courier, folder, job.progress);
              return tr("The report's DICOM files are in %1.").arg(folder.c_str());
          });
}

void Reporter::send(const std::vector<Dossier>& dossiers, const PacsNode& node) {
    const auto sendOne = [node, &frames = session_.frames(), courier = session_.courier()](const Dossier& dossier,
                                                                                           const Progress& progress) {
        const QTemporaryDir folder;
        if (!folder.isValid()) {
            throw InputError(folder.errorString().toStdString());
        }
        courier.run(StoreErrand{node, writeDicomReport(dossier, platesOf(dossier, frames), courier,
                                                       folder.path().toStdString(), progress)},
                    progress);
    };
    start(dossiers, [this, dossiers, sendOne, pacs = QString::fromStdString(node.name)](const Job::Context& job) {
        QStringList failures;
        for (const Dossier& dossier : dossiers) {
            try {
                sendOne(dossier, job.progress);
                job.deliver([this, decisions = dossier.record.decisions] { noteSent(decisions); });
            } catch (const InputError& error) {
                failures << tr("Not sent for %1: %2").arg(ownerLabel(dossier.study).c_str(), error.what());
            }
        }
        QString tally =
            tr("Reports sent to %1: %2 of %3.")
                .arg(pacs, QString::number(std::ssize(dossiers) - failures.size()), QString::number(dossiers.size()));
        if (!failures.isEmpty()) {
            throw InputError((QStringList{tally} + failures.mid(0, 3)).join('\n').toStdString());
        }
        return tally;
    });
}

void Reporter::noteSent(const std::vector<SignedDecision>& decisions) {
    session_.archive().run([this, decisions](Archive& archive) {
        for (const SignedDecision& sent : decisions) {
            cathlens::noteSent(archive, sent.meeting.id, sent.study, sent.version);
        }
        return [this] { emit session_.scoresChanged(); };
    });
}

void Reporter::saveMinutes(const Meeting& meeting, const std::vector<Dossier>& dossiers,
                           const std::filesystem::path& file) {
    start(dossiers, [meeting, dossiers, file](const Job::Context& /*job*/) {
        writeFile(file, minutesOf(meeting, dossiers));
        return tr("The minutes are in %1.").arg(file.c_str());
    });
}

void Reporter::saveDecisions(bool simulated, const std::filesystem::path& file) {
    const Reader reader = session_.desk().reader();
    session_.archive().run([this, simulated, file, reader](Archive& archive) -> ArchiveLink::Reply {
        try {
            const std::string table = decisionTableOf(archive, simulated);
            noteSeen(archive, decidedStudies(archive, simulated), reader);
            writeFile(file, table);
        } catch (const std::exception& error) {
            return [this, failure = QString(error.what())] { emit session_.problem(failure); };
        }
        return [this, file] {
            emit session_.news(
                tr("The decisions of all meetings are in %1. It holds patients' IDs.").arg(file.c_str()));
        };
    });
}

}  // namespace cathlens
