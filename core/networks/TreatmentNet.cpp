#include "networks/TreatmentNet.h"

namespace cathlens {
namespace {

constexpr double dropoutRate = 0.5;

}  // namespace

TreatmentNet::TreatmentNet(int width, int clinicalCount)
    : backbone_(register_module("backbone", std::make_shared<ResNet50>(width))) {
    namespace nn = torch::nn;
    const int joined = ResNet50::featuresPerWidth * width + clinicalCount;
    const int wide = 16 * width;
    const int narrow = 8 * width;
    head_ = register_module(
        "head", nn::Sequential(nn::Linear(joined, wide), nn::BatchNorm1d(wide), nn::ReLU(), nn::Dropout(dropoutRate),
                               nn::Linear(wide, narrow), nn::BatchNorm1d(narrow)));
    shortcut_ = register_module("shortcut", nn::Linear(joined, narrow));
    output_ = register_module("output", nn::Linear(narrow, 2));
}

torch::Tensor TreatmentNet::classify(const torch::Tensor& meanActivations, const torch::Tensor& clinical) {
    const auto joined = torch::cat({meanActivations, clinical}, 1);
    return output_(torch::dropout((head_->forward(joined) + shortcut_(joined)).relu(), dropoutRate, is_training()));
}

}  // namespace cathlens
