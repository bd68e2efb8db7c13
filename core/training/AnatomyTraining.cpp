#include "training/AnatomyTraining.h"

#include <format>
#include <numbers>
#include <random>

#include "training/AnatomyLoss.h"
#include "training/Checkpoint.h"

namespace cathlens {
namespace {

/// A short linear warm-up, then a cosine down to nothing.
double learningRateAt(int step, const AnatomyRecipe& recipe) {
    const double done = (step + 0.5) / recipe.steps;
    return recipe.learningRate * std::min(1.0, done / 0.03) * (1 + std::cos(std::numbers::pi * done)) / 2;
}

/// Depends only on the seed and the step, which is what lets training resume exactly.
std::vector<AnatomySample> batchAt(int step, std::span<const std::vector<ArcadeFrame>> halves,
                                   const AnatomyRecipe& recipe) {
    std::seed_seq seeds{recipe.seed, step};
    cv::RNG random(std::mt19937_64{seeds}());
    std::vector<AnatomySample> batch;
    for (const auto& frames : halves) {
        for (int drawn = 0; drawn < recipe.batchSize / 2; ++drawn) {
            const ArcadeFrame& frame = frames[random(static_cast<unsigned>(frames.size()))];
            batch.push_back(drawSample(frame, recipe.architecture.inputSize, random));
        }
    }
    return batch;
}

std::string describe(const AnatomyRecipe& recipe) {
    return std::format("{} steps of {} at rate {}, input {}, seed {}", recipe.steps, recipe.batchSize,
                       recipe.learningRate, recipe.architecture.inputSize, recipe.seed);
}

class Trainer {
public:
    Trainer(const AnatomyRecipe& recipe, torch::Device device)
        : recipe_(recipe),
          device_(device),
          network_(recipe.architecture),
          optimizer_(network_.parameters(), torch::optim::AdamWOptions().weight_decay(0.05)) {
        network_.to(device);
    }

    [[nodiscard]] int step() const { return log_.step; }
    [[nodiscard]] Weights weights() const { return weightsOf(network_); }

    void learnFrom(std::span<const AnatomySample> batch) {
        optimizer_.param_groups().front().options().set_lr(learningRateAt(log_.step, recipe_));
        optimizer_.zero_grad();
        const AnatomyLoss loss = anatomyLoss(network_, batch, device_);
        loss.total().backward();
        torch::nn::utils::clip_grad_norm_(network_.parameters(), 2.0);
        optimizer_.step();
        log_.losses += std::format("{},{:.4f},{:.4f},{:.4f},{:.4f}\n", ++log_.step, loss.lumen.item<float>(),
                                   loss.stenosis.item<float>(), loss.segments.item<float>(), loss.side.item<float>());
    }

    void save(const std::filesystem::path& folder) const {
        Checkpoint{folder, describe(recipe_)}.save(network_, optimizer_, log_);
    }

    void resume(const std::filesystem::path& folder) {
        log_ = Checkpoint{folder, describe(recipe_)}.restore(network_, optimizer_).value_or(log_);
    }

private:
    AnatomyRecipe recipe_;
    torch::Device device_;
    AnatomyNet network_;
    torch::optim::AdamW optimizer_;
    TrainingLog log_{.losses = "step,lumen,stenosis,segments,side\n"};
};

}  // namespace

Weights trainAnatomy(const std::filesystem::path& arcade, const std::filesystem::path& workFolder,
                     const AnatomyRecipe& recipe, Device device, const Progress& progress) {
    const std::array halves{readArcadeSplit(arcade / "syntax/train"), readArcadeSplit(arcade / "stenosis/train")};
    torch::manual_seed(recipe.seed);
    Trainer trainer(recipe, torchDevice(device));
    trainer.resume(workFolder);
    while (trainer.step() < recipe.steps) {
        progress.report({"Training", trainer.step(), recipe.steps});
        trainer.learnFrom(batchAt(trainer.step(), halves, recipe));
        if (trainer.step() % recipe.stepsBetweenCheckpoints == 0 || trainer.step() == recipe.steps) {
            trainer.save(workFolder);
        }
    }
    return trainer.weights();
}

}  // namespace cathlens
