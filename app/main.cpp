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
    command.callback([options, &command] {
        if (command.get_subcommands().empty()) {
            runCommand(*options);
        }
    });
    return {command, *options};
}

template <typename Value>
CLI::Option* addChoice(CLI::App& command, const std::string& name, Value& value,
                       const std::map<std::string, std::type_identity_t<Value>>& choices, const std::string& meaning) {
    const auto choose = [&value, choices](const std::string& word) { value = choices.at(word); };
    return command.add_option_function<std::string>(name, choose, meaning)
        ->transform(CLI::IsMember(choices, CLI::ignore_case));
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
              "DICOM files, the default, or .npy files and all.json");
    command.add_option("--size", plan.size, "Of a frame, in pixels")->check(CLI::Range(64, 1024));
    command.add_option("--frame-rate", plan.framesPerSecond, "Frames a second")->check(CLI::Range(1.0, 30.0));
}

void addTrainAnatomy(CLI::App& train) {
    auto [command, options] = addCommand<TrainAnatomyOptions>(
        train, "anatomy", "Train the side, segment and stenosis network. Run it again to resume.",
        "train anatomy arcade --out my-anatomy");
    command.add_option("ARCADE", options.arcade, "The folder that holds syntax/ and stenosis/")->required();
    command.add_option("--out", options.out, "The pack's folder")->required();
    command.add_option("--work", options.work, "Where the checkpoint and losses go; OUT/training by default");
    command.add_option("--steps", options.recipe.steps, "Batches of 8 frames")
        ->check(CLI::Range(1, 10'000'000))
        ->capture_default_str();
    command.add_option("--seed", options.recipe.seed, "Of the first weights and the batches")->capture_default_str();
    addDeviceOption(command, options.device);
}

void addCohortOptions(CLI::App& command, CohortOptions& options) {
    command.add_option("COHORT", options.folder, "CardioSyntax's folder, or one of DICOM studies")->required();
    command.add_option("--labels", options.labels, "The DICOM studies' scores, as CSV; COHORT/labels.csv by default");
    command.add_flag("--skip-faults", options.skipFaults, "Go on without the rows at fault");
}

void addMethodOptions(CLI::App& command, SynSeqRecipe& recipe) {
    const auto unweighted = [&recipe] { recipe.sampleWeights = false; };
    const auto logarithmic = [&recipe] { recipe.architecture.logarithmic = true; };
    const auto colour = [&recipe] { recipe.architecture.normaliseAsImageNet(); };
    command.add_flag_callback("--no-sample-weights", unweighted, "Ablation: weigh every score alike");
    command.add_flag_callback("--no-linear-scaling", logarithmic, "Ablation: learn log(1 + score)");
    command.add_flag_callback("--no-angiography-preprocessing", colour, "Ablation: treat the frames as photographs");
    const auto mvl = [=] {
        unweighted();
        logarithmic();
        colour();
    };
    command.add_flag_callback("--mvl", mvl, "The MVL baseline: all three ablations");
}

void addRecipeOptions(CLI::App& command, SynSeqRecipe& recipe) {
    command.add_option("--kinetics", recipe.kinetics, "torchvision's r3d_18-b3b3357e.pth, to start from");
    const auto add = [&]<typename Number>(const char* name, auto& value, Number least, Number most,
                                          const char* meaning) {
        command.add_option(name, value, meaning)->check(CLI::Range(least, most))->capture_default_str();
    };
    RegressorArchitecture& network = recipe.architecture;
    add("--folds", network.folds, 1, Split::foldCount, "How many of the five to train");
    add("--epochs", recipe.epochs, 1, 1000, "Of the backbone, frozen and joint stages");
    add("--rates", recipe.peakRates, 1e-8, 1.0, "Their peak learning rates");
    add("--batch-size", recipe.batchSize, 1, 1024, "Runs in the backbone stage, and sides after it");
    add("--views", recipe.viewsPerItem, 1, 32, "The most runs of a side in one step");
    add("--disease-weight", recipe.diseaseLossWeight, 0.0, 100.0, "Of the classification loss");
    add("--weight-decay", recipe.weightDecay, 0.0, 1.0, "Adam's");
    add("--width", network.width, 1, 128, "Channels of the first stage");
    add("--input-size", network.inputSize, 32, 512, "Of a frame, in pixels");
    add("--clip-length", network.clipLength, 1, 128, "Frames from the middle of a run");
    add("--frame-rate", network.framesPerSecond, 1.0, 60.0, "Of the clips");
    add("--seed", recipe.seed, 0, 1'000'000'000, "Of the first weights and the batches");
}

void addTrainSynSeq(CLI::App& train) {
    auto [command, options] =
        addCommand<TrainSynSeqOptions>(train, "synseq", "Train the score regressor. Run it again to resume.",
                                       "train synseq cardiosyntax --kinetics r3d_18-b3b3357e.pth --out synseq");
    addCohortOptions(command, options.cohort);
    command.add_option("--out", options.out, "The pack's folder")->required();
    command.add_option("--work", options.work, "Where checkpoints and learning curves go; OUT/training by default");
    addChoice(command, "--split", options.split, {{"1", SplitScheme::marked}, {"2", SplitScheme::stratified}},
              "Test on the marked patients, or on a stratified fifth; 1 by default where any are marked");
    addMethodOptions(command, options.recipe);
    addRecipeOptions(command, options.recipe);
    command.add_option("--licence", options.licence, "For the pack's card");
    addChoice(command, "--precision", options.precision, {{"fp32", Precision::fp32}, {"bf16", Precision::bf16}},
              "By default mixed bf16 on CUDA, and fp32 on the CPU");
    addDeviceOption(command, options.device);
}

void addTrain(CLI::App& app) {
    CLI::App& train = *app.add_subcommand("train", "Train a model pack");
    train.require_subcommand(1)->footer("Example: cathlens train synseq cohort --out my-regressor");
    addTrainAnatomy(train);
    addTrainSynSeq(train);
}

void addEvaluate(CLI::App& app) {
    auto [command, options] =
        addCommand<EvaluateOptions>(app, "evaluate", "Test regressors on the studies that they have not seen",
                                    "evaluate cardiosyntax --pack synseq --pack mvl --out results");
    addCohortOptions(command, options.cohort);
    command.add_option("--pack", options.models.packs, "A name or folder. The first is tested against the others.")
        ->required()
        ->allow_extra_args(false);
    command.add_flag("--marked", options.onlyMarked, "Only the studies marked for the test, as in Split I");
    command.add_option("--out", options.out, "A folder for the plots, the predictions and the figures");
    addDeviceOption(command, options.models.device);
}

void addModels(CLI::App& app) {
    auto [models, listing] =
        addCommand<ListModelsOptions>(app, "models", "List, install and choose model packs", "models");
    models.require_subcommand(0, 1);
    const auto addChange = [&parent = models](const std::string& name, ModelChange change, const std::string& purpose,
                                              const std::string& example) {
        auto [command, options] =
            addCommand<ChangeModelOptions>(parent, name, purpose, "models " + name + " " + example);
        options.change = change;
        command.add_option(change == ModelChange::add ? "FOLDER" : "NAME", options.pack)->required();
    };
    addChange("install", ModelChange::install, "Download a published pack. Run it again to resume.", "mvl");
    addChange("add", ModelChange::add, "Install a copy of a pack's folder", "my-regressor");
    addChange("use", ModelChange::use, "Prefer a pack to the others of its task", "my-regressor");
    addChange("remove", ModelChange::remove, "Delete a pack that you installed", "mvl");

    auto [command, options] =
        addCommand<ImportModelOptions>(models, "import", "Make a pack of SynSeq or MVL PyTorch checkpoints",
                                       "models import checkpoints --name theirs --trained-on patients");
    command.add_option("PATH", options.paths, R"(Files or folders, with "left" or "right" in their names)")->required();
    command.add_option("--name", options.name, "The pack's")->required();
    addChoice(
        command, "--trained-on", options.trainedOn,
        {{"patients", TrainedOn::patients}, {"simulation", TrainedOn::simulation}, {"nothing", TrainedOn::nothing}},
        "Only weights trained on patients are run on patients")
        ->required();
}

int run(int argc, char** argv) {
    CLI::App app("CathLens, a workstation for coronary angiography. Research software, not a medical device.",
                 "cathlens");
    app.set_version_flag("--version", CATHLENS_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Example: cathlens /media/cdrom");
    Paths paths;
    app.add_option("PATH", paths, "Folders, DICOMDIRs or files to open in the window");
    for (const auto add : {addInspect, addExport, addAnalyze, addSegment, addScore, addAgree, addSimulate, addTrain,
                           addEvaluate, addModels}) {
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
