#include "training/AnatomyLoss.h"

#include "analysis/ArcadeCategories.h"

namespace cathlens {
namespace {

/// How much of the blame is lifted for outlining a branch that ARCADE passed over. Not all, or the network could call
/// any shadow such a branch.
constexpr double pardon = 0.85;

/// N × 1 × H × W bytes.
torch::Tensor stacked(std::span<const AnatomySample> samples, cv::Mat1b AnatomySample::* layer, torch::Device device) {
    std::vector<torch::Tensor> layers;
    for (const AnatomySample& sample : samples) {
        const cv::Mat1b& image = sample.*layer;
        layers.push_back(torch::from_blob(image.data, {1, image.rows, image.cols}, torch::kUInt8));
    }
    return torch::stack(layers).to(device);
}

/// N × 25 × 1 × 1: 1 for the segments that a frame may show without an outline.
torch::Tensor passedOver(std::span<const AnatomySample> samples, torch::Device device) {
    std::vector<float> flags;
    for (const AnatomySample& sample : samples) {
        for (const Segment segment : arcadeSegments) {
            flags.push_back(sample.passedOver.contains(segment) ? 1 : 0);
        }
    }
    return torch::tensor(flags).view({-1, AnatomyNet::segmentClasses, 1, 1}).to(device);
}

/// Cross-entropy for a steady gradient, and Dice over the batch because the outlines cover so few pixels.
torch::Tensor outlineLoss(const torch::Tensor& logits, const torch::Tensor& truth, const torch::Tensor& known) {
    const auto found = logits.sigmoid() * known;
    const auto dice = (2 * (found * truth).sum() + 1) / (found.sum() + truth.sum() + 1);
    const auto entropy = torch::binary_cross_entropy_with_logits(logits, truth, {}, {}, at::Reduction::None);
    return 4 * (entropy * known).mean() + 1 - dice;
}

/// Dice for each outlined segment of each frame, so that a short branch counts as much as a trunk.
torch::Tensor segmentLoss(const torch::Tensor& lumen, const torch::Tensor& names, const torch::Tensor& outlined,
                          const torch::Tensor& classes) {
    const auto coarse = [](const torch::Tensor& map) { return torch::avg_pool2d(map, AnatomyNet::block); };
    const auto byClass = [&](const torch::Tensor& map) {
        return torch::zeros({names.size(0), names.size(1)}, names.options())
            .scatter_add(1, classes.flatten(1), map.flatten(1));
    };
    const auto truth = byClass(coarse(outlined));
    const auto both = byClass(coarse(lumen * outlined) * names.gather(1, classes));
    const auto found = (coarse(lumen) * names).sum({2, 3});
    const auto present = truth > 4;
    return ((1 - 2 * both / (found + truth + 1e-3)) * present).sum() / present.sum().clamp_min(1);
}

}  // namespace

std::vector<torch::Tensor> anatomyLoss(AnatomyNet& network, std::span<const AnatomySample> samples,
                                       torch::Device device) {
    std::vector<float> sides;
    for (const AnatomySample& sample : samples) {
        if (sample.rightProbability) {
            sides.insert(sides.end(), {1 - *sample.rightProbability, *sample.rightProbability});
        }
    }
    const auto named = samples.first(sides.size() / 2);
    const auto ofNamed = [&](const torch::Tensor& batch) { return batch.narrow(0, 0, std::ssize(named)); };
    const auto unit = [&](auto layer) { return stacked(samples, layer, device).to(torch::kFloat).div_(255); };
    const auto categories = stacked(named, &AnatomySample::segments, device).to(torch::kFloat);
    const auto outlined = categories.clamp_max(1);
    const auto coarseCategories = torch::max_pool2d(categories, AnatomyNet::block);
    const auto coarseOutlined = coarseCategories.clamp_max(1);
    const auto classes = (coarseCategories - coarseOutlined).to(torch::kLong);

    const auto output = network.forward(unit(&AnatomySample::picture));
    const auto lumen = ofNamed(output.lumen);
    const auto logNames = ofNamed(output.segments).contiguous().log_softmax(1);
    const auto names = logNames.exp();
    const auto excuse = torch::upsample_nearest2d((names * passedOver(named, device)).sum(1, /*keepdim=*/true),
                                                  {lumen.size(2), lumen.size(3)});
    return {outlineLoss(lumen, outlined, 1 - pardon * excuse * (1 - outlined)),
            outlineLoss(output.stenosis, unit(&AnatomySample::stenosis), unit(&AnatomySample::stenosisKnown)),
            -0.3 * (logNames.gather(1, classes) * coarseOutlined).sum() / coarseOutlined.sum().clamp_min(1),
            segmentLoss(lumen.sigmoid(), names, outlined, classes),
            0.3 * torch::cross_entropy_loss(network.side(ofNamed(output.sideFeatures).mean({2, 3})),
                                            torch::tensor(sides).view({-1, 2}).to(device))};
}

}  // namespace cathlens
