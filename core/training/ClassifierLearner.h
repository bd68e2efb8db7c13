#pragma once

#include <memory>

#include "networks/Architectures.h"
#include "networks/Arrays.h"
#include "training/Checkpoint.h"
#include "training/ClassifierRecipe.h"
#include "training/OneCycle.h"

namespace cathlens {

/// One entry of each for every example.
struct ClassifierBatch {
    std::vector<Clip> stacks;
    std::vector<ClinicalInput> clinical;
    /// 1 for the second class.
    std::vector<float> labels;
    std::vector<std::optional<double>> syntaxScores;
};

/// A classifier with its optimiser, and the best weights that it has had.
class ClassifierLearner {
public:
    ClassifierLearner(const ClassifierArchitecture& architecture, Device device, const ClassifierRecipe& recipe,
                      std::uint64_t seed);
    ~ClassifierLearner();

    /// Replaces those weights. Throws InputError when one does not fit.
    void load(const Weights& weights);
    [[nodiscard]] Weights weights() const;

    void restartOptimiser();
    /// One step. Returns the loss. `seed` decides the dropout.
    double learn(const ClassifierBatch& batch, Pace pace, std::uint64_t seed);
    [[nodiscard]] std::vector<float> logOdds(const ClassifierBatch& batch);

    /// Keeps the weights if no epoch has had a lower loss.
    void endEpoch(double validationLoss);
    [[nodiscard]] int epochsSinceBest() const;
    /// The epochs that follow compete only with each other.
    void revertToBest();

    void save(const Checkpoint& checkpoint, const TrainingLog& log) const;
    std::optional<TrainingLog> restore(const Checkpoint& checkpoint);

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

}  // namespace cathlens
