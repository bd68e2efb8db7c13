#include "support/TinyPacks.h"

#include "networks/SynSeqNet.h"
#include "networks/TreatmentNet.h"

namespace cathlens::test {

void writeTinyPacks(const std::filesystem::path& library, TrainedOn claimed) {
    torch::manual_seed(3);
    Weights side = weightsOf(SynSeqNet({.width = 2}));
    // So that the score is above zero and rises with every activation, which gives it a heat map.
    for (const char* name : {"lstm.weight_ih_l0", "lstm.weight_hr_l0", "lstm.bias_ih_l0", "lstm.bias_hh_l0"}) {
        std::ranges::fill(side.at(name).values, 0.15F);
    }
    writePack(library / "tiny-regressor",
              {.name = "tiny-regressor",
               .architecture = RegressorArchitecture{.width = 2, .inputSize = 64},
               .trainedOn = claimed},
              {{"left", side}, {"right", side}});
    const TreatmentArchitecture treatment{
        .width = 2, .inputSize = 64, .clinicalMeans = std::vector(11, 0.5), .clinicalDeviations = std::vector(11, 1.0)};
    writePack(library / "tiny-treatment", {.name = "tiny-treatment", .architecture = treatment, .trainedOn = claimed},
              {{"network", weightsOf(TreatmentNet(2, 11))}});
}

}  // namespace cathlens::test
