#include "training/AnatomyLoss.h"

namespace cathlens {
namespace {

/// N × 1 × H × W bytes.
torch::Tensor stacked(std::span<const AnatomySample> samples, cv::Mat1b AnatomySample::* layer, torch::Device device) {
    std::vector<torch::Tensor> layers;
    for (const AnatomySample& sample : samples) {
        const cv::Mat1b& image = sample.*layer;
        layers.push_back(torch::from_blob(image.data, {1, image.rows, image.cols}, torch::kUInt8));
    }
    return torch::stack(layers).to(device);
}

/// Cross-entropy for a steady gradient, and Dice over the batch because the outlines cover so few pixels.
torch::Tensor outlineLoss(const torch::Tensor& logits, const torch::Tensor& truth, const torch::Tensor& known = {}) {
    const auto found = known.defined() ? logits.sigmoid() * known : logits.sigmoid();
    const auto dice = (2 * (found * truth).sum() + 1) / (found.sum() + truth.sum() + 1);
    return 4 * torch::binary_cross_entropy_with_logits(logits, truth, known) + 1 - dice;
}

/// Only outlined pixels count: a vessel that ARCADE left out has no known name.
torch::Tensor segmentLoss(const torch::Tensor& logits, const torch::Tensor& categories) {
    const auto coarse = torch::max_pool2d(categories.to(torch::kFloat), AnatomyNet::block).flatten().to(torch::kLong);
    const auto outlined = coarse.nonzero().squeeze(1);
    const auto pixels = logits.permute({0, 2, 3, 1}).flatten(0, 2).index_select(0, outlined);
    return torch::cross_entropy_loss(pixels, coarse.index_select(0, outlined) - 1, {}, at::Reduction::Sum) /
           std::max<std::int64_t>(1, outlined.size(0));
}

}  // namespace

AnatomyLoss anatomyLoss(AnatomyNet& network, std::span<const AnatomySample> samples, torch::Device device) {
    std::vector<float> sides;
    for (const AnatomySample& sample : samples) {
        if (sample.rightProbability) {
            sides.insert(sides.end(), {1 - *sample.rightProbability, *sample.rightProbability});
        }
    }
    const auto outlined = std::ssize(sides) / 2;
    const auto categories = stacked(samples.first(sides.size() / 2), &AnatomySample::segments, device);
    const auto unit = [&](auto layer) { return stacked(samples, layer, device).to(torch::kFloat).div_(255); };

    const auto output = network.forward(unit(&AnatomySample::picture));
    const auto sideLogits = network.side(output.sideFeatures.narrow(0, 0, outlined).mean({2, 3}));
    return {
        .lumen = outlineLoss(output.lumen.narrow(0, 0, outlined), (categories > 0).to(torch::kFloat)),
        .stenosis = outlineLoss(output.stenosis, unit(&AnatomySample::stenosis), unit(&AnatomySample::stenosisKnown)),
        .segments = segmentLoss(output.segments.narrow(0, 0, outlined), categories),
        .side = torch::cross_entropy_loss(sideLogits, torch::tensor(sides).view({outlined, 2}).to(device))};
}

}  // namespace cathlens
