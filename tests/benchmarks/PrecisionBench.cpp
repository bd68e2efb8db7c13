// How far each faster precision moves the answers from fp32's, over a folder of studies: the worst, and how many
// studies break the promise. The anatomy pack is tried too. Usage: precision-bench STUDIES [PACK...]

#include <iostream>

#include "analysis/Deviation.h"
#include "analysis/Engine.h"
#include "benchmarks/NetworkTimes.h"
#include "decoding/StudyFinder.h"
#include "imaging/FrameCache.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

/// It takes every step that sorts the runs, and makes the draft.
Deviation ofAnatomy(const Findings& fast, const Findings& exact) {
    auto steps = deviationsOf(fast, exact);
    Deviation deviation = steps["filter"];
    deviation.sameChoices = deviation.sameChoices && steps["selector"].sameChoices;
    const auto* fastDraft = std::get_if<Draft>(&fast.draft);
    if (const auto* draft = std::get_if<Draft>(&exact.draft); draft && fastDraft) {
        const auto sumOf = [](const SideScores& scores) {
            return scores.left.value_or(Points()) + scores.right.value_or(Points());
        };
        deviation.points = std::abs(sumOf(draft->scores).value() - sumOf(fastDraft->scores).value());
    }
    return deviation;
}

void tally(Figures& figures, const std::string& path, const Deviation& deviation) {
    ++figures[path + "_studies"];
    figures[path + "_broken"] += deviation.keepsPromise() ? 0 : 1;
    figures[path + "_failed_trial"] += deviation.passesTrial() ? 0 : 1;
    figures[path + "_other_choices"] += deviation.sameChoices ? 0 : 1;
    figures[path + "_points"] = std::max(figures[path + "_points"], deviation.points);
    double& correlation = figures.try_emplace(path + "_correlation", 1).first->second;
    correlation = std::min(correlation, deviation.heatCorrelation);
}

Figures measure(const std::filesystem::path& folder, ModelRequest request) {
    Decoder decoder(decoderProgram());
    const std::vector<Study> studies = findStudies(std::array{folder}, decoder).studies;
    request.forSimulatedStudies = studies.at(0).simulated;
    const auto chosen = chosenPacks(request);
    const auto analyseAll = [&](const ModelRequest& asked) {
        const Models models = loadModels(asked);
        std::vector<Findings> all;
        for (const Study& study : studies) {
            FrameCache frames(decoder, size_t{1} << 30U);
            all.push_back(Analyser(models, frames, study).analyse({}));
        }
        return all;
    };
    const std::vector<Findings> exact = analyseAll(request);
    Figures figures;
    for (const Precision precision : fasterPrecisions(bestDevice())) {
        request.precisions.clear();
        for (const std::string_view task : tasksWithFasterPaths) {
            request.precisions[task] = precision;
        }
        const std::vector<Findings> fast = analyseAll(request);
        for (size_t study = 0; study < studies.size(); ++study) {
            for (const auto& [task, deviation] : deviationsOf(fast[study], exact[study])) {
                if (chosen.contains(task)) {
                    tally(figures, std::format("{}_{}", task, nameOf(precision)), deviation);
                }
            }
        }
        // None of its layers is taken to int8.
        if (request.packs.empty() && precision != Precision::int8) {
            request.precisions = {{"anatomy", precision}};
            const std::vector<Findings> drafted = analyseAll(request);
            for (size_t study = 0; study < studies.size(); ++study) {
                tally(figures, std::format("anatomy_{}", nameOf(precision)), ofAnatomy(drafted[study], exact[study]));
            }
        }
    }
    return figures;
}

}  // namespace
}  // namespace cathlens::test

int main(int argc, char** argv) try {
    using namespace cathlens::test;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const std::filesystem::path studies = arguments.at(0);
    std::cout << textOf(
        measure(studies, {.libraries = {shippedPacks()}, .packs = {arguments.begin() + 1, arguments.end()}}));
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
