#include "training/SynSeqLearner.h"

#include "networks/SynSeqNet.h"
#include "training/Autocast.h"
#include "training/FusedAdam.h"
#include "training/Repeatable.h"

namespace cathlens {
namespace {

/// Channels-last is faster, but there the CPU's batch norm sums in single precision, which puts early layers' gradients
/// off by up to a tenth. That is accepted only for single frames, which are for demonstrations and train twice as fast.
torch::MemoryFormat layoutFor(const SynSeqRecipe& recipe, torch::Device device) {
    return device.is_cuda() || recipe.architecture.clipLength == 1 ? torch::MemoryFormat::ChannelsLast3d
                                                                   : torch::MemoryFormat::Contiguous;
}

}  // namespace

struct SynSeqLearner::Parts : torch::nn::Module {
    Parts(const SynSeqRecipe& settings, torch::Device where)
        : recipe(settings),
          device(where),
          network(register_module("network", std::make_shared<SynSeqNet>(settings.architecture))),
          pretrainingHead(register_module("head", torch::nn::Linear(8 * settings.architecture.width, 1))) {
        const torch::NoGradGuard noGradients;
        for (const auto& kernel : network->parameters()) {
            if (kernel.dim() == 5) {
                torch::nn::init::kaiming_normal_(kernel, 0, torch::kFanOut, torch::kReLU);
                kernel.set_data(laidOut(kernel));
            }
        }
        to(device);
    }

    [[nodiscard]] torch::Tensor laidOut(const torch::Tensor& tensor) const {
        return torch::empty_like(tensor, layoutFor(recipe, device)).copy_(tensor);
    }

    torch::Tensor featuresOf(std::span<const Example> batch) {
        std::vector<torch::Tensor> inputs;
        for (const Example& example : batch) {
            for (const Clip& clip : example.clips) {
                inputs.push_back(network->inputOf(clip, device));
            }
        }
        const Autocast autocast(device, recipe.precision);
        const torch::AutoGradMode gradients(torch::GradMode::is_enabled() && stage != Stage::frozen);
        return network->activations(laidOut(torch::stack(inputs))).to(torch::kFloat).mean({2, 3, 4});
    }

    /// For each example, the logit of disease and, after the backbone stage, the scaled score.
    torch::Tensor outputsOf(std::span<const Example> batch) {
        const auto features = featuresOf(batch);
        if (stage == Stage::backbone) {
            return pretrainingHead(features);
        }
        std::vector<torch::Tensor> outputs;
        std::int64_t first = 0;
        for (const Example& example : batch) {
            outputs.push_back(network->outputs(features.narrow(0, first, std::ssize(example.clips))).mean(0));
            first += std::ssize(example.clips);
        }
        return torch::stack(outputs);
    }

    /// The paper's equations 4 to 6, before the mean over the batch.
    [[nodiscard]] torch::Tensor lossesOf(const torch::Tensor& outputs, std::span<const Example> batch) const {
        const auto column = [&](double Example::* member) {
            std::vector<double> values(batch.size());
            std::ranges::transform(batch, values.begin(), member);
            return torch::tensor(values, outputs.options());
        };
        const auto scores = column(&Example::score);
        const auto classification = torch::binary_cross_entropy_with_logits(
            outputs.select(1, 0), (scores > 0).to(torch::kFloat), {}, {}, at::Reduction::None);
        if (stage == Stage::backbone) {
            return column(&Example::weight) * classification;
        }
        const auto regression = (outputs.select(1, 1) - network->scaled(scores)).square();
        return column(&Example::weight) * (regression + recipe.diseaseLossWeight * classification);
    }

    SynSeqRecipe recipe;
    torch::Device device;
    std::shared_ptr<SynSeqNet> network;
    torch::nn::Linear pretrainingHead;
    Stage stage = Stage::backbone;
    std::unique_ptr<torch::optim::Adam> optimizer;
};

SynSeqLearner::SynSeqLearner(const SynSeqRecipe& recipe, Device device, std::uint64_t seed) {
    makeCudnnRepeatable();
    torch::manual_seed(seed);
    parts_ = std::make_unique<Parts>(recipe, torchDevice(device));
    begin(Stage::backbone);
}

SynSeqLearner::~SynSeqLearner() = default;

void SynSeqLearner::load(const Weights& weights) {
    replaceWeights(*parts_->network, weights);
}

Weights SynSeqLearner::weights() const {
    return weightsOf(*parts_->network);
}

Weights SynSeqLearner::gradients() const {
    Weights gradients;
    for (const auto& parameter : parts_->network->named_parameters()) {
        if (parameter->grad().defined()) {
            gradients[parameter.key()] = arrayOf(parameter->grad());
        }
    }
    return gradients;
}

// Adam passes over what has no gradient, so every stage can give it every parameter.
void SynSeqLearner::begin(Stage stage) {
    parts_->stage = stage;
    parts_->optimizer = std::make_unique<FusedAdam>(
        parts_->parameters(), torch::optim::AdamOptions().weight_decay(parts_->recipe.weightDecay));
}

double SynSeqLearner::learn(std::span<const Example> batch, Pace pace) {
    auto& options = dynamic_cast<torch::optim::AdamOptions&>(parts_->optimizer->param_groups().front().options());
    options.lr(pace.learningRate).betas({pace.momentum, 0.999});
    parts_->train(parts_->stage != Stage::frozen);  // A frozen backbone keeps its batch statistics too.
    parts_->optimizer->zero_grad();
    const auto loss = parts_->lossesOf(parts_->outputsOf(batch), batch).mean();
    loss.backward();
    parts_->optimizer->step();
    return loss.item<double>();
}

std::vector<Answer> SynSeqLearner::answer(std::span<const Example> batch) {
    const torch::NoGradGuard noGradients;
    parts_->eval();
    const auto outputs = parts_->outputsOf(batch);
    const auto losses = parts_->lossesOf(outputs, batch);
    std::vector<Answer> answers;
    for (std::int64_t index = 0; index < outputs.size(0); ++index) {
        Answer& answer = answers.emplace_back(losses[index].item<double>(), outputs[index][0].item<double>() > 0);
        if (parts_->stage != Stage::backbone) {
            answer.score = parts_->network->inPoints(outputs[index][1]).relu().item<double>();
        }
    }
    return answers;
}

void SynSeqLearner::save(const Checkpoint& checkpoint, const TrainingLog& log) const {
    checkpoint.save(*parts_, *parts_->optimizer, log);
}

std::optional<TrainingLog> SynSeqLearner::restore(const Checkpoint& checkpoint) {
    return checkpoint.restore(*parts_, *parts_->optimizer);
}

}  // namespace cathlens
