#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "networks/Device.h"
#include "simulation/SimulatedCohort.h"
#include "training/AnatomyTraining.h"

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
    std::filesystem::path file;
    std::filesystem::path out;
    bool json = false;
};

struct AnalyzeOptions {
    Paths paths;
    std::optional<std::filesystem::path> clinical;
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
    AnatomyRecipe recipe;
    std::optional<Device> device;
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

/// Returns when the window is closed.
void openWindow(const Paths& paths);

}  // namespace cathlens
