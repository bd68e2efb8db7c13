#include "session/PriorStudy.h"

#include "decoding/StudyFinder.h"
#include "errors/InputError.h"
#include "imaging/Pairing.h"
#include "session/FileFaults.h"

namespace cathlens {
namespace {

Study priorAmong(const FoundStudies& found, const Study& current) {
    std::vector<Study> studies = found.studies;
    std::erase_if(studies, [&](const Study& study) { return study.identity == current.identity; });
    if (studies.empty()) {
        throw InputError(
            (PriorStudy::tr("No other angiogram was found there.") + firstFew(found.skipped)).toStdString());
    }
    const Study& best = *std::ranges::max_element(studies, {}, [&](const Study& study) {
        return std::tuple(areOfOnePatient(study, current), study.date <= current.date, study.date);
    });
    if (studies.size() > 1 && !areOfOnePatient(best, current)) {
        throw InputError(PriorStudy::tr("None of the studies there is of this patient. Choose one study's own folder.")
                             .toStdString());
    }
    return best;
}

}  // namespace

PriorStudy::PriorStudy(const Study& current, std::filesystem::path decoderProgram)
    : current_(current), decoderProgram_(std::move(decoderProgram)) {}

bool PriorStudy::mayBeOfAnotherPatient() const {
    return !areOfOnePatient(study_, current_);
}

QString PriorStudy::title() const {
    return !current_.date.empty() && study_.date > current_.date ? tr("LATER STUDY") : tr("PRIOR");
}

void PriorStudy::show(Study study) {
    opening_.cancel();
    study_ = std::move(study);
    emit changed();
}

void PriorStudy::open(const std::vector<std::filesystem::path>& paths) {
    opening_.start(tr("Opening"), [this, paths, current = current_](const Job::Context& job) {
        Decoder decoder(decoderProgram_, job.progress.stopToken());
        const FoundStudies found = findStudies(paths, decoder, job.progress);
        job.deliver([this, prior = priorAmong(found, current), faults = faultsIn(found)] {
            show(prior);
            if (!faults.isEmpty()) {
                emit opening_.failed(faults);
            }
        });
    });
}

}  // namespace cathlens
