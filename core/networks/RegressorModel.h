#pragma once

#include <functional>
#include <memory>

#include "networks/Architectures.h"
#include "networks/Arrays.h"
#include "networks/Device.h"

namespace cathlens {

class SynSeqNet;

/// Scores are in SYNTAX points, and never below 0.
struct SidePrediction {
    /// The mean of `foldScores`.
    double score = 0;
    std::vector<double> foldScores;
    /// One for each fold. Empty when the network's disease output has no known meaning.
    std::vector<double> diseaseProbabilities;
    /// The estimate as each clip is read, averaged over the folds.
    std::vector<double> clipScores;
    /// For each clip, what raised the score. Plane n is centred on frame n × RegressorModel::framesPerHeatPlane.
    std::vector<std::vector<HeatPlane>> heat;
};

/// SynSeq or MVL for one artery: a network for each fold.
class RegressorModel {
public:
    static constexpr int framesPerHeatPlane = 8;

    /// What the backbones made of one clip. Predicting again from it, beside other clips, takes milliseconds.
    struct Look;
    using Looks = std::vector<std::shared_ptr<const Look>>;

    /// Throws InputError when the weights do not fit.
    RegressorModel(RegressorArchitecture architecture, const std::function<Weights(int)>& weightsOfFold,
                   Arithmetic arithmetic);

    [[nodiscard]] const RegressorArchitecture& architecture() const { return architecture_; }
    [[nodiscard]] Device device() const { return device_; }

    /// One clip already fills a GPU in all but the last stage.
    [[nodiscard]] size_t clipsInBatch() const { return device_ == Device::cuda ? 2 : 1; }

    /// `clipAt` may be called on several threads. `report` is told, often, how many passes are done, of one for each
    /// clip and fold. It may throw to cancel.
    [[nodiscard]] Looks look(size_t clipCount, const std::function<Clip(size_t)>& clipAt,
                             const std::function<void(int)>& report) const;
    /// From a side's clips in acquisition order.
    [[nodiscard]] SidePrediction predict(const Looks& looks) const;

private:
    RegressorArchitecture architecture_;
    Device device_;
    std::vector<std::shared_ptr<SynSeqNet>> networks_;
};

}  // namespace cathlens
