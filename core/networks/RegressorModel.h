#pragma once

#include <functional>
#include <memory>

#include "networks/Architectures.h"
#include "networks/Arrays.h"
#include "networks/Device.h"

namespace cathlens {

class SynSeqNet;

struct SidePrediction {
    /// In SYNTAX points, never below 0.
    double score = 0;
    /// For each clip, what raised the score. Plane n is centred on frame n × RegressorModel::framesPerHeatPlane.
    std::vector<std::vector<HeatPlane>> heat;
};

/// SynSeq for one artery.
class RegressorModel {
public:
    static constexpr int framesPerHeatPlane = 8;

    /// Throws InputError when the weights do not fit.
    RegressorModel(RegressorArchitecture architecture, const Weights& weights, Device device);

    /// Asks for the clips one at a time, in acquisition order. `clipAt` may throw to cancel.
    [[nodiscard]] SidePrediction predict(size_t clipCount,
                                         const std::function<std::vector<GreyPlane>(size_t)>& clipAt) const;

private:
    RegressorArchitecture architecture_;
    Device device_;
    std::shared_ptr<SynSeqNet> network_;
};

}  // namespace cathlens
