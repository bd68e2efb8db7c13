#include "session/Preparer.h"

#include "analysis/Engine.h"
#include "analysis/KeptFindings.h"
#include "analysis/Treatment.h"
#include "imaging/Labels.h"
#include "session/KeptStudies.h"
#include "session/Session.h"

namespace cathlens {

Preparer::Preparer(Session& session, std::vector<AgendaCase>& cases) : session_(session), cases_(cases) {
    for (const Job* job : {&opening_, &analysis_}) {
        connect(job, &Job::stepChanged, this, &Preparer::advance, Qt::QueuedConnection);
    }
}

void Preparer::review(const PackDigests& packs) {
    if (std::exchange(packs_, packs) != packs) {
        engine_ = nullptr;
    }
    for (AgendaCase& subject : cases_) {
        dropOutdated(subject);
    }
    advance();
}

void Preparer::dropOutdated(AgendaCase& subject) const {
    Dossier& dossier = subject.dossier;
    if (dossier.study.runs.empty()) {
        return;
    }
    const Review& review = dossier.record.review;
    if (const std::string inputs = inputsOf(dossier.study, review, packs_);
        std::exchange(subject.inputs, inputs) == inputs) {
        return;
    }
    subject.stage = Stage::opened;
    if (!subject.scoredFrom || subject.scoredFrom->whatScoresDependOn() != review.whatScoresDependOn() ||
        dossier.packs != packs_) {
        subject.scoredFrom.reset();
        dossier.findings = {};
    } else if (std::holds_alternative<TreatmentVote>(dossier.findings.treatment)) {
        dossier.findings.treatment = Pending();
    }
}

void Preparer::hurry(size_t index) {
    first_ = index;
}

void Preparer::pause() {
    isPaused_ = true;
    analysis_.cancel();
    emit progressed();
}

void Preparer::resume() {
    isPaused_ = false;
    for (AgendaCase& subject : cases_) {
        if (subject.stage == Stage::failed || subject.dossier.isPartial) {
            subject = {subject.item, subject.files, {subject.dossier.record, subject.dossier.study}};
            subject.dossier.study.runs.clear();
        }
    }
    advance();
    emit progressed();
}

AgendaCase* Preparer::nextAt(Stage stage) const {
    for (size_t offset = 0; offset < cases_.size(); ++offset) {
        if (AgendaCase& subject = cases_[(first_ + offset) % cases_.size()]; subject.stage == stage) {
            return &subject;
        }
    }
    return nullptr;
}

AgendaCase* Preparer::find(StudyId id, Stage stage, const std::string& inputs) const {
    const auto found = std::ranges::find(cases_, id, &AgendaCase::id);
    return found != cases_.end() && found->stage == stage && found->inputs == inputs ? &*found : nullptr;
}

void Preparer::advance() {
    if (const AgendaCase* unopened = nextAt(Stage::unopened); unopened && !opening_.step()) {
        open(*unopened);
    }
    while (AgendaCase* opened = nextAt(Stage::opened)) {
        lookUp(*opened);
    }
    if (const AgendaCase* unanalysed = nextAt(Stage::unanalysed); unanalysed && !analysis_.step() && !isPaused_) {
        analyse(*unanalysed);
    }
    if (isPaused_ || std::ranges::none_of(cases_, &AgendaCase::isPending)) {
        engine_ = nullptr;
    }
}

void Preparer::attempt(const AgendaCase& subject, const Job::Context& job, const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        job.deliver(
            [this, id = subject.id(), stage = subject.stage, inputs = subject.inputs, failure = QString(error.what())] {
                if (AgendaCase* failed = find(id, stage, inputs)) {
                    failed->stage = Stage::failed;
                    failed->failure = failure;
                    emit progressed();
                }
            });
    }
}

void Preparer::open(const AgendaCase& subject) {
    opening_.start({}, [this, subject, program = session_.setup().decoderProgram](const Job::Context& job) {
        attempt(subject, job, [&] {
            Decoder decoder(program, job.progress.stopToken());
            job.deliver([this, id = subject.id(), files = subject.files,
                         found = findAgain(subject.files, decoder, job.progress)] {
                if (AgendaCase* opened = find(id, Stage::unopened, {}); opened && opened->files == files) {
                    opened->dossier.study = found.studies.front();
                    opened->dossier.isPartial = isPartial(found.studies.front(), found);
                    dropOutdated(*opened);
                    emit progressed();
                }
            });
        });
    });
}

void Preparer::lookUp(AgendaCase& subject) {
    subject.stage = Stage::lookingUp;
    const auto proceed = [this, id = subject.id(), inputs = subject.inputs](const std::optional<Findings>& findings) {
        if (AgendaCase* waiting = find(id, Stage::lookingUp, inputs)) {
            waiting->stage = Stage::unanalysed;
            if (findings) {
                take(*waiting, *findings);
            }
            advance();
        }
    };
    session_.archive().run(
        [proceed, id = subject.id(), inputs = subject.inputs](Archive& archive) {
            return std::bind_front(proceed, findingsIn(keptAnalysisOf(archive, id), inputs));
        },
        std::bind_front(proceed, std::nullopt));
}

void Preparer::analyse(const AgendaCase& subject) {
    engine_ = engine_ ? engine_ : std::make_shared<std::unique_ptr<Engine>>();
    const auto findingsOf = [engine = engine_, setup = session_.setup()](const AgendaCase& waiting,
                                                                         const Progress& progress) {
        const Dossier& dossier = waiting.dossier;
        Findings findings = dossier.findings;
        if (findings.ballot) {
            findings.treatment = castVotes(*findings.ballot, cardOf(dossier).clinical);
        }
        if (findings.isComplete()) {
            return findings;  // Only clinical values have changed.
        }
        *engine =
            *engine ? std::move(*engine) : std::make_unique<Engine>(setup.models, SpeedPolicy{setup.trialsFolder});
        Decoder decoder(setup.decoderProgram, progress.stopToken());
        FrameCache frames(decoder, Engine::bytesOfFramesToKeep);
        Engine::Case study(dossier.study, frames);
        return (*engine)->analyse(study, dossier.record.review, progress);
    };
    analysis_.start(tr("Analysing"), [this, subject, findingsOf](const Job::Context& job) {
        attempt(subject, job, [&] {
            job.deliver(
                [this, id = subject.id(), inputs = subject.inputs, findings = findingsOf(subject, job.progress)] {
                    AgendaCase* waiting = find(id, Stage::unanalysed, inputs);
                    if (!waiting) {
                        return;
                    }
                    if (const Dossier& dossier = waiting->dossier; areWorthKeeping(findings, dossier.study)) {
                        session_.keepForLater({id, dossier.study, dossier.record.review, packs_, findings});
                    }
                    take(*waiting, findings);
                });
        });
    });
}

void Preparer::take(AgendaCase& subject, const Findings& findings) {
    subject.dossier.findings = findings;
    subject.dossier.packs = packs_;
    subject.scoredFrom = subject.dossier.record.review;
    subject.stage = Stage::ready;
    emit progressed();
}

}  // namespace cathlens
