#include "networks/Classifier.h"

#include "networks/ClassifierNet.h"

namespace cathlens {

struct Classifier::Look {
    std::vector<torch::Tensor> activationsByFold;
};

Classifier::Classifier(const ClassifierArchitecture& architecture, const std::function<Weights(int)>& weightsOfFold,
                       Device device)
    : device_(device) {
    for (int fold = 0; fold < architecture.folds; ++fold) {
        folds_.push_back(std::make_shared<ClassifierNet>(architecture));
        loadForInference(*folds_.back(), weightsOfFold(fold), torchDevice(device));
    }
}

std::shared_ptr<const Classifier::Look> Classifier::look(std::span<const Clip> stacks) const {
    const auto images = folds_.front()->imagesOf(stacks, torchDevice(device_));
    auto look = std::make_shared<Look>();
    for (const auto& network : folds_) {
        look->activationsByFold.push_back(network->activations(images));
    }
    return look;
}

Verdict Classifier::decide(const Look& look, const ClinicalInput& clinical) const {
    std::vector<torch::Tensor> odds;
    std::vector<torch::Tensor> gradients;
    for (size_t fold = 0; fold < folds_.size(); ++fold) {
        const auto mean = look.activationsByFold[fold].mean({2, 3}).requires_grad_();
        odds.push_back(folds_[fold]->logOdds(mean, folds_[fold]->clinicalOf(clinical).expand({mean.size(0), -1})));
        gradients.push_back(gradientOf(odds.back(), mean));
    }
    const auto logOdds = torch::cat(odds).detach().to(torch::kDouble);
    Verdict verdict{.probability = logOdds.sigmoid().mean().item<double>(), .logOdds = logOdds.mean().item<double>()};
    if (const auto activations = torch::cat(look.activationsByFold); activations.numel() > 0) {
        const auto gradient = torch::cat(gradients);
        verdict.evidence = {planeOf<float>(gradCam(activations, -gradient).mean(0)),
                            planeOf<float>(gradCam(activations, gradient).mean(0))};
    }
    return verdict;
}

std::vector<float> Classifier::featuresOf(const Look& look, const ClinicalInput& clinical) const {
    const auto mean = look.activationsByFold.front().mean({0, 2, 3}).cpu();
    return arrayOf(torch::cat({mean, folds_.front()->clinicalOf(clinical)[0]})).values;
}

}  // namespace cathlens
