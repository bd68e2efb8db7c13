#include "training/Descent.h"

#include <format>
#include <numbers>
#include <opencv2/core.hpp>
#include <random>

#include "training/Muon.h"

namespace cathlens {
namespace {

constexpr double weightDecay = 0.1;

/// A short linear warm-up, then a cosine down to nothing.
double learningRateAt(int step, const Descent& descent) {
    const double done = (step + 0.5) / descent.steps;
    return descent.learningRate * std::min(1.0, done / 0.03) * (1 + std::cos(std::numbers::pi * done)) / 2;
}

}  // namespace

void descend(const std::shared_ptr<torch::nn::Module>& network, const Descent& descent, const Progress& progress) {
    Muon muon(network);
    torch::optim::AdamW adam(muon.otherParameters(), torch::optim::AdamWOptions().weight_decay(0.01));
    TrainingLog log =
        descent.checkpoint.restore(muon, adam).value_or(TrainingLog{.losses = "step," + descent.lossNames + '\n'});
    while (log.step < descent.steps) {
        progress.report({descent.activity, log.step, descent.steps});
        std::seed_seq seeds{descent.seed, log.step};
        cv::RNG random(std::mt19937_64{seeds}());
        const auto terms = descent.lossOfBatch(random);
        network->zero_grad();
        torch::stack(terms).sum().backward();
        torch::nn::utils::clip_grad_norm_(network->parameters(), 2.0);
        const double rate = learningRateAt(log.step, descent);
        adam.param_groups().front().options().set_lr(rate);
        adam.step();
        muon.step(rate, weightDecay);

        log.losses += std::to_string(++log.step);
        for (const auto& term : terms) {
            log.losses += std::format(",{:.4f}", finiteLoss(term.item<double>()));
        }
        log.losses += '\n';
        if (log.step % descent.stepsBetweenCheckpoints == 0 || log.step == descent.steps) {
            descent.checkpoint.save(muon, adam, log);
        }
    }
}

}  // namespace cathlens
