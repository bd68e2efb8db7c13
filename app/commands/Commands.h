#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cohorts/Split.h"
#include "networks/Device.h"
#include "packs/Pack.h"
#include "simulation/SimulatedCohort.h"
#include "training/AnatomyTraining.h"
#include "training/ClassifierRecipe.h"
#include "training/SynSeqRecipe.h"

// Each command takes its parsed options, prints its result, and throws InputError for bad input.
namespace cathlens {

using Paths = std::vector<std::filesystem::path>;

struct ModelOptions {
    std::vector<std::string> packs;
    std::optional<Device> device;
};

struct InspectOptions {
    Paths paths;
    bool json = false;
};

struct ExportOptions {
    enum class Format : std::uint8_t { png, mp4 };

    std::filesystem::path file;
    std::filesystem::path out;
    /// Absent to go by the name of `out`.
    std::optional<Format> format;
    bool patientDetails = false;
    bool json = false;
};

struct AnalyzeOptions {
    Paths paths;
    std::optional<std::filesystem::path> clinical;
    bool joinClips = false;
    /// Absent for what each pack has earned.
    std::optional<Precision> precision;
    ModelOptions models;
    bool json = false;
};

struct SegmentOptions {
    std::filesystem::path path;
    std::filesystem::path out;
    ModelOptions models;
    bool json = false;
};

struct ScoreOptions {
    std::filesystem::path worksheet;
    bool json = false;
};

struct AgreeOptions {
    std::filesystem::path table;
    bool json = false;
};

struct SimulateOptions {
    SimulationPlan plan;
    std::filesystem::path out;
    bool json = false;
};

struct TrainAnatomyOptions {
    std::filesystem::path arcade;
    std::filesystem::path out;
    std::optional<std::filesystem::path> work;
    std::optional<std::filesystem::path> from;
    AnatomyRecipe recipe;
    std::optional<Device> device;
    bool json = false;
};

struct CohortOptions {
    std::filesystem::path folder;
    std::optional<std::filesystem::path> labels;
    bool skipFaults = false;
};

struct TrainingOptions {
    std::filesystem::path out;
    std::optional<std::filesystem::path> work;
    std::optional<Precision> precision;
    std::string licence = "Not stated";
    std::optional<Device> device;
};

struct TrainSynSeqOptions {
    CohortOptions cohort;
    TrainingOptions training;
    SplitScheme split = SplitScheme::automatic;
    SynSeqRecipe recipe;
    bool json = false;
};

struct TrainFilterOptions {
    CohortOptions cohort;
    TrainingOptions training;
    ClassifierRecipe recipe;
    FilterArchitecture architecture;
    bool json = false;
};

struct TrainSelectorOptions {
    CohortOptions cohort;
    TrainingOptions training;
    ClassifierRecipe recipe;
    SelectorArchitecture architecture;
    SelectorPlan plan;
    bool json = false;
};

enum class TreatmentInputs : std::uint8_t { both, image, clinical };

struct TrainTreatmentOptions {
    CohortOptions cohort;
    TrainingOptions training;
    ClassifierRecipe recipe;
    TreatmentArchitecture architecture{.network = {.folds = Split::foldCount, .fusionHead = true}};
    TreatmentInputs inputs = TreatmentInputs::both;
    bool json = false;
};

struct EvaluateOptions {
    CohortOptions cohort;
    ModelOptions models;
    std::optional<std::filesystem::path> out;
    bool onlyMarked = false;
    bool baselines = false;
    bool json = false;
};

struct ListModelsOptions {
    bool json = false;
};

enum class ModelChange : std::uint8_t { add, install, use, stop, remove };

struct ChangeModelOptions {
    ModelChange change{};
    /// A folder to add, or otherwise a name.
    std::string pack;
    bool json = false;
};

struct ImportModelOptions {
    Paths paths;
    std::string name;
    TrainedOn trainedOn = TrainedOn::nothing;
    bool json = false;
};

void runCommand(const InspectOptions& options);
void runCommand(const ExportOptions& options);
void runCommand(const AnalyzeOptions& options);
void runCommand(const SegmentOptions& options);
void runCommand(const ScoreOptions& options);
void runCommand(const AgreeOptions& options);
void runCommand(const SimulateOptions& options);
void runCommand(const TrainAnatomyOptions& options);
void runCommand(const TrainSynSeqOptions& options);
void runCommand(const TrainFilterOptions& options);
void runCommand(const TrainSelectorOptions& options);
void runCommand(const TrainTreatmentOptions& options);
void runCommand(const EvaluateOptions& options);
void runCommand(const ListModelsOptions& options);
void runCommand(const ChangeModelOptions& options);
void runCommand(const ImportModelOptions& options);

/// Returns when the window is closed.
void openWindow(const Paths& paths);

}  // namespace cathlens
