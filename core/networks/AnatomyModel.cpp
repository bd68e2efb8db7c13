#include "networks/AnatomyModel.h"

#include "errors/InputError.h"
#include "networks/AnatomyNet.h"
#include "networks/StripNet.h"

namespace cathlens {
namespace {

/// Both networks run channels-last, and would otherwise copy every kernel into that layout for every frame.
void loadChannelsLast(torch::nn::Module& network, const Weights& weights, Device device) {
    loadForInference(network, weights, torchDevice(device));
    for (const auto& parameter : network.parameters()) {
        if (parameter.dim() == 4) {
            parameter.set_data(parameter.contiguous(torch::MemoryFormat::ChannelsLast));
        }
    }
}

}  // namespace

AnatomyModel::AnatomyModel(const AnatomyArchitecture& architecture, const Weights& weights, const Weights& stripWeights,
                           Device device)
    : architecture_(architecture), device_(device) {
    if (architecture.widths.size() < 3 || architecture.widths.size() > 8 || architecture_.inputSize % 8 != 0) {
        throw InputError("an anatomy network has 3 to 8 widths, and an input size divisible by 8");
    }
    network_ = std::make_shared<AnatomyNet>(architecture);
    loadChannelsLast(*network_, weights, device);
    if (architecture.stripWidth > 0) {
        stripNetwork_ = std::make_shared<StripNet>(architecture.stripWidth);
        loadChannelsLast(*stripNetwork_, stripWeights, device);
    }
}

FrameGlance AnatomyModel::glance(const GreyPlane& frame) const {
    const auto output = network_->forward(resizedFrames({&frame, 1}, architecture_.inputSize, torchDevice(device_)));
    const auto mean = output.sideFeatures.mean({2, 3}).requires_grad_();
    const auto logits = network_->side(mean);
    const auto logOddsOfRight = logits.select(1, 1) - logits.select(1, 0);
    const auto gradient = gradientOf(logOddsOfRight, mean);
    const auto lumen = output.lumen.sigmoid();
    return {.rightProbability = logOddsOfRight.sigmoid().item<float>(),
            .lumenShare = (lumen * (lumen > 0.25)).mean().item<float>(),
            .evidenceForLeft = planeOf<float>(gradCam(output.sideFeatures, -gradient)[0]),
            .evidenceForRight = planeOf<float>(gradCam(output.sideFeatures, gradient)[0])};
}

FrameOutlines AnatomyModel::outline(const GreyPlane& frame, std::span<const std::int64_t> allowedClasses) const {
    const auto device = torchDevice(device_);
    const auto output = network_->forward(resizedFrames({&frame, 1}, architecture_.inputSize, device));
    const auto allowed = torch::tensor(std::vector(allowedClasses.begin(), allowedClasses.end())).to(device);
    const auto logits =
        resized(output.segments.index_select(1, allowed), architecture_.inputSize, architecture_.inputSize);
    return {.lumenProbability = planeOf<float>(output.lumen.sigmoid()[0][0]),
            .stenosisProbability = planeOf<float>(output.stenosis.sigmoid()[0][0]),
            .segmentClass = planeOf<std::uint8_t>(allowed.take(std::get<1>(logits.max(1))[0]))};
}

std::vector<float> AnatomyModel::readAlong(const VesselStrip& strip) const {
    if (!stripNetwork_) {
        return {};
    }
    const auto device = torchDevice(device_);
    const auto picture = torch::tensor(strip.picture.values, torch::kUInt8).view({1, 1, -1, VesselStrip::columns});
    const auto onVessel = torch::tensor(strip.onVessel).unsqueeze(0);
    return planeOf<float>(stripNetwork_->forward(picture.to(device) / 255.0, onVessel.to(device)).sigmoid()).values;
}

}  // namespace cathlens
