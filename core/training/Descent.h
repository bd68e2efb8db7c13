#pragma once

#include <functional>

#include "jobs/Progress.h"
#include "networks/Tensors.h"
#include "training/Checkpoint.h"

namespace cv {
class RNG;
}

namespace cathlens {

struct Descent {
    std::string activity;
    int steps = 0;
    double learningRate = 0;
    int seed = 0;
    int stepsBetweenCheckpoints = 0;
    Checkpoint checkpoint;
    /// Of the terms that `lossOfBatch` returns, as a CSV header.
    std::string lossNames;
    /// The terms to minimise the sum of. The generator depends only on the seed and the step.
    std::function<std::vector<torch::Tensor>(cv::RNG&)> lossOfBatch;
};

/// Trains `network`, carrying on from the checkpoint, and ends with the same weights as a run that never stopped.
void descend(const std::shared_ptr<torch::nn::Module>& network, const Descent& descent, const Progress& progress);

}  // namespace cathlens
