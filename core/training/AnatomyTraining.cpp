#include "training/AnatomyTraining.h"

#include <format>

#include "training/AnatomyLoss.h"
#include "training/Descent.h"

namespace cathlens {
namespace {

std::vector<AnatomySample> drawBatch(const AnatomyLessons& lessons, int size, cv::RNG& random) {
    std::vector<AnatomySample> batch;
    const auto draw = [&](const std::vector<LabelledFrame>& frames, int count) {
        for (int drawn = 0; drawn < count && !frames.empty(); ++drawn) {
            batch.push_back(drawSample(frames[random(static_cast<unsigned>(frames.size()))], size, random));
        }
    };
    draw(lessons.segments, 4);
    draw(lessons.simulated, 1);
    draw(lessons.stenoses, 3);
    return batch;
}

}  // namespace

AnatomyLessons readLessons(const std::filesystem::path& arcade, const AnatomyRecipe& recipe, const Progress& progress) {
    AnatomyLessons lessons;
    lessons.segments = labelledFrames(readArcadeSplit(arcade / "syntax/train"));
    lessons.stenoses = labelledFrames(readArcadeSplit(arcade / "stenosis/train"));
    lessons.simulated = simulatedFrames(recipe.simulatedPatients, progress);
    return lessons;
}

Weights trainAnatomy(const AnatomyLessons& lessons, const Weights& start, const std::filesystem::path& workFolder,
                     const AnatomyRecipe& recipe, Device device, const Progress& progress) {
    torch::manual_seed(recipe.seed);
    const auto network = std::make_shared<AnatomyNet>(recipe.architecture);
    replaceWeights(*network, start);
    network->to(torchDevice(device));
    const int size = recipe.architecture.inputSize;
    const auto lossOfBatch = [&](cv::RNG& random) {
        return anatomyLoss(*network, drawBatch(lessons, size, random), torchDevice(device));
    };
    const std::string description = std::format("{} steps {} at rate {}, input {}, {} simulated patients, seed {}",
                                                recipe.steps, start.empty() ? "from scratch" : "from a pack",
                                                recipe.learningRate, size, recipe.simulatedPatients, recipe.seed);
    descend(network,
            {.activity = "Training the U-Net",
             .steps = recipe.steps,
             .learningRate = recipe.learningRate,
             .seed = recipe.seed,
             .stepsBetweenCheckpoints = recipe.stepsBetweenCheckpoints,
             .checkpoint = {workFolder, description},
             .lossNames = anatomyLossNames,
             .lossOfBatch = lossOfBatch},
            progress);
    return weightsOf(*network);
}

}  // namespace cathlens
