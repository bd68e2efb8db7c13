#include "session/Analyst.h"

#include "analysis/KeptFindings.h"
#include "analysis/Treatment.h"
#include "meeting/Dossier.h"

namespace cathlens {

struct Analyst::Workshop {
    std::optional<Engine> engine;
    std::shared_ptr<const Study> study;
    std::optional<Engine::Case> subject;
    /// What the subject's last analysis was of, and gave, until the faster precisions have been tried against it.
    std::optional<std::pair<Review, Findings>> untried;
};

Analyst::Analyst(FrameSource& frames, ModelRequest request, SpeedPolicy speed)
    : frames_(frames),
      request_(std::move(request)),
      speed_(std::move(speed)),
      workshop_(std::make_shared<Workshop>()) {}

Engine& Analyst::engineOf(Workshop& workshop) {
    // Signals from this thread are queued.
    if (!workshop.engine) {
        workshop.engine.emplace(request_, speed_, [this, &workshop](const std::string& message) {
            emit notice(QString::fromStdString(message));
            if (workshop.engine) {
                emit deviceKnown(workshop.engine->device());
            }
        });
        emit deviceKnown(workshop.engine->device());
    }
    return *workshop.engine;
}

void Analyst::showStudy(const Study& study) {
    study_ = std::make_shared<const Study>(study);
    review_.reset();
    findings_ = {};
    isAnalysed_ = isVoting_ = false;
    analysis_.cancel();
    voting_.cancel();
}

void Analyst::begin(const Review& review, KeptAnalysis kept) {
    review_ = review;
    kept_ = std::make_shared<const KeptAnalysis>(std::move(kept));
    analyse();
}

void Analyst::amend(const Review& review) {
    const auto before = std::exchange(review_, review);
    if (before == review) {
        return;
    }
    if (!before || before->whatScoresDependOn() != review.whatScoresDependOn()) {
        analyse();
    } else if (findings_.ballot) {
        voteAgain();
    } else if (std::holds_alternative<TreatmentVote>(findings_.treatment)) {
        // Kept findings have no ballot. The scores still hold, so they stay while it is made.
        findings_.treatment = Pending();
        start(/*showsProgress=*/false);
        emit changed();
    } else {
        settleIfDone();
    }
}

void Analyst::analyse() {
    if (review_) {
        start(/*showsProgress=*/true);
        // Scores from before a correction must not stay on screen, even if the analysis is then cancelled.
        for (RunFindings& run : findings_.runs) {
            run.scoreHeat.clear();
        }
        take({}, {});
    }
}

void Analyst::reloadModels() {
    workshop_ = std::make_shared<Workshop>();
    analyse();
}

void Analyst::start(bool showsProgress) {
    isAnalysed_ = hasUsedIdleTime_ = false;
    analysis_.start(tr("Analysing"), [this, showsProgress, workshop = workshop_, study = study_, kept = kept_,
                                      review = review_.value_or(Review())](const Job::Context& job) {
        const auto show = [&](const Findings& findings) {
            job.deliver([this, findings, review] { take(findings, review); });
        };
        Engine& engine = engineOf(*workshop);
        if (std::exchange(workshop->study, study) != study) {
            workshop->subject.emplace(*study, frames_);
        }
        workshop->untried.reset();
        const PackDigests packs = engine.packsFor(*study);
        auto found = findingsIn(*kept, inputsOf(*study, review, packs));
        if (!found) {
            found = engine.analyse(*workshop->subject, review, job.progress,
                                   showsProgress ? Analyser::Listener(show) : nullptr);
            workshop->untried.emplace(review, *found);
        }
        show(*found);
        job.deliver([this, packs] {
            packs_ = packs;
            isAnalysed_ = true;
            settleIfDone();
        });
    });
}

void Analyst::useIdleTime(std::vector<UpcomingStudy> upcoming, std::filesystem::path decoderProgram) {
    if (!isAnalysed_ || std::exchange(hasUsedIdleTime_, true)) {
        return;
    }
    analysis_.startQuietly([this, workshop = workshop_, upcoming = std::move(upcoming),
                            decoderProgram = std::move(decoderProgram)](const Job::Context& job) {
        Engine& engine = engineOf(*workshop);
        if (const auto untried = std::exchange(workshop->untried, std::nullopt); untried && workshop->subject) {
            engine.holdTrials(*workshop->subject, untried->first, untried->second, job.progress);
        }
        for (const UpcomingStudy& next : upcoming) {
            if (const auto analysed = analyseAhead(next, engine, decoderProgram, job.progress)) {
                job.deliver([this, analysed = *analysed] { emit analysedAhead(analysed); });
            }
        }
    });
}

void Analyst::take(Findings findings, const Review& basis) {
    // Runs not reached yet keep what was known of them, so that their thumbnails stay where they are.
    for (size_t run = findings.runs.size(); run < findings_.runs.size(); ++run) {
        findings.runs.push_back(findings_.runs[run]);
    }
    const bool isNewBallot = findings.ballot != findings_.ballot;
    const bool isOutdated = std::holds_alternative<TreatmentVote>(findings.treatment) && review_ != basis;
    if (findings.ballot && !isNewBallot) {
        findings.treatment = findings_.treatment;
    } else {
        voting_.cancel();
        isVoting_ = false;
    }
    findings_ = std::move(findings);
    // A clinical value changed while the analysis was under way.
    if (isOutdated && (isNewBallot || !findings_.ballot)) {
        findings_.treatment = Pending();
        findings_.ballot ? voteAgain() : start(/*showsProgress=*/false);
    }
    emit changed();
}

void Analyst::voteAgain() {
    isVoting_ = true;
    const ClinicalValues clinical = withHeaderValues(review_.value_or(Review()).clinical, *study_);
    voting_.start(tr("Voting"), [this, clinical, ballot = findings_.ballot](const Job::Context& job) {
        job.deliver([this, vote = castVotes(*ballot, clinical)] {
            findings_.treatment = vote;
            isVoting_ = false;
            emit changed();
            settleIfDone();
        });
    });
}

void Analyst::settleIfDone() {
    if (isAnalysed_ && !isVoting_) {
        emit settled();
    }
}

}  // namespace cathlens
