// CathLens's side of the comparison with its peers. COHORT is a simulated one, whose true sides a reader has entered,
// since seeded weights cannot tell them. Usage: study-bench MODE PRECISION COHORT STUDY PACK...
//   networks   for each run number on standard input, the seconds in each network with nothing skipped
//   study      for each line on standard input, the whole analysis from the files. The line "try" also holds the
//              trials that are due, and "check" compares the answers with those of fp32.

#include <iostream>

#include "analysis/Deviation.h"
#include "analysis/Engine.h"
#include "analysis/Planes.h"
#include "benchmarks/NetworkTimes.h"
#include "cohorts/RunTable.h"
#include "decoding/StudyFinder.h"
#include "imaging/FrameCache.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

namespace fs = std::filesystem;

struct Task {
    std::optional<Precision> precision;
    fs::path cohort;
    fs::path study;
    ModelRequest request;
};

std::optional<Precision> precisionNamed(std::string_view name) {
    for (const Precision precision : {Precision::fp32, Precision::fp16, Precision::bf16, Precision::int8}) {
        if (nameOf(precision) == name) {
            return precision;
        }
    }
    return std::nullopt;
}

void serveNetworkTimes(Task task) {
    for (const std::string_view each : tasksWithFasterPaths) {
        task.request.precisions[each] = present(task.precision);
    }
    const Models models = loadModels(task.request);
    const PaperNetworks networks{
        std::get<1>(present(models.selector)).model.classifier, std::get<1>(present(models.filter)).model.classifier,
        std::get<1>(models.treatment).model.classifier, std::get<1>(models.regressor).model.left};
    Decoder decoder(decoderProgram());
    const Study study = findStudies(std::array{task.study}, decoder).studies.at(0);
    for (size_t number = 0; std::cin >> number;) {
        Clip run;
        const double decoding = secondsFor([&] {
            for (int frame = 0; frame < study.runs.at(number).frameCount; ++frame) {
                run.push_back(planeOf(analysisPicture(decoder, study.runs[number], frame)));
            }
        });
        Figures seconds = networks.time(run);
        seconds["decode"] = decoding;
        std::cout << textOf(seconds) << std::flush;
    }
}

/// Adds the seconds until each kind of result.
Findings analyse(const Task& task, Engine& engine, Figures& figures, bool holdsTrials) {
    const auto start = std::chrono::steady_clock::now();
    const auto mark = [&](const char* name, bool reached) {
        if (reached) {
            figures.try_emplace(name, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        }
    };
    Decoder decoder(decoderProgram());
    const Study study = findStudies(std::array{task.study}, decoder).studies.at(0);
    mark("until_listed", true);
    const RunTable sides(task.cohort / "runs.csv", task.cohort);
    Review review;
    for (const Run& run : study.runs) {
        review.runs[run.id].side = sides.find(run.file)->side;
    }
    FrameCache frames(decoder, Engine::bytesOfFramesToKeep);
    Engine::Case subject(study, frames);
    Findings findings = engine.analyse(subject, review, {}, [&](const Findings& partial) {
        mark("first_result", !partial.runs.empty());
        mark("until_sides", partial.runs.size() == study.runs.size());
        mark("until_draft", std::holds_alternative<Draft>(partial.draft));
        mark("until_vote", std::holds_alternative<TreatmentVote>(partial.treatment));
    });
    mark("seconds", true);
    if (holdsTrials) {
        engine.holdTrials(subject, review, findings);
    }
    return findings;
}

void serveStudyTimes(const Task& task) {
    Engine engine(task.request, {task.cohort / "trials", task.precision},
                  [](const std::string& notice) { std::cerr << notice << '\n'; });
    for (std::string line; std::getline(std::cin, line);) {
        Figures figures;
        const Findings findings = analyse(task, engine, figures, line == "try");
        figures["score"] = present(std::get<Regression>(findings.regression).scores.total()).value();
        if (line == "check") {
            Engine exact(task.request, {});
            Figures unused;
            const auto deviations = deviationsOf(findings, analyse(task, exact, unused, false));
            bool same = deviations.size() == tasksWithFasterPaths.size();
            for (const auto& [name, deviation] : deviations) {
                same = same && deviation.keepsPromise();
                figures[std::format("{}_heat_correlation", name)] = deviation.heatCorrelation;
                figures["points_moved"] += deviation.points;
            }
            figures["same_answers"] = same ? 1 : 0;
        }
        for (const auto& [name, pack] : chosenPacks(task.request)) {
            const Precision used =
                task.precision.value_or(TrialRecord(task.cohort / "trials", pack, engine.device(), true).earned());
            if (name != "anatomy") {
                figures[std::format("{}_bits", name)] = std::array{32, 16, 16, 8}.at(static_cast<size_t>(used));
            }
        }
        std::cout << textOf(figures) << std::flush;
    }
}

}  // namespace
}  // namespace cathlens::test

int main(int argc, char** argv) try {
    using namespace cathlens::test;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const Task task{precisionNamed(arguments.at(1)),
                    fs::absolute(arguments.at(2)),
                    arguments.at(3),
                    {.libraries = {shippedPacks()}, .packs = {arguments.begin() + 4, arguments.end()}}};
    arguments[0] == "networks" ? serveNetworkTimes(task) : serveStudyTimes(task);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
