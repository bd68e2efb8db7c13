#include "training/ClassifierLearner.h"

#include "networks/ClassifierNet.h"
#include "training/Autocast.h"
#include "training/FusedAdam.h"
#include "training/Repeatable.h"

namespace cathlens {

struct ClassifierLearner::Parts : torch::nn::Module {
    Parts(const ClassifierArchitecture& architecture, torch::Device where, ClassifierRecipe settings)
        : device(where),
          recipe(std::move(settings)),
          network(register_module("network", std::make_shared<ClassifierNet>(architecture))),
          best(register_module("best", std::make_shared<ClassifierNet>(architecture))),
          scoreHead(
              register_module("score_head", torch::nn::Linear(ResNet50::featuresPerWidth * architecture.width, 1))),
          lowestLoss(
              register_buffer("lowest_loss", torch::full({}, std::numeric_limits<double>::infinity(), torch::kDouble))),
          epochsSinceBest(register_buffer("epochs_since_best", torch::zeros({}, torch::kInt))) {
        const torch::NoGradGuard noGradients;
        for (const auto& parameter : network->named_parameters()) {
            if (parameter->dim() == 4) {
                torch::nn::init::kaiming_normal_(*parameter, 0, torch::kFanOut, torch::kReLU);
                parameter->set_data(parameter->contiguous(torch::MemoryFormat::ChannelsLast));
            } else if (parameter.key().ends_with("bn3.weight")) {
                parameter->fill_(0.3);  // Each block starts near the identity, so that fifty layers learn from scratch.
            }
        }
        to(device);
    }

    torch::Tensor featuresOf(const ClassifierBatch& batch) {
        const auto images = network->imagesOf(batch.stacks, device).contiguous(torch::MemoryFormat::ChannelsLast);
        const Autocast autocast(device, recipe.precision);
        return network->activations(images).to(torch::kFloat).mean({2, 3});
    }

    torch::Tensor logOddsOf(const torch::Tensor& features, const ClassifierBatch& batch) const {
        std::vector<torch::Tensor> clinical(batch.clinical.size());
        std::ranges::transform(batch.clinical, clinical.begin(), std::bind_front(&ClassifierNet::clinicalOf, network));
        return network->logOdds(features, torch::cat(clinical));
    }

    torch::Tensor lossOf(const ClassifierBatch& batch) {
        const auto labels = torch::tensor(batch.labels).to(device);  // Later, the copy would wait for the backbone.
        const auto features = featuresOf(batch);
        auto loss = torch::binary_cross_entropy_with_logits(logOddsOf(features, batch), labels);
        if (recipe.scoreWeight == 0 || features.size(1) == 0) {
            return loss;
        }
        std::vector<double> scores;
        std::ranges::transform(batch.syntaxScores, std::back_inserter(scores),
                               [](auto score) { return score.value_or(-1); });
        const auto known = torch::tensor(scores, features.options());
        // Brought near to a mean of 0 and a deviation of 1.
        const auto errors = scoreHead(features).squeeze(1) - (known - 12) / 10;
        return loss + recipe.scoreWeight * (errors.square() * (known >= 0)).mean();
    }

    torch::Device device;
    ClassifierRecipe recipe;
    std::shared_ptr<ClassifierNet> network;
    std::shared_ptr<ClassifierNet> best;
    torch::nn::Linear scoreHead;
    torch::Tensor lowestLoss;
    torch::Tensor epochsSinceBest;
    std::unique_ptr<torch::optim::Adam> optimizer;
};

ClassifierLearner::ClassifierLearner(const ClassifierArchitecture& architecture, Device device,
                                     const ClassifierRecipe& recipe, std::uint64_t seed) {
    makeCudnnRepeatable();
    torch::manual_seed(seed);
    parts_ = std::make_unique<Parts>(architecture, torchDevice(device), recipe);
    restartOptimiser();
}

ClassifierLearner::~ClassifierLearner() = default;

void ClassifierLearner::load(const Weights& weights) {
    replaceWeights(*parts_->network, weights);
}

Weights ClassifierLearner::weights() const {
    return weightsOf(*parts_->network);
}

// Adam passes over what has no gradient, such as the best weights.
void ClassifierLearner::restartOptimiser() {
    parts_->optimizer = std::make_unique<FusedAdam>(parts_->parameters());
}

double ClassifierLearner::learn(const ClassifierBatch& batch, Pace pace, std::uint64_t seed) {
    auto& options = dynamic_cast<torch::optim::AdamOptions&>(parts_->optimizer->param_groups().front().options());
    options.lr(pace.learningRate).betas({pace.momentum, 0.999});
    torch::manual_seed(seed);
    parts_->train();
    parts_->optimizer->zero_grad();
    const auto loss = parts_->lossOf(batch);
    loss.backward();
    parts_->optimizer->step();
    return loss.item<double>();
}

std::vector<float> ClassifierLearner::logOdds(const ClassifierBatch& batch) {
    const torch::NoGradGuard noGradients;
    parts_->eval();
    return arrayOf(parts_->logOddsOf(parts_->featuresOf(batch), batch)).values;
}

void ClassifierLearner::endEpoch(double validationLoss) {
    parts_->epochsSinceBest.add_(1);
    if (validationLoss < parts_->lowestLoss.item<double>()) {
        parts_->lowestLoss.fill_(validationLoss);
        parts_->epochsSinceBest.zero_();
        loadWeights(*parts_->best, weights());
    }
}

int ClassifierLearner::epochsSinceBest() const {
    return parts_->epochsSinceBest.item<int>();
}

void ClassifierLearner::revertToBest() {
    load(weightsOf(*parts_->best));
    parts_->lowestLoss.fill_(std::numeric_limits<double>::infinity());
}

void ClassifierLearner::save(const Checkpoint& checkpoint, const TrainingLog& log) const {
    checkpoint.save(*parts_, *parts_->optimizer, log);
}

std::optional<TrainingLog> ClassifierLearner::restore(const Checkpoint& checkpoint) {
    return checkpoint.restore(*parts_, *parts_->optimizer);
}

}  // namespace cathlens
