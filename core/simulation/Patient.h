#pragma once

#include "clinical/ClinicalValues.h"
#include "clinical/Points.h"
#include "clinical/Worksheet.h"
#include "simulation/CoronaryTree.h"

namespace cathlens {

struct SimulatedPatient {
    int seed = 0;
    int number = 0;
    Heart heart;
    CoronaryTree tree;
    Worksheet worksheet;
    ClinicalValues clinical;
    /// "PCI", "CABG" or, with no lesion, "medical".
    std::string treatment;

    /// "SIM-7-0012" is patient 12 of seed 7.
    [[nodiscard]] std::string id() const;
    [[nodiscard]] Points score(Side side) const;
    [[nodiscard]] Points score() const { return score(Side::left) + score(Side::right); }
};

/// Depends on nothing but these two.
SimulatedPatient simulatePatient(int seed, int number);

}  // namespace cathlens
