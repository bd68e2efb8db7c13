#include "Locations.h"
#include "analysis/Eligibility.h"
#include "commands/Cohorts.h"
#include "commands/EvaluationTables.h"
#include "errors/InputError.h"
#include "evaluation/Evaluation.h"
#include "files/Files.h"
#include "packs/SeenStudies.h"
#include "packs/Shelf.h"
#include "plots/AgreementCharts.h"
#include "plots/ChartFile.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// Those of patients that no pack has seen, so that all are tested alike.
std::vector<size_t> testStudies(const Cohort& cohort, std::span<const Pack> packs, bool onlyMarked) {
    std::set<std::string> seenPatients;
    for (const Pack& pack : packs) {
        const SeenStudies seen(pack.folder);
        if (!seen.isKnown()) {
            printNotice(
                std::format("The pack \"{}\" does not list its training studies; some of these may be among them.",
                            pack.manifest.name));
        }
        for (const CohortStudy& entry : cohort.studies) {
            const auto wasSeen = std::bind_front(&SeenStudies::contains, &seen);
            if (wasSeen(entry.study.identity.uid) || std::ranges::any_of(entry.uidsOfPatient, wasSeen)) {
                seenPatients.insert(entry.patient);
            }
        }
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
        writeSvgChart(folder / std::format("scatter-{}.svg", violins.size()), zonedScatterChart(pairs), title);
        writeSvgChart(folder / std::format("bland-altman-{}.svg", violins.size()), blandAltmanChart(pairs), title);
    }
    for (const auto& [reader, pairs] : readerPairs(packs.front())) {
        violins.push_back({reader, pairs});
    }
    writeSvgChart(folder / "violins.svg", violinChart(violins), "Errors" + qualifier);
}

}  // namespace

void runCommand(const EvaluateOptions& options) {
    std::vector<Pack> packs;
    for (const std::string& name : options.models.packs) {
        packs.push_back(findPack(name, packLibraries()));
        regressorArchitectureOf(packs.back());
    }
    if (options.out) {
        fs::create_directories(*options.out);
    }
    const Device device = options.models.device.value_or(bestDevice());
    const Cohort cohort = openCohort(options.cohort, regressorArchitectureOf(packs.front()), options.out, device);
    const std::vector<size_t> studies = testStudies(cohort, packs, options.onlyMarked);
    for (const Pack& pack : packs) {
        if (const auto objection = objectionTo(pack.manifest, cohort.studies.front().study)) {
            throw InputError(objection->reason);
        }
    }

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
    const Json evaluation = evaluationOf(methods);
    if (options.out) {
        writeFile(*options.out / "evaluation.json", textOf(evaluation));
        writeFile(*options.out / "predictions.csv", predictionsCsv(methods));
        writeCharts(std::span(methods).first(packs.size()), cohort.isSimulated() ? ", on simulated studies" : "",
                    *options.out);
    }
    if (options.json) {
        printJson(evaluation);
    } else {
        printEvaluation(evaluation);
    }
}

}  // namespace cathlens
