#include "networks/AnatomyModel.h"

#include "errors/InputError.h"
#include "language/Translation.h"
#include "networks/AnatomyNet.h"
#include "networks/Batches.h"
#include "networks/StripNet.h"

namespace cathlens {
namespace {

std::vector<FrameGlance> glancesOf(AnatomyNet& network, const torch::Tensor& frames, std::int64_t count) {
    const auto output = network.forward(frames, AnatomyNet::Segments::leftOut);
    const auto mean = output.sideFeatures.mean({2, 3}).requires_grad_();
    const auto logits = network.side(mean);
    const auto logOddsOfRight = logits.select(1, 1) - logits.select(1, 0);
    const auto gradient = gradientOf(logOddsOfRight, mean);
    const auto right = logOddsOfRight.sigmoid().cpu();
    const auto lumen = torch::threshold(output.lumen.sigmoid(), 0.25, 0).mean({1, 2, 3}).cpu();
    const auto forLeft = gradCam(output.sideFeatures, -gradient).cpu();
    const auto forRight = gradCam(output.sideFeatures, gradient).cpu();
    std::vector<FrameGlance> glances;
    glances.reserve(static_cast<size_t>(count));
    for (std::int64_t frame = 0; frame < count; ++frame) {
        glances.push_back({right[frame].item<float>(), lumen[frame].item<float>(), planeOf<float>(forLeft[frame]),
                           planeOf<float>(forRight[frame])});
    }
    return glances;
}

}  // namespace

AnatomyModel::AnatomyModel(const AnatomyArchitecture& architecture, const Weights& weights, const Weights& stripWeights,
                           Arithmetic arithmetic)
    : architecture_(architecture), device_(arithmetic.device) {
    if (architecture.widths.size() < 3 || architecture.widths.size() > 8 || architecture_.inputSize % 8 != 0) {
        throw InputError(translated("an anatomy network has 3 to 8 widths, and an input size divisible by 8"));
    }
    onDevice_ = frozenNetwork<AnatomyNet>(architecture, weights, arithmetic);
    onCpu_ = device_ == Device::cpu ? onDevice_ : frozenNetwork<AnatomyNet>(architecture, weights, Device::cpu);
    if (architecture.stripWidth > 0) {
        // Not fused, which would make new machine code for every length of vessel.
        stripNetwork_ = std::make_shared<StripNet>(architecture.stripWidth);
        loadForInference(*stripNetwork_, stripWeights);
        for (const auto& kernel : stripNetwork_->parameters()) {
            kernel.set_data(kernel.dim() == 4 ? channelsLast(kernel, torch::kFloat) : kernel.detach());
        }
    }
}

FrameGlance AnatomyModel::glance(const GreyPlane& frame) const {
    return glancesOf(*onCpu_, resizedFrames({&frame, 1}, architecture_.inputSize, torch::kCPU), 1).front();
}

std::vector<FrameGlance> AnatomyModel::glance(size_t count, const FrameAt& frameAt) const {
    return mapFrames(
        device_, architecture_.inputSize, count, frameAt,
        [&](const torch::Tensor& frames, std::int64_t used) { return glancesOf(*onDevice_, frames, used); });
}

FrameOutlines AnatomyModel::outline(const GreyPlane& frame, std::span<const std::int64_t> allowedClasses) const {
    const auto output = onCpu_->forward(resizedFrames({&frame, 1}, architecture_.inputSize, torch::kCPU));
    const auto allowed = torch::tensor(std::vector(allowedClasses.begin(), allowedClasses.end()));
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
    const auto picture = torch::tensor(strip.picture.values, torch::kUInt8).view({1, 1, -1, VesselStrip::columns});
    const auto onVessel = torch::tensor(strip.onVessel).unsqueeze(0);
    return planeOf<float>(stripNetwork_->forward(picture / 255.0, onVessel).sigmoid()).values;
}

}  // namespace cathlens
