#pragma once

#include "simulation/CArm.h"
#include "simulation/Patient.h"

namespace cathlens {

/// How one run is taken. Times are in seconds from its first frame.
struct Acquisition {
    /// In the study, from 1.
    int number = 0;
    Side side = Side::left;
    CArm arm;
    double duration = 0;
    double sinceRWave = 0;
    double injectionStart = 0;
    double injectionEnd = 0;
    /// Millimetres a second.
    double flow = 0;
    /// Of blood full of contrast, per millimetre.
    double attenuation = 0;

    /// The contrast's concentration, from 0 to 1.
    [[nodiscard]] double contrastAt(const LumenPoint& point, double time) const;
};

/// The standard views of a diagnostic study, the left artery's first.
std::vector<Acquisition> planAcquisitions(const SimulatedPatient& patient);

}  // namespace cathlens
