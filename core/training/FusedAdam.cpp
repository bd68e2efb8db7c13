#include "training/FusedAdam.h"

#include <ATen/ATen.h>

namespace cathlens {

torch::Tensor FusedAdam::step(LossClosure /*closure*/) {
    const torch::NoGradGuard noGradients;
    for (auto& group : param_groups()) {
        std::vector<torch::Tensor> weights;
        std::vector<torch::Tensor> gradients;
        std::vector<torch::Tensor> means;
        std::vector<torch::Tensor> squares;
        std::vector<float> steps;
        for (const torch::Tensor& parameter : group.params()) {
            if (!parameter.grad().defined()) {
                continue;
            }
            auto& kept = state()[parameter.unsafeGetTensorImpl()];
            if (!kept) {
                auto fresh = std::make_unique<torch::optim::AdamParamState>();
                fresh->exp_avg(at::zeros_like(parameter)).exp_avg_sq(at::zeros_like(parameter));
                kept = std::move(fresh);
            }
            auto& moments = dynamic_cast<torch::optim::AdamParamState&>(*kept);
            moments.step(moments.step() + 1);
            weights.push_back(parameter);
            gradients.push_back(parameter.grad());
            means.push_back(moments.exp_avg());
            squares.push_back(moments.exp_avg_sq());
            steps.push_back(static_cast<float>(moments.step()));
        }
        const auto& options = dynamic_cast<const torch::optim::AdamOptions&>(group.options());
        const auto [momentum, decayOfSquares] = options.betas();
        at::_fused_adam_(weights, gradients, means, squares, /*max_exp_avg_sqs=*/{},
                         at::tensor(steps).to(weights.at(0).device(), at::kFloat, /*non_blocking=*/true).unbind(),
                         options.lr(), momentum, decayOfSquares, options.weight_decay(), options.eps(),
                         /*amsgrad=*/false, /*maximize=*/false);
    }
    return {};
}

}  // namespace cathlens
