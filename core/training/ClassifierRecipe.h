#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "training/TrainingPlace.h"

namespace cathlens {

/// The defaults are the treatment paper's, which sets no limit on the epochs.
struct ClassifierRecipe {
    int mostEpochs = 100;
    /// Training stops after this many epochs without a lower validation loss.
    int patience = 15;
    double learningRate = 1e-4;
    /// The rate is then the peak of a OneCycle schedule, which suits training from scratch.
    bool oneCycle = false;
    int batchSize = 32;
    /// A ResNet-50's weights, to start the backbone from.
    std::optional<std::filesystem::path> imageNet;
    /// Not in the paper: of a second loss, which has the backbone predict each artery's score too. A score says far
    /// more about the frames than one decision does.
    double scoreWeight = 0;
    int seed = 1;
    Precision precision = Precision::fp32;
};

/// What a selector makes of the runs that have no key frame.
enum class SelectorMethod : std::uint8_t { supervised, pseudoLabels, curriculum, antiCurriculum };

constexpr std::string_view nameOf(SelectorMethod method) {
    return std::array{"supervised", "pseudo-labels", "curriculum", "anti-curriculum"}.at(static_cast<size_t>(method));
}

struct SelectorPlan {
    SelectorMethod method = SelectorMethod::curriculum;
    int epochsPerRound = 5;
    /// Of the training patients. The others' key frames are hidden, to try the methods on a fully labelled cohort.
    double labelledShare = 1;
};

}  // namespace cathlens
