#include "networks/RegressorModel.h"

#include "networks/SynSeqNet.h"

namespace cathlens {

RegressorModel::RegressorModel(RegressorArchitecture architecture, const Weights& weights, Device device)
    : architecture_(architecture), device_(device), network_(std::make_shared<SynSeqNet>(architecture.width)) {
    loadForInference(*network_, weights, torchDevice(device));
}

SidePrediction RegressorModel::predict(size_t clipCount,
                                       const std::function<std::vector<GreyPlane>(size_t)>& clipAt) const {
    std::vector<torch::Tensor> perClip;
    for (size_t clip = 0; clip < clipCount; ++clip) {
        const auto frames = resizedFrames(clipAt(clip), architecture_.inputSize, torchDevice(device_));
        const auto input = (frames - architecture_.mean) / architecture_.deviation;
        perClip.push_back(network_->activations(input.transpose(0, 1).unsqueeze(0)));
    }
    const auto activations = torch::cat(perClip);
    const auto mean = activations.mean({2, 3, 4}).requires_grad_();
    const auto score = network_->predict(mean)[1] * architecture_.scoreScale;

    SidePrediction prediction{.score = std::max(0.0, score.item<double>())};
    for (const auto& clipHeat : gradCam(activations, gradientOf(score, mean)).unbind()) {
        auto& planes = prediction.heat.emplace_back();
        std::ranges::transform(clipHeat.unbind(), std::back_inserter(planes), planeOf<float>);
    }
    return prediction;
}

}  // namespace cathlens
