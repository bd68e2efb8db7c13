#include "session/Session.h"

#include "analysis/Blinding.h"
#include "analysis/KeptFindings.h"
#include "archive/Studies.h"
#include "clinical/ReviewMerging.h"
#include "session/Agenda.h"
#include "session/Demonstration.h"
#include "session/FileFaults.h"
#include "session/PacsBook.h"
#include "session/Reporter.h"

namespace cathlens {
namespace {

constexpr size_t frameCacheBytes = size_t{640} << 20U;

}  // namespace

Session::Session(const SessionSetup& setup)
    : setup_(setup),
      frameDecoder_(setup.decoderProgram, decoding_.get_token()),
      frames_(frameDecoder_, frameCacheBytes),
      preferences_(setup.preferencesFile),
      archive_({setup.archiveFile, preferences_.value(archiveServerKey, QString())}),
      desk_(preferences_, archive_),
      prior_(study_, setup.decoderProgram),
      analyst_(frames_, setup.models, {setup.trialsFolder}),
      agenda_(std::make_unique<Agenda>(*this)),
      pacs_(std::make_unique<PacsBook>(setup.pacsFile)),
      reporter_(std::make_unique<Reporter>(*this)) {
    for (const Job* job : {&opening_, &prior_.opening(), &analyst_.voting(), &analyst_.analysis()}) {
        connect(job, &Job::stepChanged, this, &Session::activityChanged);
        connect(job, &Job::failed, this, &Session::problem);
    }
    connect(&archive_, &ArchiveLink::failed, this, &Session::problem);
    connect(&analyst_, &Analyst::changed, this, &Session::publishFindings);
    connect(&analyst_, &Analyst::settled, this, &Session::keepResults);
    connect(&analyst_, &Analyst::settled, this, &Session::lookAhead);
    connect(&analyst_, &Analyst::analysedAhead, this, &Session::keepForLater);
    connect(&analyst_, &Analyst::deviceKnown, this, &Session::deviceKnown);
    connect(&analyst_, &Analyst::notice, this, &Session::problem);
    connect(&desk_, &Desk::readingsChanged, this, &Session::publishFindings);
    connect(&desk_, &Desk::readingSigned, this, &Session::scoresChanged);
}

Session::~Session() {
    stopDecoding();
}

const RunFindings* Session::findingsOf(size_t run) const {
    return run < findings_.runs.size() ? &findings_.runs[run] : nullptr;
}

std::optional<ProgressStep> Session::activity() const {
    for (const Job* job : {&opening_, &prior_.opening()}) {
        if (job->step()) {
            return job->step();
        }
    }
    return isLoading_ ? ProgressStep{tr("Opening").toStdString()} : analyst_.step();
}

void Session::open(const std::vector<std::filesystem::path>& paths) {
    opening_.start(tr("Opening"), [this, paths](const Job::Context& job) {
        Decoder decoder(setup_.decoderProgram, job.progress.stopToken());
        job.deliver([this, paths, found = findStudies(paths, decoder, job.progress)] {
            if (adopt(found)) {
                emit opened(paths);
            }
        });
    });
}

void Session::reopen(StudyId study) {
    archive_.run([this, study](Archive& archive) {
        return [this, kept = filesOf(archive, study)] {
            opening_.start(tr("Opening"), [this, kept](const Job::Context& job) {
                Decoder decoder(setup_.decoderProgram, job.progress.stopToken());
                job.deliver([this, found = findAgain(kept, decoder, job.progress)] { adopt(found); });
            });
        };
    });
}

void Session::openDemonstration(const std::filesystem::path& folder) {
    CohortRequest request{.folder = folder, .decoderProgram = setup_.decoderProgram, .models = setup_.models};
    request.models.forSimulatedStudies = true;
    opening_.start(tr("Opening"), [this, request](const Job::Context& job) {
        const Cohort cohort = cathlens::openDemonstration(request, job.progress);
        FoundStudies found;
        std::ranges::transform(cohort.studies, std::back_inserter(found.studies), &CohortStudy::study);
        job.deliver([this, cohort, found, results = scoreDemonstration(cohort, request, job.progress)] {
            archive_.run([this, cohort, results](Archive& archive) {
                saveDemonstration(cohort, results, archive);
                return [this] { emit scoresChanged(); };
            });
            adopt(found);
            emit demonstrationOpened();
        });
    });
}

bool Session::adopt(FoundStudies found) {
    if (found.studies.empty()) {
        emit problem(
            tr("No angiogram was found there. Choose a study's folder, its DICOMDIR, a ZIP archive or files.") +
            firstFew(found.skipped));
        return false;
    }
    found_ = std::move(found);
    archive_.run([all = found_](Archive& archive) {
        recordFound(archive, all);
        return nullptr;
    });
    emit studiesChanged();
    showStudy(0);
    if (const QString faults = faultsIn(found_); !faults.isEmpty()) {
        emit problem(faults);
    }
    return true;
}

void Session::joinClips() {
    FoundStudies found = found_;
    cathlens::joinClips(found.studies);
    adopt(std::move(found));
}

void Session::showStudy(size_t index) {
    show(found_.studies.at(index));
    loadFromArchive();
}

void Session::close() {
    found_ = {};
    emit studiesChanged();
    show({});
}

void Session::show(Study study) {
    ++visit_;
    study_ = std::move(study);
    studyId_.reset();
    review_ = latestReview_ = {};
    isLoading_ = !study_.runs.empty();
    findings_ = {};
    analyst_.showStudy(study_);
    emit studyChanged();
    prior_.show({});
    desk_.showStudy(study_);
    emit reviewChanged();
}

void Session::loadFromArchive() {
    const auto proceed = [this](std::optional<StudyId> id, const Review& review, const KeptAnalysis& kept) {
        studyId_ = id;
        isLoading_ = false;
        review_ = latestReview_ = review;
        emit reviewChanged();
        analyst_.begin(review, kept);
    };
    const auto load = [this, proceed, study = study_, visit = visit_](Archive& archive) {
        const StudyId id = enrol(archive, study);
        return forThisStudy(visit, std::bind_front(proceed, id, reviewOf(archive, id), keptAnalysisOf(archive, id)));
    };
    archive_.run(
        load, forThisStudy(visit_, [this, proceed] {
            proceed({}, {}, {});
            emit problem(tr("%1 Then open this study again, or its corrections are not saved.").arg(archive_.advice()));
        }));
}

void Session::cancel() {
    for (Job* job : {&opening_, &prior_.opening(), &analyst_.analysis()}) {
        if (job->step()) {
            job->cancel();
            return;
        }
    }
}

void Session::publishFindings() {
    findings_ = desk_.isRevealed() ? analyst_.findings() : blinded(analyst_.findings());
    if (holdsResult(findings_)) {
        desk_.noteResultShown();
    }
    findings_.treatment = voteGiven(latestOf(desk_.readings()), findings_);
    emit findingsChanged();
}

void Session::keepResults() {
    if (!studyId_ || !areWorthKeeping(analyst_.findings(), study_)) {
        return;
    }
    archive_.run([this, analysed = AnalysedStudy{*studyId_, study_, review_, analyst_.packs(), analyst_.findings()}](
                     Archive& archive) {
        keepFindingsAndScores(archive, analysed);
        return [this] { emit scoresChanged(); };
    });
}

void Session::keepForLater(const AnalysedStudy& analysed) {
    archive_.run([analysed](Archive& archive) {
        keepFindings(archive, analysed);
        return nullptr;
    });
}

void Session::lookAhead() {
    if (!studyId_) {
        analyst_.useIdleTime({}, setup_.decoderProgram);
        return;
    }
    archive_.run([this, current = *studyId_, reader = desk_.reader(), simulated = study_.simulated,
                  visit = visit_](Archive& archive) {
        return forThisStudy(visit, [this, upcoming = upcomingStudies(archive, reader, simulated, current)] {
            analyst_.useIdleTime(upcoming, setup_.decoderProgram);
        });
    });
}

void Session::amendReview(const std::function<void(Review&)>& change) {
    const Review before = latestReview_;
    Review after = before;
    change(after);
    if (isLoading_ || study_.runs.empty() || after == before) {
        emit reviewChanged();
        return;
    }
    latestReview_ = after;
    const auto showSaved = [this, after](const Review& saved) {
        review_ = saved;
        latestReview_ = withChanges(saved, after, latestReview_);
        analyst_.amend(saved);
        emit reviewChanged();
    };
    if (!studyId_) {
        showSaved(after);
        return;
    }
    archive_.run(
        [this, before, after, showSaved, id = *studyId_, visit = visit_](Archive& archive) {
            return forThisStudy(visit, std::bind_front(showSaved, cathlens::amendReview(archive, id, before, after)));
        },
        forThisStudy(visit_, [this, before, after] {
            latestReview_ = withChanges(latestReview_, /*from=*/after, /*to=*/before);
            emit reviewChanged();
        }));
}

void Session::refreshReview() {
    if (!studyId_) {
        return;
    }
    archive_.run([this, id = *studyId_, visit = visit_](Archive& archive) {
        return forThisStudy(visit, [this, saved = reviewOf(archive, id)] {
            if (saved != review_) {
                latestReview_ = withChanges(saved, review_, latestReview_);
                review_ = saved;
                analyst_.amend(saved);
                emit reviewChanged();
            }
        });
    });
}

void Session::useArchive(const QString& server, const QString& password) {
    close();
    preferences_.set(archiveServerKey, server);
    archive_.moveTo({archive_.place().file, server, password});
    emit scoresChanged();
}

ArchiveLink::Reply Session::forThisStudy(int visit, ArchiveLink::Reply reply) {
    return [this, visit, reply = std::move(reply)] {
        if (visit == visit_) {
            reply();
        }
    };
}

}  // namespace cathlens
