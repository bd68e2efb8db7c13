#include "session/PriorStudy.h"

#include "decoding/StudyFinder.h"
#include "errors/InputError.h"
#include "imaging/Pairing.h"

namespace cathlens {
namespace {

Study priorAmong(std::vector<Study> studies, const Study& current) {
    std::erase_if(studies, [&](const Study& study) { return study.identity == current.identity; });
    if (studies.empty()) {
        throw InputError(PriorStudy::tr("No other angiogram was found there.").toStdString());
    }
    const Study& best = *std::ranges::max_element(
        studies, {}, [&](const Study& study) { return std::pair(areOfOnePatient(study, current), study.date); });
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

void PriorStudy::show(Study study) {
    opening_.cancel();
    study_ = std::move(study);
    emit changed();
}

void PriorStudy::open(const std::vector<std::filesystem::path>& paths) {
    opening_.start(tr("Opening"), [this, paths, current = current_](const Job::Context& job) {
        Decoder decoder(decoderProgram_);
        job.deliver(
            [this, prior = priorAmong(findStudies(paths, decoder, job.progress).studies, current)] { show(prior); });
    });
}

}  // namespace cathlens
