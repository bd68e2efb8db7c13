#pragma once

#include <memory>
#include <span>

#include "networks/Arrays.h"
#include "networks/Device.h"
#include "training/Checkpoint.h"
#include "training/OneCycle.h"
#include "training/SynSeqRecipe.h"

namespace cathlens {

/// One side of a study, or in the backbone stage one of its runs.
struct Example {
    std::vector<Clip> clips;
    double score = 0;
    double weight = 1;
};

struct Answer {
    double loss = 0;
    bool diseased = false;
    /// Absent in the backbone stage.
    std::optional<double> score;
};

/// One side's network with its losses and optimiser.
class SynSeqLearner {
public:
    SynSeqLearner(const SynSeqRecipe& recipe, Device device, std::uint64_t seed);
    ~SynSeqLearner();

    /// Replaces those weights. Throws InputError when one does not fit.
    void load(const Weights& weights);
    [[nodiscard]] Weights weights() const;
    /// Of the last step.
    [[nodiscard]] Weights gradients() const;

    /// Starts a new optimiser.
    void begin(Stage stage);
    /// One step. Returns the loss.
    double learn(std::span<const Example> batch, Pace pace);
    [[nodiscard]] std::vector<Answer> answer(std::span<const Example> batch);

    void save(const Checkpoint& checkpoint, const TrainingLog& log) const;
    std::optional<TrainingLog> restore(const Checkpoint& checkpoint);

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

}  // namespace cathlens
