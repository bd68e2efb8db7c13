#pragma once

#include <memory>
#include <span>

#include "networks/Architectures.h"
#include "networks/Arrays.h"
#include "networks/Device.h"

namespace cathlens {

class AnatomyNet;

struct FrameGlance {
    float rightProbability = 0;
    /// The share of the frame that filled arteries cover.
    float lumenShare = 0;
    HeatPlane evidenceForLeft;
    HeatPlane evidenceForRight;
};

/// At the network's input size.
struct FrameOutlines {
    Plane<float> lumenProbability;
    Plane<float> stenosisProbability;
    /// The likeliest segment class of every pixel, were it in the lumen.
    Plane<std::uint8_t> segmentClass;
};

class AnatomyModel {
public:
    /// Throws InputError when the weights do not fit.
    AnatomyModel(const AnatomyArchitecture& architecture, const Weights& weights, Device device);

    [[nodiscard]] const AnatomyArchitecture& architecture() const { return architecture_; }

    [[nodiscard]] FrameGlance glance(const GreyPlane& frame) const;
    [[nodiscard]] FrameOutlines outline(const GreyPlane& frame, std::span<const std::int64_t> allowedClasses) const;

private:
    AnatomyArchitecture architecture_;
    Device device_;
    std::shared_ptr<AnatomyNet> network_;
};

}  // namespace cathlens
