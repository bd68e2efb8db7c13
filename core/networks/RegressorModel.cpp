#include "networks/RegressorModel.h"

#include "networks/SynSeqNet.h"

namespace cathlens {

RegressorModel::RegressorModel(RegressorArchitecture architecture, const std::function<Weights(int)>& weightsOfFold,
                               Device device)
    : architecture_(std::move(architecture)), device_(device) {
    for (int fold = 0; fold < architecture_.folds; ++fold) {
        networks_.push_back(std::make_shared<SynSeqNet>(architecture_));
        loadForInference(*networks_.back(), weightsOfFold(fold), torchDevice(device));
    }
}

SidePrediction RegressorModel::predict(size_t clipCount, const std::function<Clip(size_t)>& clipAt,
                                       const std::function<void()>& beforePass) const {
    std::vector<std::vector<torch::Tensor>> activationsOfFold(networks_.size());
    for (size_t clip = 0; clip < clipCount; ++clip) {
        const auto input = networks_.front()->inputOf(clipAt(clip), torchDevice(device_)).unsqueeze(0);
        for (size_t fold = 0; fold < networks_.size(); ++fold) {
            beforePass();
            activationsOfFold[fold].push_back(networks_[fold]->activations(input));
        }
    }

    SidePrediction prediction;
    std::vector<torch::Tensor> clipScores;
    std::vector<torch::Tensor> heat;
    for (size_t fold = 0; fold < networks_.size(); ++fold) {
        const SynSeqNet& network = *networks_[fold];
        const auto activations = torch::cat(activationsOfFold[fold]);
        const auto mean = activations.mean({2, 3, 4}).requires_grad_();
        const auto outputs = network.outputs(mean);
        const auto score = network.inPoints(outputs.mean(0)[1]);
        prediction.foldScores.push_back(std::max(0.0, score.item<double>()));
        prediction.score += prediction.foldScores.back() / architecture_.folds;
        if (architecture_.diseaseHead) {
            prediction.diseaseProbabilities.push_back(outputs.mean(0)[0].sigmoid().item<double>());
        }
        clipScores.push_back(network.inPoints(outputs.select(1, 1)).relu());
        heat.push_back(gradCam(activations, gradientOf(score, mean)));
    }
    for (const auto& clipScore : torch::stack(clipScores).mean(0).unbind()) {
        prediction.clipScores.push_back(clipScore.item<double>());
    }
    for (const auto& clipHeat : torch::stack(heat).mean(0).unbind()) {
        auto& planes = prediction.heat.emplace_back();
        std::ranges::transform(clipHeat.unbind(), std::back_inserter(planes), planeOf<float>);
    }
    return prediction;
}

}  // namespace cathlens
