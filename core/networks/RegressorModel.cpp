#include "networks/RegressorModel.h"

#include "networks/Batches.h"
#include "networks/SynSeqNet.h"

namespace cathlens {

struct RegressorModel::Look {
    std::vector<torch::Tensor> activationsByFold;
};

RegressorModel::RegressorModel(RegressorArchitecture architecture, const std::function<Weights(int)>& weightsOfFold,
                               Arithmetic arithmetic)
    : architecture_(std::move(architecture)), device_(arithmetic.device) {
    for (int fold = 0; fold < architecture_.folds; ++fold) {
        networks_.push_back(frozenNetwork<SynSeqNet>(architecture_, weightsOfFold(fold), arithmetic));
    }
}

RegressorModel::Looks RegressorModel::look(size_t clipCount, const std::function<Clip(size_t)>& clipAt,
                                           const std::function<void(int)>& report) const {
    int passesDone = 0;
    return mapInBatches(clipCount, clipsInBatch(), clipAt, [&](std::span<const Clip> clips, size_t batchSize) {
        std::vector<torch::Tensor> inputs;
        for (const Clip& clip : clips) {
            inputs.push_back(networks_.front()->inputOf(clip, torchDevice(device_)));
        }
        const auto batch = filledUp(torch::stack(inputs), batchSize);
        std::vector<Look> looks(clips.size());
        for (const auto& network : networks_) {
            const auto byClip = network->activations(batch, [&] { report(passesDone); }).split(1);
            for (size_t clip = 0; clip < clips.size(); ++clip) {
                looks[clip].activationsByFold.push_back(byClip[clip]);
            }
            passesDone += static_cast<int>(clips.size());
        }
        Looks shared;
        for (Look& look : looks) {
            shared.push_back(std::make_shared<const Look>(std::move(look)));
        }
        return shared;
    });
}

SidePrediction RegressorModel::predict(const Looks& looks) const {
    SidePrediction prediction;
    std::vector<torch::Tensor> clipScores;
    std::vector<torch::Tensor> heat;
    for (size_t fold = 0; fold < networks_.size(); ++fold) {
        const SynSeqNet& network = *networks_[fold];
        std::vector<torch::Tensor> byClip;
        for (const auto& look : looks) {
            byClip.push_back(look->activationsByFold[fold]);
        }
        const auto activations = torch::cat(byClip);
        const auto mean = meanOf(activations).requires_grad_();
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
    for (const auto& clipHeat : torch::stack(heat).mean(0).cpu().unbind()) {
        auto& planes = prediction.heat.emplace_back();
        std::ranges::transform(clipHeat.unbind(), std::back_inserter(planes), planeOf<float>);
    }
    return prediction;
}

}  // namespace cathlens
