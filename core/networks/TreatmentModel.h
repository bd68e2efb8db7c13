#pragma once

#include <memory>
#include <optional>
#include <span>

#include "networks/Architectures.h"
#include "networks/Arrays.h"
#include "networks/Device.h"

namespace cathlens {

class TreatmentNet;

struct ViewPrediction {
    double cabgProbability = 0;
    /// What spoke for the likelier treatment.
    HeatPlane heat;
};

class TreatmentModel {
public:
    /// Throws InputError when the weights do not fit.
    TreatmentModel(TreatmentArchitecture architecture, const Weights& weights, Device device);

    /// `frames` are the key frame between its neighbours. A missing clinical value becomes the training mean.
    [[nodiscard]] ViewPrediction predict(std::span<const GreyPlane, 3> frames,
                                         std::span<const std::optional<double>> clinical) const;

private:
    TreatmentArchitecture architecture_;
    Device device_;
    std::shared_ptr<TreatmentNet> network_;
};

}  // namespace cathlens
