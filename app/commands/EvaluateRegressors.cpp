#include "Locations.h"
#include "commands/Cohorts.h"
#include "commands/Evaluate.h"
#include "commands/EvaluationTables.h"
#include "evaluation/Evaluation.h"
#include "files/Files.h"
#include "packs/SeenStudies.h"
#include "plots/AgreementCharts.h"
#include "plots/ChartFile.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// Those of patients that no pack has seen, so that all are tested alike.
std::vector<size_t> testStudies(const Cohort& cohort, std::span<const Pack> packs, bool onlyMarked) {
    std::set<std::string> seenPatients;
    for (const Pack& pack : packs) {
        seenPatients.merge(SeenStudies(pack.folder).patientsAmong(cohort.studies));
    }
    std::vector<size_t> studies;
    for (size_t index = 0; index < cohort.studies.size(); ++index) {
        const CohortStudy& entry = cohort.studies[index];
        if (entry.showsBothSides() && !seenPatients.contains(entry.patient) && (entry.markedForTest || !onlyMarked)) {
            studies.push_back(index);
        }
    }
    if (studies.empty()) {
        throw InputError(cohort.table, std::format("has no {}study that shows both arteries and that no pack has seen",
                                                   onlyMarked ? "marked " : ""));
    }
    return studies;
}

void writeCharts(std::span<const Method> packs, const std::string& qualifier, const fs::path& folder) {
    std::vector<Violin> violins;
    for (const Method& method : packs) {
        const auto& pairs = violins.emplace_back(method.name, method.pairs()).pairs;
        const std::string title = method.name + qualifier;
        writeSvgChart(folder / std::format("scatter-{}.svg", violins.size()),
                      zonedScatterChart(pairs, "Predicted score"), title);
        writeSvgChart(folder / std::format("bland-altman-{}.svg", violins.size()),
                      blandAltmanChart(pairs, reportOn(pairs)), title);
    }
    for (const auto& [reader, pairs] : readerPairs(packs.front())) {
        violins.push_back({reader, pairs});
    }
    writeSvgChart(folder / "violins.svg", violinChart(violins), "Errors" + qualifier);
}

}  // namespace

Json evaluateRegressors(const EvaluateOptions& options, std::span<const Pack> packs, Device device) {
    const Cohort cohort =
        openCohort(options.cohort, architectureOf<RegressorArchitecture>(packs.front()), options.out, device);
    const std::vector<size_t> studies = testStudies(cohort, packs, options.onlyMarked);
    requireFitFor(cohort.studies.front().study, packs);

    std::vector<Method> methods;
    methods.reserve(packs.size() + 1);
    for (const Pack& pack : packs) {
        methods.push_back({pack.manifest.name, predictStudies(loadRegressor(pack, device), cohort, studies,
                                                              decoderProgram(), terminalProgress())});
    }
    const auto withMean =
        std::ranges::find_if(packs, [](const Pack& pack) { return pack.manifest.trainingMean.has_value(); });
    if (const auto mean = withMean == packs.end() ? std::nullopt : withMean->manifest.trainingMean) {
        methods.push_back(meanBaseline(methods.front(), *mean));
    }
    if (options.out) {
        writeFile(*options.out / "predictions.csv", predictionsCsv(methods));
        writeCharts(std::span(methods).first(packs.size()), cohort.isSimulated() ? ", on simulated studies" : "",
                    *options.out);
    }
    return evaluationOf(methods);
}

}  // namespace cathlens
