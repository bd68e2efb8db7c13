#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace torch {
namespace nn {
class Module;
}
namespace optim {
class Optimizer;
}
}  // namespace torch

namespace cathlens {

struct TrainingLog {
    /// Steps done.
    int step = 0;
    /// The learning curve, as CSV.
    std::string losses;
};

/// Throws InputError when training has diverged, so that no checkpoint ever holds such weights.
double finiteLoss(double loss);

/// Where training keeps checkpoint.pt and losses.csv.
struct Checkpoint {
    std::filesystem::path folder;
    /// Whatever the weights depend on, so that training never goes on under other settings.
    std::string recipe;

    void save(const torch::nn::Module& network, const torch::optim::Optimizer& optimizer, const TrainingLog& log) const;

    /// Absent when nothing is saved. Throws InputError when it is damaged, or from another recipe.
    std::optional<TrainingLog> restore(torch::nn::Module& network, torch::optim::Optimizer& optimizer) const;
};

}  // namespace cathlens
