#include "support/TinyPacks.h"

#include "networks/ClassifierNet.h"
#include "networks/SynSeqNet.h"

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
    const TreatmentArchitecture treatment{.network = {.width = 2,
                                                      .inputSize = 64,
                                                      .fusionHead = true,
                                                      .clinicalMeans = std::vector(11, 0.5),
                                                      .clinicalDeviations = {60, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1}}};
    writePack(library / "tiny-treatment", {.name = "tiny-treatment", .architecture = treatment, .trainedOn = claimed},
              {{"network", weightsOf(ClassifierNet(treatment.network))}});
}

void writeBrightnessPack(const std::filesystem::path& folder, Architecture architecture, TrainedOn claimed) {
    auto* filter = std::get_if<FilterArchitecture>(&architecture);
    ClassifierArchitecture& network = filter ? filter->network : std::get<SelectorArchitecture>(architecture).network;
    network = {.width = 1, .inputSize = 32, .mean = 0, .deviation = 1};
    Weights weights = weightsOf(ClassifierNet(network));
    for (auto& [name, array] : weights) {
        // Every layer takes the mean of its inputs.
        if (array.shape.size() > 1) {
            std::ranges::fill(array.values,
                              static_cast<float>(array.shape.front()) / static_cast<float>(array.values.size()));
        } else if (name.ends_with("bias") || name.ends_with("bn3.weight")) {
            std::ranges::fill(array.values, 0);
        }
    }
    std::vector<float>& output = weights.at("output.weight").values;
    std::ranges::fill(output, 3);
    std::fill_n(output.begin(), output.size() / 2, 0);
    writePack(folder, {.name = folder.filename(), .architecture = architecture, .trainedOn = claimed},
              {{"network", weights}});
}

}  // namespace cathlens::test
