#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>

#include "networks/Architectures.h"
#include "networks/Arrays.h"
#include "networks/Device.h"

namespace cathlens {

class ClassifierNet;

struct Verdict {
    /// Of the second class: the right coronary, a representative frame, or CABG.
    double probability = 0;
    /// Still tells frames apart where the probability has rounded to 1.
    double logOdds = 0;
    /// What spoke for each class. Empty for a classifier that sees no frames.
    std::array<HeatPlane, 2> evidence;
};

/// Copies share their networks, and may be used on several threads.
class Classifier {
public:
    /// What the ResNets made of some frames. Deciding again from it, with other clinical values, takes milliseconds.
    struct Look;

    enum class Evidence : std::uint8_t { wanted, unwanted };

    /// Throws InputError when the weights do not fit.
    Classifier(const ClassifierArchitecture& architecture, const std::function<Weights(int)>& weightsOfFold,
               Arithmetic arithmetic);
    /// Of one fold.
    Classifier(const ClassifierArchitecture& architecture, const Weights& weights, Arithmetic arithmetic)
        : Classifier(architecture, [&](int /*fold*/) { return Weights(weights); }, arithmetic) {}

    /// Each frame by itself, as the mean over the folds.
    [[nodiscard]] std::vector<Verdict> classify(size_t count, const FrameAt& frameAt, Evidence evidence) const;

    /// Each stack has a frame for each channel, or one for all.
    [[nodiscard]] std::shared_ptr<const Look> look(std::span<const Clip> stacks) const;
    /// The mean over the folds and the stacks.
    [[nodiscard]] Verdict decide(const Look& look, const ClinicalInput& clinical = {}) const;
    /// What the first fold's head takes: the mean activations, then the standardised clinical values.
    [[nodiscard]] std::vector<float> featuresOf(const Look& look, const ClinicalInput& clinical) const;

private:
    Device device_;
    int inputSize_;
    std::vector<std::shared_ptr<ClassifierNet>> folds_;
};

}  // namespace cathlens
