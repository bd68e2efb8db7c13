#include "networks/TreatmentModel.h"

#include "networks/TreatmentNet.h"

namespace cathlens {

TreatmentModel::TreatmentModel(TreatmentArchitecture architecture, const Weights& weights, Device device)
    : architecture_(std::move(architecture)),
      device_(device),
      network_(
          std::make_shared<TreatmentNet>(architecture_.width, static_cast<int>(architecture_.clinicalMeans.size()))) {
    loadForInference(*network_, weights, torchDevice(device));
}

ViewPrediction TreatmentModel::predict(std::span<const GreyPlane, 3> frames,
                                       std::span<const std::optional<double>> clinical) const {
    std::vector<float> standardised;
    for (size_t i = 0; i < clinical.size(); ++i) {
        const double mean = architecture_.clinicalMeans.at(i);
        standardised.push_back(
            static_cast<float>((clinical[i].value_or(mean) - mean) / architecture_.clinicalDeviations.at(i)));
    }
    const auto device = torchDevice(device_);
    const auto channels = resizedFrames(frames, architecture_.inputSize, device).transpose(0, 1);
    const auto activations = network_->activations((channels - architecture_.mean) / architecture_.deviation);
    const auto mean = activations.mean({2, 3}).requires_grad_();
    const auto logits = network_->classify(mean, torch::tensor(standardised).unsqueeze(0).to(device));
    const auto logOddsOfCabg = logits.select(1, 1) - logits.select(1, 0);
    return {.cabgProbability = logOddsOfCabg.sigmoid().item<double>(),
            .heat = planeOf<float>(gradCam(activations, gradientOf(logOddsOfCabg.abs(), mean))[0])};
}

}  // namespace cathlens
