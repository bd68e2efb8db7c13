#include "commands/Evaluate.h"

#include "Locations.h"
#include "analysis/Eligibility.h"
#include "commands/EvaluationTables.h"
#include "files/Files.h"
#include "packs/SeenStudies.h"
#include "packs/Shelf.h"

namespace cathlens {
namespace {

/// Refuses packs of different tasks, but for anatomy packs beside filters or selectors.
std::string_view taskOfAll(std::span<const Pack> packs) {
    const Architecture& first = packs.front().manifest.architecture;
    if (std::holds_alternative<AnatomyArchitecture>(first)) {
        throw InputError(packs.front().folder, "is an anatomy pack, which can only follow a filter or a selector");
    }
    for (const Pack& pack : packs) {
        const Architecture& other = pack.manifest.architecture;
        if (other.index() != first.index() &&
            !(mustBeChosen(first) && std::holds_alternative<AnatomyArchitecture>(other))) {
            throw InputError(pack.folder, std::format("its task is {}, not {}", taskOf(other), taskOf(first)));
        }
    }
    return taskOf(first);
}

}  // namespace

void requireFitFor(const Study& study, std::span<const Pack> packs) {
    for (const Pack& pack : packs) {
        if (const auto objection = objectionTo(pack.manifest, study)) {
            throw InputError(objection->reason);
        }
    }
}

void runCommand(const EvaluateOptions& options) {
    std::vector<Pack> packs;
    std::ranges::transform(options.models.packs, std::back_inserter(packs),
                           [](const std::string& name) { return findPack(name, packLibraries()); });
    const std::string_view task = taskOfAll(packs);
    if ((options.onlyMarked && task != "regressor") || (options.baselines && task != "treatment")) {
        throw InputError("--marked is for regressors, and --baselines for treatment classifiers.");
    }
    for (const Pack& pack : packs) {
        if (!SeenStudies(pack.folder).isKnown()) {
            printNotice(
                std::format("The pack \"{}\" does not list its training studies; some of these may be among them.",
                            pack.manifest.name));
        }
    }
    if (options.out) {
        std::filesystem::create_directories(*options.out);
    }
    const auto run = [&](const auto& evaluate, const auto& print) {
        const Json evaluation = evaluate(options, packs, options.models.device.value_or(bestDevice()));
        if (options.out) {
            writeFile(*options.out / "evaluation.json", textOf(evaluation));
        }
        options.json ? printJson(evaluation) : print(evaluation);
    };
    if (task == "regressor") {
        run(evaluateRegressors, printRegressorTables);
    } else if (task == "treatment") {
        run(evaluateTreatment, printTreatmentTables);
    } else {
        run(evaluateRunPacks, printRunTables);
    }
}

}  // namespace cathlens
