#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

#include "simulation/Angiogram.h"

// What the simulator knows, as it is written beside the studies.
namespace cathlens {

/// Scores, worksheet, treatment, and the true diameters of each segment and lesion.
nlohmann::ordered_json truthOf(const SimulatedPatient& patient);

/// The side, the key frame, and where each lesion is narrowest in it.
nlohmann::ordered_json truthOf(const SimulatedPatient& patient, const Acquisition& run, Sampling sampling,
                               int keyFrame);

}  // namespace cathlens
