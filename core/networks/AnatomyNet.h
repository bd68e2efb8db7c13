#pragma once

#include "networks/Architectures.h"
#include "networks/Convolution.h"

namespace cathlens {

/// A U-Net that folds 4 × 4 pixel blocks into channels on the way in and unfolds them on the way out, so that outlines
/// keep the input's resolution while no convolution runs at it.
class AnatomyNet : public torch::nn::Module {
public:
    static constexpr int block = 4;
    static constexpr int segmentClasses = 25;

    /// Logits, and the features that the side is read from.
    struct Output {
        torch::Tensor lumen;         ///< N × 1 × size × size
        torch::Tensor stenosis;      ///< N × 1 × size × size
        torch::Tensor segments;      ///< N × 25 × size/4 × size/4; means something only inside the lumen
        torch::Tensor sideFeatures;  ///< N × C × h × w
    };

    enum class Segments : std::uint8_t { named, leftOut };

    explicit AnatomyNet(const AnatomyArchitecture& architecture);

    /// From then on it runs fused convolutions, and cannot be trained.
    void freeze(Arithmetic arithmetic);

    /// `frames` is N × 1 × size × size in [0, 1].
    Output forward(const torch::Tensor& frames, Segments segments = Segments::named);

    /// Logits of left and right, from the spatial mean of the side features.
    torch::Tensor side(const torch::Tensor& meanFeatures);

private:
    template <typename Layers>
    torch::Tensor through(Layers& layers, torch::Tensor features) const;

    std::vector<torch::nn::Sequential> down_;
    std::vector<torch::nn::Conv2d> narrow_;
    std::vector<torch::nn::Sequential> up_;
    torch::nn::Conv2d outlines_{nullptr};
    torch::nn::Conv2d segments_{nullptr};
    torch::nn::Linear side_{nullptr};
    /// What stands in for each of those once frozen.
    std::map<const torch::nn::Module*, std::vector<FusedConvolution>> fused_;
};

}  // namespace cathlens
