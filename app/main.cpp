// The command line. CLI11 is slow to compile, so it stays in this file and the commands see plain options.

#include <CLI/CLI.hpp>
#include <iostream>

#include "commands/Commands.h"
#include "errors/InputError.h"

namespace cathlens {
namespace {

constexpr int badInput = 1;
constexpr int badUsage = 2;

template <typename Options>
std::pair<CLI::App&, Options&> addCommand(CLI::App& parent, const std::string& name, const std::string& purpose,
                                          const std::string& example) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *parent.add_subcommand(name, purpose);
    command.footer("Example: cathlens " + example);
    command.add_flag("--json", options->json, "Print only JSON");
    command.callback([options] { runCommand(*options); });
    return {command, *options};
}

/// The first choice is the default.
template <typename Value>
void addChoice(CLI::App& command, const std::string& name, Value& value,
               const std::vector<std::pair<std::string, Value>>& choices, const std::string& meaning) {
    const auto choose = [&value, choices](const std::string& word) {
        value = std::ranges::find(choices, word, &std::pair<std::string, Value>::first)->second;
    };
    command.add_option_function<std::string>(name, choose, meaning)
        ->transform(CLI::IsMember(choices, CLI::ignore_case))
        ->default_str(choices.front().first);
}

void addDeviceOption(CLI::App& command, std::optional<Device>& device) {
    const auto choose = [&device](const std::string& name) {
        if (name == "cuda" && bestDevice() != Device::cuda) {
            throw InputError("No CUDA device is available to this build. Use --device cpu.");
        }
        device = name == "cpu" ? Device::cpu : bestDevice();
    };
    command.add_option_function<std::string>("--device", choose, "auto is CUDA when present, else the CPU")
        ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
}

void addModelOptions(CLI::App& command, ModelOptions& options) {
    command.add_option("--pack", options.packs, "A pack's name or folder, to use before the installed ones")
        ->allow_extra_args(false);
    addDeviceOption(command, options.device);
    command.add_option("--precision", "The networks' arithmetic")->check(CLI::IsMember({"fp32"}));
}

void addInspect(CLI::App& app) {
    auto [command, options] =
        addCommand<InspectOptions>(app, "inspect", "List what the files hold", "inspect /media/cdrom");
    command.add_option("PATH", options.paths, "Folders, DICOMDIRs or files")->required();
}

void addExport(CLI::App& app) {
    auto [command, options] = addCommand<ExportOptions>(app, "export", "Write a run's frames as pictures, without text",
                                                        "export RUN1 --format png --out frames");
    command.add_option("FILE", options.file, "A DICOM file")->required();
    command.add_option("--format", "One 8-bit file for each frame")->check(CLI::IsMember({"png"}));
    command.add_option("--out", options.out, "The folder to write to")->required();
}

void addAnalyze(CLI::App& app) {
    auto [command, options] = addCommand<AnalyzeOptions>(app, "analyze", "Analyse a study or a cohort",
                                                         "analyze study --clinical patient.json --json");
    command.add_option("PATH", options.paths, "Folders, DICOMDIRs or files")->required();
    command.add_option("--clinical", options.clinical, "One patient's clinical values, as JSON");
    addModelOptions(command, options.models);
}

void addSegment(CLI::App& app) {
    auto [command, options] = addCommand<SegmentOptions>(
        app, "segment", "Outline segments and stenoses in single frames", "segment frames --out outlines");
    command.add_option("PATH", options.path, "A PNG or JPEG, or a folder of them")->required();
    command.add_option("--out", options.out, "The folder to write to")->required();
    addModelOptions(command, options.models);
}

void addScore(CLI::App& app) {
    auto [command, options] =
        addCommand<ScoreOptions>(app, "score", "Score a SYNTAX worksheet", "score worksheet.json");
    command.add_option("WORKSHEET", options.worksheet, "The lesions, as JSON")->required();
}

void addAgree(CLI::App& app) {
    auto [command, options] =
        addCommand<AgreeOptions>(app, "agree", "Agreement between every two readers", "agree scores.csv");
    command.add_option("TABLE", options.table, "CSV with a row for each study, or for each reading")->required();
}

void addSimulate(CLI::App& app) {
    auto [command, options] = addCommand<SimulateOptions>(app, "simulate", "Write studies whose truth is known",
                                                          "simulate --studies 20 --seed 7 --out cohort");
    SimulationPlan& plan = options.plan;
    command.option_defaults()->always_capture_default();
    command.add_option("--studies", plan.studies, "How many")->check(CLI::Range(1, 100'000));
    command.add_option("--seed", plan.seed, "Each seed gives other patients")->check(CLI::NonNegativeNumber);
    command.add_option("--out", options.out, "A new or empty folder")->required();
    addChoice(command, "--layout", plan.layout,
              {{"dicom", CohortLayout::dicom}, {"cardiosyntax", CohortLayout::cardioSyntax}},
              "DICOM files, or .npy files and all.json");
    command.add_option("--size", plan.size, "Of a frame, in pixels")->check(CLI::Range(64, 1024));
    command.add_option("--frame-rate", plan.framesPerSecond, "Frames a second")->check(CLI::Range(1.0, 30.0));
}

void addTrain(CLI::App& app) {
    const std::string example = "train anatomy arcade --out my-anatomy";
    CLI::App& train = *app.add_subcommand("train", "Train a model pack");
    train.require_subcommand(1)->footer("Example: cathlens " + example);
    auto [command, options] = addCommand<TrainAnatomyOptions>(
        train, "anatomy", "Train the side, segment and stenosis network. Run it again to resume.", example);
    command.add_option("ARCADE", options.arcade, "The folder that holds syntax/ and stenosis/")->required();
    command.add_option("--out", options.out, "The pack's folder")->required();
    command.add_option("--work", options.work, "Where the checkpoint and losses go; OUT/training by default");
    command.add_option("--steps", options.recipe.steps, "Batches of 8 frames")
        ->check(CLI::Range(1, 10'000'000))
        ->capture_default_str();
    command.add_option("--seed", options.recipe.seed, "Of the first weights and the batches")->capture_default_str();
    addDeviceOption(command, options.device);
}

int run(int argc, char** argv) {
    CLI::App app("CathLens, a workstation for coronary angiography. Research software, not a medical device.",
                 "cathlens");
    app.set_version_flag("--version", CATHLENS_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Example: cathlens /media/cdrom");
    Paths paths;
    app.add_option("PATH", paths, "Folders, DICOMDIRs or files to open in the window");
    for (const auto add : {addInspect, addExport, addAnalyze, addSegment, addScore, addAgree, addSimulate, addTrain}) {
        add(app);
    }
    app.parse_complete_callback([&] {
        if (!paths.empty() && !app.get_subcommands().empty()) {
            throw CLI::ExtrasError(app.get_name(), {paths.front().string()});
        }
    });
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : badUsage;
    }
    if (app.get_subcommands().empty()) {
        openWindow(paths);
    }
    return 0;
}

}  // namespace
}  // namespace cathlens

int main(int argc, char** argv) {
    try {
        return cathlens::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "cathlens: " << error.what() << '\n';
        return cathlens::badInput;
    }
}
