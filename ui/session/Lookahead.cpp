#include "session/Lookahead.h"

#include "analysis/KeptFindings.h"
#include "archive/Catalogue.h"
#include "archive/Results.h"
#include "imaging/FrameCache.h"

namespace cathlens {
namespace {

constexpr size_t studiesAhead = 3;

}  // namespace

std::vector<UpcomingStudy> upcomingStudies(Archive& archive, const Reader& reader, bool simulated, StudyId current) {
    std::vector<UpcomingStudy> upcoming;
    std::set visited{current};
    for (auto next = nextUnread(archive, reader, simulated, current);
         next && visited.size() <= studiesAhead && visited.insert(*next).second;
         next = nextUnread(archive, reader, simulated, next)) {
        try {
            upcoming.push_back(
                {*next, filesOf(archive, *next), reviewOf(archive, *next), keptAnalysisOf(archive, *next).inputs});
        } catch (const ArchiveError&) {  // NOLINT(bugprone-empty-catch): it is reported when that study is opened.
        }
    }
    return upcoming;
}

std::optional<AnalysedStudy> analyseAhead(const UpcomingStudy& upcoming, Engine& engine,
                                          const std::filesystem::path& decoderProgram, const Progress& progress) try {
    Decoder decoder(decoderProgram, progress.stopToken());
    const Study study = findAgain(upcoming.files, decoder, progress).studies.front();
    const PackDigests packs = engine.packsFor(study);
    if (inputsOf(study, upcoming.review, packs) == upcoming.keptInputs) {
        return std::nullopt;
    }
    FrameCache frames(decoder, Engine::bytesOfFramesToKeep);
    Engine::Case subject(study, frames);
    const Findings findings = engine.analyse(subject, upcoming.review, progress);
    engine.holdTrials(subject, upcoming.review, findings, progress);
    if (!areWorthKeeping(findings, study)) {
        return std::nullopt;
    }
    return AnalysedStudy{upcoming.id, study, upcoming.review, packs, findings};
} catch (const InputError&) {
    return std::nullopt;
}

}  // namespace cathlens
