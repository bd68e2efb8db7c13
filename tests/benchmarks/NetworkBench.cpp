// The networks' share of a study of seven 60-frame runs, with nothing skipped, on the best device and in each of its
// precisions. It needs LibTorch alone, so it also builds on a bare CUDA host. Usage: network-bench [FOLDS]

#include <iostream>

#include "benchmarks/NetworkTimes.h"
#include "networks/ClassifierNet.h"
#include "networks/Seeded.h"
#include "networks/SynSeqNet.h"

namespace cathlens::test {
namespace {

PaperNetworks seededNetworks(int folds, Arithmetic arithmetic) {
    torch::manual_seed(1);
    const auto classifier = [&](const ClassifierArchitecture& architecture) {
        ClassifierNet network(architecture);
        return Classifier(architecture, enliven(network), arithmetic);
    };
    const auto fold = [](int /*fold*/) {
        SynSeqNet network({});
        return enliven(network);
    };
    return {
        classifier({}), classifier({}),
        classifier(
            {.fusionHead = true, .clinicalMeans = std::vector(11, 0.0), .clinicalDeviations = std::vector(11, 1.0)}),
        RegressorModel({.folds = folds}, fold, arithmetic)};
}

void measure(int folds, Arithmetic arithmetic) {
    const PaperNetworks networks = seededNetworks(folds, arithmetic);
    const Clip run = randomFrames(60, 512, 512);
    Figures study{{"warming_up", secondsFor([&] { std::ignore = networks.time(run); })}};
    for (int count = 0; count < 7; ++count) {
        Figures stages = networks.time(run);
        stages.erase("score");
        for (const auto& [stage, seconds] : stages) {
            study[stage] += seconds;
            study["total"] += stage == "grad_cam" ? 0 : seconds;
        }
    }
    std::cout << std::format("{} {} {}", nameOf(arithmetic.device), nameOf(arithmetic.precision), textOf(study));
}

}  // namespace
}  // namespace cathlens::test

int main(int argc, char** argv) try {
    using namespace cathlens;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    std::vector<Precision> precisions = fasterPrecisions(bestDevice());
    precisions.push_back(Precision::fp32);
    for (const Precision precision : precisions) {
        test::measure(arguments.empty() ? 5 : std::stoi(arguments.front()), {bestDevice(), precision});
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
