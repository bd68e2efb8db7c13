#include "training/AnatomyTraining.h"

#include <format>
#include <numbers>
#include <random>
#include <sstream>

#include "errors/InputError.h"
#include "files/Files.h"
#include "training/AnatomyLoss.h"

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

    [[nodiscard]] int step() const { return step_; }
    [[nodiscard]] Weights weights() const { return weightsOf(network_); }

    void learnFrom(std::span<const AnatomySample> batch) {
        optimizer_.param_groups().front().options().set_lr(learningRateAt(step_, recipe_));
        optimizer_.zero_grad();
        const AnatomyLoss loss = anatomyLoss(network_, batch, device_);
        loss.total().backward();
        torch::nn::utils::clip_grad_norm_(network_.parameters(), 2.0);
        optimizer_.step();
        losses_ += std::format("{},{:.4f},{:.4f},{:.4f},{:.4f}\n", ++step_, loss.lumen.item<float>(),
                               loss.stenosis.item<float>(), loss.segments.item<float>(), loss.side.item<float>());
    }

    void save(const std::filesystem::path& folder) const {
        torch::serialize::OutputArchive archive;
        network_.save(archive);
        optimizer_.save(archive);
        archive.write("recipe", describe(recipe_));
        archive.write("step", c10::IValue(step_));
        archive.write("losses", losses_);
        std::ostringstream bytes;
        archive.save_to(bytes);
        writeFile(folder / "checkpoint.pt", bytes.view());
        writeFile(folder / "losses.csv", losses_);
    }

    void resume(const std::filesystem::path& folder) {
        const auto file = folder / "checkpoint.pt";
        if (!std::filesystem::exists(file)) {
            return;
        }
        torch::serialize::InputArchive archive;
        const auto read = [&](const char* key) {
            c10::IValue value;
            archive.read(key, value);
            return value;
        };
        try {
            archive.load_from(file.string(), device_);
            if (const std::string saved = read("recipe").toStringRef(); saved != describe(recipe_)) {
                throw InputError(file, std::format("is from a run of {}; use those options or another folder", saved));
            }
            network_.load(archive);
            optimizer_.load(archive);
            step_ = static_cast<int>(read("step").toInt());
            losses_ = read("losses").toStringRef();
        } catch (const c10::Error&) {
            throw InputError(file, "is damaged; delete it to start again");
        }
    }

private:
    AnatomyRecipe recipe_;
    torch::Device device_;
    AnatomyNet network_;
    torch::optim::AdamW optimizer_;
    int step_ = 0;
    std::string losses_ = "step,lumen,stenosis,segments,side\n";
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
