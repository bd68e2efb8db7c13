#include "networks/Classifier.h"

#include "networks/Batches.h"
#include "networks/ClassifierNet.h"

namespace cathlens {

struct Classifier::Look {
    std::vector<torch::Tensor> activationsByFold;
};

namespace {

using Folds = std::vector<std::shared_ptr<ClassifierNet>>;

Classifier::Look lookAt(const Folds& folds, const torch::Tensor& images) {
    Classifier::Look look;
    for (const auto& network : folds) {
        look.activationsByFold.push_back(network->activations(images));
    }
    return look;
}

/// Each is folds × images × ..., on the CPU.
struct Readings {
    torch::Tensor logOdds;
    /// Undefined without evidence.
    torch::Tensor heatAgainst;
    torch::Tensor heatFor;

    /// The mean over the folds and those images.
    [[nodiscard]] Verdict verdictOn(std::int64_t first, std::int64_t count) const {
        const auto odds = logOdds.narrow(1, first, count);
        Verdict verdict{.probability = odds.sigmoid().mean().item<double>(), .logOdds = odds.mean().item<double>()};
        if (heatFor.defined()) {
            verdict.evidence = {planeOf<float>(heatAgainst.narrow(1, first, count).flatten(0, 1).mean(0)),
                                planeOf<float>(heatFor.narrow(1, first, count).flatten(0, 1).mean(0))};
        }
        return verdict;
    }
};

Readings readingsOf(const Folds& folds, const Classifier::Look& look, const ClinicalInput& clinical,
                    Classifier::Evidence evidence) {
    const bool explains = evidence == Classifier::Evidence::wanted && look.activationsByFold.front().numel() > 0;
    std::vector<torch::Tensor> odds;
    std::vector<torch::Tensor> heatAgainst;
    std::vector<torch::Tensor> heatFor;
    for (size_t fold = 0; fold < folds.size(); ++fold) {
        const torch::Tensor& activations = look.activationsByFold[fold];
        const auto mean = meanOf(activations).requires_grad_(explains);
        odds.push_back(folds[fold]->logOdds(mean, folds[fold]->clinicalOf(clinical).expand({mean.size(0), -1})));
        if (explains) {
            const auto gradient = gradientOf(odds.back(), mean);
            heatAgainst.push_back(gradCam(activations, -gradient));
            heatFor.push_back(gradCam(activations, gradient));
        }
    }
    const auto logOdds = torch::stack(odds).detach().to(torch::kCPU, torch::kDouble);
    return explains ? Readings{logOdds, torch::stack(heatAgainst).cpu(), torch::stack(heatFor).cpu()}
                    : Readings{logOdds};
}

}  // namespace

Classifier::Classifier(const ClassifierArchitecture& architecture, const std::function<Weights(int)>& weightsOfFold,
                       Arithmetic arithmetic)
    : device_(arithmetic.device), inputSize_(architecture.inputSize) {
    for (int fold = 0; fold < architecture.folds; ++fold) {
        folds_.push_back(frozenNetwork<ClassifierNet>(architecture, weightsOfFold(fold), arithmetic));
    }
}

std::vector<Verdict> Classifier::classify(size_t count, const FrameAt& frameAt, Evidence evidence) const {
    return mapFrames(device_, inputSize_, count, frameAt, [&](const torch::Tensor& frames, std::int64_t used) {
        const Readings readings = readingsOf(folds_, lookAt(folds_, folds_.front()->imagesOf(frames)), {}, evidence);
        std::vector<Verdict> verdicts;
        verdicts.reserve(static_cast<size_t>(used));
        for (std::int64_t frame = 0; frame < used; ++frame) {
            verdicts.push_back(readings.verdictOn(frame, 1));
        }
        return verdicts;
    });
}

std::shared_ptr<const Classifier::Look> Classifier::look(std::span<const Clip> stacks) const {
    return std::make_shared<const Look>(lookAt(folds_, folds_.front()->imagesOf(stacks, torchDevice(device_))));
}

Verdict Classifier::decide(const Look& look, const ClinicalInput& clinical) const {
    const Readings readings = readingsOf(folds_, look, clinical, Evidence::wanted);
    return readings.verdictOn(0, readings.logOdds.size(1));
}

std::vector<float> Classifier::featuresOf(const Look& look, const ClinicalInput& clinical) const {
    const auto mean = look.activationsByFold.front().mean({0, 2, 3}).cpu();
    return arrayOf(torch::cat({mean, folds_.front()->clinicalOf(clinical)[0]})).values;
}

}  // namespace cathlens
