#include "CommandLine.h"

namespace cathlens {
namespace {

template <typename Number>
void addNumber(CLI::App& command, const char* name, auto& value, Number least, Number most, const char* meaning) {
    command.add_option(name, value, meaning)->check(CLI::Range(least, most))->capture_default_str();
}

void addTrainAnatomy(CLI::App& train) {
    auto [command, options] = addCommand<TrainAnatomyOptions>(
        train, "anatomy", "Train the side, segment and stenosis networks. Run it again to resume.",
        "train anatomy arcade --out my-anatomy");
    command.add_option("ARCADE", options.arcade, "The folder that holds syntax/ and stenosis/")->required();
    command.add_option("--out", options.out, "The pack's folder")->required();
    command.add_option("--work", options.work, "Where the checkpoints and losses go; OUT/training by default");
    command.add_option("--from", options.from, "The folder of an anatomy pack whose U-Net to start from");
    AnatomyRecipe& recipe = options.recipe;
    addNumber(command, "--steps", recipe.steps, 1, 10'000'000, "Batches of 8 frames, in each of the two rounds");
    addNumber(command, "--strip-steps", recipe.stripSteps, 1, 10'000'000, "Batches of 32 straightened vessels");
    addNumber(command, "--simulated", recipe.simulatedPatients, 0, 1000, "Simulated patients to learn from as well");
    command.add_option("--seed", recipe.seed, "Of the first weights and the batches")->capture_default_str();
    addDeviceOption(command, options.device);
}

template <typename Value>
std::map<std::string, Value> byName(std::initializer_list<Value> values) {
    std::map<std::string, Value> choices;
    for (const Value value : values) {
        choices.emplace(nameOf(value), value);
    }
    return choices;
}

void addCohortOptions(CLI::App& command, CohortOptions& options, const char* folder, const char* usualTable) {
    command.add_option("COHORT", options.folder, folder)->required();
    command.add_option("--labels", options.labels,
                       std::format("Its table, as CSV or .xlsx; {} by default", usualTable));
    command.add_flag("--skip-faults", options.skipFaults, "Go on without the rows at fault");
}

void addTrainingOptions(CLI::App& command, TrainingOptions& options) {
    command.add_option("--out", options.out, "The pack's folder")->required();
    command.add_option("--work", options.work, "Where checkpoints and learning curves go; OUT/training by default");
    command.add_option("--licence", options.licence, "For the pack's card");
    addChoice(command, "--precision", options.precision, {{"fp32", Precision::fp32}, {"bf16", Precision::bf16}},
              "By default mixed bf16 on CUDA, and fp32 on the CPU");
    addDeviceOption(command, options.device);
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
    RegressorArchitecture& network = recipe.architecture;
    addNumber(command, "--folds", network.folds, 1, Split::foldCount, "How many of the five to train");
    addNumber(command, "--epochs", recipe.epochs, 1, 1000, "Of the backbone, frozen and joint stages");
    addNumber(command, "--rates", recipe.peakRates, 1e-8, 1.0, "Their peak learning rates");
    addNumber(command, "--batch-size", recipe.batchSize, 1, 1024, "Runs in the backbone stage, and sides after it");
    addNumber(command, "--views", recipe.viewsPerItem, 1, 32, "The most runs of a side in one step");
    addNumber(command, "--disease-weight", recipe.diseaseLossWeight, 0.0, 100.0, "Of the classification loss");
    addNumber(command, "--weight-decay", recipe.weightDecay, 0.0, 1.0, "Adam's");
    addNumber(command, "--width", network.width, 1, 128, "Channels of the first stage");
    addNumber(command, "--input-size", network.inputSize, 32, 512, "Of a frame, in pixels");
    addNumber(command, "--clip-length", network.clipLength, 1, 128, "Frames from the middle of a run");
    addNumber(command, "--frame-rate", network.framesPerSecond, 1.0, 60.0, "Of the clips");
    addNumber(command, "--seed", recipe.seed, 0, 1'000'000'000, "Of the first weights and the batches");
}

void addTrainSynSeq(CLI::App& train) {
    auto [command, options] =
        addCommand<TrainSynSeqOptions>(train, "synseq", "Train the score regressor. Run it again to resume.",
                                       "train synseq cardiosyntax --kinetics r3d_18-b3b3357e.pth --out synseq");
    addCohortOptions(command, options.cohort, "CardioSyntax's folder, or one of DICOM studies", "COHORT/labels.csv");
    addTrainingOptions(command, options.training);
    addChoice(command, "--split", options.split, {{"1", SplitScheme::marked}, {"2", SplitScheme::stratified}},
              "Test on the marked patients, or on a stratified fifth; 1 by default where any are marked");
    addMethodOptions(command, options.recipe);
    addRecipeOptions(command, options.recipe);
}

void addClassifierOptions(CLI::App& command, ClassifierRecipe& recipe, ClassifierArchitecture& network) {
    command.add_option("--imagenet", recipe.imageNet, "The model.safetensors of timm/resnet50.a1_in1k, to start from");
    addNumber(command, "--epochs", recipe.mostEpochs, 1, 1000, "At most");
    addNumber(command, "--patience", recipe.patience, 1, 1000,
              "Epochs without a lower validation loss before it stops");
    addNumber(command, "--rate", recipe.learningRate, 1e-8, 1.0, "Adam's learning rate");
    command.add_flag("--one-cycle", recipe.oneCycle, "Make that the peak of a OneCycle schedule");
    addNumber(command, "--batch-size", recipe.batchSize, 2, 1024, "Examples in a step");
    addNumber(command, "--width", network.width, 1, 128, "Channels of the ResNet's first stage");
    command.add_flag("--flatten", network.flattened,
                     "Subtract each frame's shading, which speeds up training from scratch");
    addNumber(command, "--input-size", network.inputSize, 32, 1024, "Of a frame, in pixels");
    addNumber(command, "--seed", recipe.seed, 0, 1'000'000'000, "Of the first weights and the batches");
}

void addTrainFilter(CLI::App& train) {
    auto [command, options] =
        addCommand<TrainFilterOptions>(train, "filter", "Train the video filter. Run it again to resume.",
                                       "train filter arcade --imagenet model.safetensors --out my-filter");
    addCohortOptions(command, options.cohort, "ARCADE's folder, or one of DICOM studies", "COHORT/runs.csv");
    addTrainingOptions(command, options.training);
    addClassifierOptions(command, options.recipe, options.architecture.network);
    addNumber(command, "--filter-share", options.architecture.filterShare, 0.0, 1.0,
              "Judge a run by the frames with this share of the best one's quality; the paper's rule is 0");
}

void addTrainSelector(CLI::App& train) {
    auto [command, options] =
        addCommand<TrainSelectorOptions>(train, "selector", "Train the key-frame selector. Run it again to resume.",
                                         "train selector cohort --imagenet model.safetensors --out my-selector");
    addCohortOptions(command, options.cohort, "A folder of DICOM studies", "COHORT/runs.csv");
    addTrainingOptions(command, options.training);
    addClassifierOptions(command, options.recipe, options.architecture.network);
    using enum SelectorMethod;
    addChoice(command, "--method", options.plan.method, byName({supervised, pseudoLabels, curriculum, antiCurriculum}),
              "For the runs with no key frame; curriculum by default");
    addNumber(command, "--round-epochs", options.plan.epochsPerRound, 1, 100, "Between updates of their labels");
    addNumber(command, "--labelled-share", options.plan.labelledShare, 0.001, 1.0,
              "Hide the key frames of the other training patients");
}

void addTrainTreatment(CLI::App& train) {
    auto [command, options] = addCommand<TrainTreatmentOptions>(
        train, "treatment", "Train the PCI or CABG classifier. Run it again to resume.",
        "train treatment cohort --labels decisions.xlsx --imagenet model.safetensors --out my-treatment");
    addCohortOptions(command, options.cohort, "A folder of DICOM studies", "COHORT/labels.csv");
    addTrainingOptions(command, options.training);
    TreatmentArchitecture& architecture = options.architecture;
    addClassifierOptions(command, options.recipe, architecture.network);
    addNumber(command, "--folds", architecture.network.folds, 1, Split::foldCount, "How many of the five to train");
    addChoice(
        command, "--inputs", options.inputs,
        {{"both", TreatmentInputs::both}, {"image", TreatmentInputs::image}, {"clinical", TreatmentInputs::clinical}},
        "The frames and the clinical values, by default, or either alone");
    command.add_option("--channels", architecture.network.channels, "Frames of each run")
        ->check(CLI::IsMember({1, 3, 5, 7}))
        ->capture_default_str();
    using enum FrameSampling;
    addChoice(command, "--sampling", architecture.sampling, byName({adjacent, fullSequence, representativeSet}),
              "Which frames go with the key frame; adjacent by default");
    addNumber(command, "--frame-rate", architecture.framesPerSecond, 1.0, 60.0,
              "Adjacent frames are as far apart as at this rate");
    addNumber(command, "--score-weight", options.recipe.scoreWeight, 0.0, 100.0,
              "Also learn each artery's SYNTAX score, where the table has it");
    command.add_flag("!--no-key-frames", architecture.usesKeyFrames, "Ablation: take frames from all over each run");
    command.add_flag("!--no-filter", architecture.usesFilter,
                     "Ablation: also take the runs that fail the quality filter");
}

}  // namespace

void addTrain(CLI::App& app) {
    CLI::App& train = *app.add_subcommand("train", "Train a model pack");
    train.require_subcommand(1)->footer("Example: cathlens train synseq cohort --out my-regressor");
    for (const auto add : {addTrainAnatomy, addTrainSynSeq, addTrainFilter, addTrainSelector, addTrainTreatment}) {
        add(train);
    }
}

void addEvaluate(CLI::App& app) {
    auto [command, options] =
        addCommand<EvaluateOptions>(app, "evaluate", "Test packs of one task on the studies that they have not seen",
                                    "evaluate cardiosyntax --pack synseq --pack mvl --out results");
    addCohortOptions(command, options.cohort, "A folder such as those packs are trained on", "as in training");
    command.add_option("--pack", options.models.packs, "A name or folder. The first is tested against the others.")
        ->required()
        ->allow_extra_args(false);
    command.add_flag("--marked", options.onlyMarked, "Only the studies marked for the test, as in Split I");
    command.add_flag("--baselines", options.baselines,
                     "For treatment: also logistic regression, a random forest and boosted trees");
    command.add_option("--out", options.out, "A folder for the plots, the predictions and the figures");
    addDeviceOption(command, options.models.device);
}

}  // namespace cathlens
