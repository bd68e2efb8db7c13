#include "cohorts/CohortReader.h"

#include <deque>
#include <ranges>

#include "analysis/Regression.h"
#include "cohorts/CardioSyntax.h"
#include "cohorts/CohortFrames.h"
#include "cohorts/DicomCohort.h"
#include "errors/InputError.h"
#include "jobs/Parallel.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// The reason why not.
std::optional<std::string> readClips(const CohortStudy& study, const RegressorArchitecture& architecture,
                                     FrameSource& frames) {
    for (const Side side : {Side::left, Side::right}) {
        for (const Run& run : study.of(side).runs) {
            try {
                const std::vector<int> clip = clipFrames(run, architecture);
                for (const int frame : std::set(clip.begin(), clip.end())) {
                    frames.frame(run, frame);
                }
            } catch (const InputError& error) {
                return std::format("{}: {}: {}", study.row, run.file.filename().string(), error.what());
            }
        }
    }
    return std::nullopt;
}

void checkClips(Cohort& cohort, const RegressorArchitecture& architecture, const fs::path& decoderProgram,
                const Progress& progress) {
    std::deque<CohortFrames> readers;
    while (std::ssize(readers) < coreCount()) {
        readers.emplace_back(decoderProgram);
    }
    std::vector<std::optional<std::string>> faults(cohort.studies.size());
    inParallel(faults.size(), coreCount(), [&](size_t index, size_t thread) {
        if (thread == 0) {
            progress.report({"Checking frames", static_cast<int>(index), static_cast<int>(faults.size())});
        }
        faults[index] = readClips(cohort.studies[index], architecture, readers[thread]);
    });
    std::vector<CohortStudy> sound;
    for (size_t index = 0; index < faults.size(); ++index) {
        if (const auto& fault = faults[index]) {
            cohort.faults.push_back(*fault);
        } else {
            sound.push_back(std::move(cohort.studies[index]));
        }
    }
    cohort.studies = std::move(sound);
}

void refuseFaults(const Cohort& cohort) {
    constexpr size_t mostListed = 200;
    if (cohort.faults.empty()) {
        return;
    }
    std::string message = std::format("{} {} at fault. Correct them, or pass --skip-faults.", cohort.faults.size(),
                                      cohort.faults.size() == 1 ? "row is" : "rows are");
    for (const std::string& fault : cohort.faults | std::views::take(mostListed)) {
        message += "\n  " + fault;
    }
    throw InputError(cohort.table, cohort.faults.size() > mostListed ? message + "\n  ..." : message);
}

}  // namespace

Cohort readCohort(const CohortRequest& request, const RegressorArchitecture& architecture, const Progress& progress) {
    if (!fs::is_directory(request.folder)) {
        throw InputError(request.folder, "is not a folder");
    }
    const fs::path folder = fs::canonical(request.folder);
    const bool isCardioSyntax = !request.labels && fs::exists(folder / "all.json");
    Cohort cohort = isCardioSyntax ? readCardioSyntax(folder, progress) : readDicomCohort(folder, request, progress);
    cohort.folder = folder;
    checkClips(cohort, architecture, request.decoderProgram, progress);
    if (!request.skipFaults) {
        refuseFaults(cohort);
    }
    if (!std::ranges::all_of(cohort.studies,
                             [&](const CohortStudy& each) { return each.study.simulated == cohort.isSimulated(); })) {
        throw InputError(cohort.table, "lists both simulated and real studies; keep them in separate cohorts");
    }
    if (const auto oneSided = std::ranges::count_if(cohort.studies, std::not_fn(&CohortStudy::showsBothSides))) {
        cohort.notes.push_back(
            std::format("Studies that lack a run of one artery, and so get no total: {}.", oneSided));
    }
    return cohort;
}

}  // namespace cathlens
