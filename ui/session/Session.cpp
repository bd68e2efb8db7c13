#include "session/Session.h"

#include <ranges>

#include "analysis/Eligibility.h"
#include "analysis/Treatment.h"
#include "session/Demonstration.h"
#include "session/FileFaults.h"

namespace cathlens {
namespace {

constexpr size_t frameCacheBytes = size_t{768} << 20U;

template <typename Result>
void addTotal(std::vector<ModelTotal>& totals, ScoringModel model, const Outcome<Result>& outcome) {
    if (const auto* result = std::get_if<Result>(&outcome)) {
        if (const auto total = result->scores.total()) {
            totals.push_back({model, result->source.pack, *total});
        }
    }
}

}  // namespace

Session::Session(const SessionSetup& setup)
    : decoderProgram_(setup.decoderProgram),
      frameDecoder_(setup.decoderProgram),
      frames_(frameDecoder_, frameCacheBytes),
      modelRequest_(setup.models),
      models_(std::make_shared<ModelCache>(setup.models)),
      preferences_(setup.preferencesFile),
      archive_(setup.archiveFile),
      prior_(study_, setup.decoderProgram) {
    for (const Job* job : {&opening_, &prior_.opening(), &voting_, &analysis_}) {
        connect(job, &Job::stepChanged, this, &Session::activityChanged);
        connect(job, &Job::failed, this, &Session::problem);
    }
    connect(&archive_, &ArchiveLink::failed, this, [this](const QString& message) {
        emit problem(tr("%1. Nothing is saved until you put this right and open the study again.").arg(message));
    });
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
    if (reviewLoading_ == Loading::pending) {
        return ProgressStep{tr("Opening").toStdString()};
    }
    return analysis_.step() ? analysis_.step() : voting_.step();
}

void Session::open(const std::vector<std::filesystem::path>& paths) {
    opening_.start(tr("Opening"), [this, paths](const Job::Context& job) {
        Decoder decoder(decoderProgram_);
        job.deliver([this, paths, found = findStudies(paths, decoder, job.progress)] {
            if (adopt(found)) {
                emit opened(paths);
            }
        });
    });
}

void Session::openDemonstration(const std::filesystem::path& folder) {
    CohortRequest request{.folder = folder, .decoderProgram = decoderProgram_, .models = modelRequest_};
    request.models.forSimulatedStudies = true;
    opening_.start(tr("Opening"), [this, request](const Job::Context& job) {
        const Cohort cohort = cathlens::openDemonstration(request, job.progress);
        FoundStudies found;
        std::ranges::transform(cohort.studies, std::back_inserter(found.studies), &CohortStudy::study);
        job.deliver([this, cohort, found, totals = scoreDemonstration(cohort, request, job.progress)] {
            archive_.run([this, cohort, totals](Archive& archive) {
                saveDemonstration(cohort, totals, archive);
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
    emit studiesChanged();
    showStudy(0);
    if (const QString faults = faultsIn(found_); !faults.isEmpty()) {
        emit problem(faults);
    }
    return true;
}

void Session::joinClips() {
    cathlens::joinClips(found_.studies);
    emit studiesChanged();
    showStudy(0);
}

void Session::showStudy(size_t index) {
    ++visit_;
    study_ = found_.studies.at(index);
    review_ = {};
    reviewLoading_ = Loading::pending;
    findings_ = {};
    readings_.clear();
    analyser_ = std::make_shared<std::optional<Analyser>>();
    emit studyChanged();
    prior_.show({});
    emit reviewChanged();
    emit findingsChanged();
    emit readingsChanged();
    analysis_.cancel();
    voting_.cancel();
    loadFromArchive();
}

void Session::loadFromArchive() {
    const auto proceed = [this](Loading loading, const Review& review, const std::vector<Reading>& readings) {
        review_ = review;
        reviewLoading_ = loading;
        readings_ = readings;
        emit reviewChanged();
        emit readingsChanged();
        analyse();
    };
    const auto load = [this, proceed, study = study_, visit = visit_](Archive& archive) {
        return forThisStudy(
            visit, std::bind_front(proceed, Loading::done, archive.reviewOf(study), archive.readingsOf(study)));
    };
    archive_.run(load, forThisStudy(visit_, [proceed] { proceed(Loading::failed, {}, {}); }));
}

void Session::analyse() {
    analysis_.start(tr("Analysing"), [this, models = models_, analyser = analyser_, study = study_,
                                      review = review_](const Job::Context& job) {
        Analyser& ofStudy = *analyser ? **analyser : analyser->emplace(models->modelsFor(study), frames_, study);
        const auto show = [&](const Findings& findings) { job.deliver([this, findings] { showFindings(findings); }); };
        show(ofStudy.analyse(review, job.progress, show));
        job.deliver([this] { saveModelTotals(); });
    });
    // Scores from before a correction must not stay on screen, even if the analysis is then cancelled.
    for (RunFindings& run : findings_.runs) {
        run.scoreHeat.clear();
    }
    showFindings({});
}

void Session::cancel() {
    for (Job* job : {&opening_, &prior_.opening(), &analysis_}) {
        if (job->step()) {
            job->cancel();
            return;
        }
    }
}

void Session::reloadModels() {
    models_ = std::make_shared<ModelCache>(modelRequest_);
    analyser_ = std::make_shared<std::optional<Analyser>>();
    if (!study_.runs.empty() && reviewLoading_ != Loading::pending) {
        analyse();
    }
}

void Session::showFindings(Findings findings) {
    // Runs not reached yet keep what was known of them, so that their thumbnails stay where they are.
    for (size_t run = findings.runs.size(); run < findings_.runs.size(); ++run) {
        findings.runs.push_back(findings_.runs[run]);
    }
    // The analysis voted on the values that it began with, and knows nothing of the readings.
    const bool isNewBallot = findings.ballot != findings_.ballot;
    if (findings.ballot) {
        findings.treatment = isNewBallot ? Pending() : findings_.treatment;
    }
    findings_ = std::move(findings);
    if (isNewBallot) {
        voteAgain();
    }
    emit findingsChanged();
}

void Session::voteAgain() {
    if (!findings_.ballot) {
        voting_.cancel();
        return;
    }
    std::optional<Unavailable> objection;
    for (const Reading& reading : readings_) {
        objection =
            objection ? objection : objectionToVoting(reading.reader.toStdString(), reading.total, reading.vessels);
    }
    voting_.start(tr("Voting"), [this, objection, ballot = findings_.ballot,
                                 clinical = withHeaderValues(review_.clinical, study_)](const Job::Context& job) {
        job.deliver([this, outcome = objection ? Outcome<TreatmentVote>(*objection) : castVotes(*ballot, clinical)] {
            findings_.treatment = outcome;
            emit findingsChanged();
        });
    });
}

void Session::saveModelTotals() {
    std::vector<ModelTotal> totals;
    addTotal(totals, ScoringModel::draft, findings_.draft);
    addTotal(totals, ScoringModel::regressor, findings_.regression);
    saveAnalysis([totals](Archive& archive, const Study& study) { archive.saveModelTotals(study, totals); });
}

void Session::saveAnalysis(std::function<void(Archive&, const Study&)> save) {
    if (reviewLoading_ == Loading::done) {
        archive_.run([this, study = study_, save = std::move(save)](Archive& archive) {
            save(archive, study);
            return [this] { emit scoresChanged(); };
        });
    }
}

void Session::amendReview(const std::function<void(Review&)>& change) {
    Review amended = review_;
    change(amended);
    if (reviewLoading_ != Loading::pending && amended != review_) {
        const bool touchesScores = amended.whatScoresDependOn() != review_.whatScoresDependOn();
        review_ = amended;
        saveAnalysis([amended](Archive& archive, const Study& study) { archive.saveReview(study, amended); });
        touchesScores ? analyse() : voteAgain();
    }
    emit reviewChanged();
}

void Session::saveReading(const QString& reader, Points total, std::optional<int> vessels) {
    archive_.run([this, study = study_, visit = visit_, reader, total, vessels](Archive& archive) {
        archive.addReading(study, reader, total, vessels);
        const auto show = forThisStudy(visit, [this, reader, readings = archive.readingsOf(study)] {
            readings_ = readings;
            voteAgain();
            emit readingsChanged();
            emit readingSaved(reader);
        });
        return [this, show] {
            show();
            emit scoresChanged();
        };
    });
}

ArchiveLink::Reply Session::forThisStudy(int visit, ArchiveLink::Reply reply) {
    return [this, visit, reply = std::move(reply)] {
        if (visit == visit_) {
            reply();
        }
    };
}

}  // namespace cathlens
