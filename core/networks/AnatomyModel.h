#pragma once

#include <memory>
#include <span>

#include "networks/Architectures.h"
#include "networks/Arrays.h"
#include "networks/Device.h"

namespace cathlens {

class AnatomyNet;
class StripNet;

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

/// A straightened vessel with its surroundings, a pixel to each sample.
struct VesselStrip {
    static constexpr int columns = 48;

    GreyPlane picture;
    /// For each row, 1 on the vessel and 0 beyond its ends.
    std::vector<float> onVessel;
};

/// Only glances at many frames go to a GPU. The rest is small, and sits between steps that the CPU takes anyway.
class AnatomyModel {
public:
    /// `stripWeights` are empty where the architecture has no such network. Throws InputError when weights do not fit.
    AnatomyModel(const AnatomyArchitecture& architecture, const Weights& weights, const Weights& stripWeights,
                 Arithmetic arithmetic);

    [[nodiscard]] const AnatomyArchitecture& architecture() const { return architecture_; }

    [[nodiscard]] FrameGlance glance(const GreyPlane& frame) const;
    [[nodiscard]] std::vector<FrameGlance> glance(size_t count, const FrameAt& frameAt) const;
    [[nodiscard]] FrameOutlines outline(const GreyPlane& frame, std::span<const std::int64_t> allowedClasses) const;
    /// The probability of a stenosis in each row. Empty for a pack without that network.
    [[nodiscard]] std::vector<float> readAlong(const VesselStrip& strip) const;

private:
    AnatomyArchitecture architecture_;
    Device device_;
    std::shared_ptr<AnatomyNet> onCpu_;
    std::shared_ptr<AnatomyNet> onDevice_;
    std::shared_ptr<StripNet> stripNetwork_;
};

}  // namespace cathlens
