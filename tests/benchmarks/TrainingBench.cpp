// Seconds for a training step of the papers' full networks, from 8-bit frames to updated weights, on the best device.
// One for each line on standard input: "synseq" or "classifier". Usage: training-bench CLIPS FRAMES

#include <algorithm>
#include <iostream>
#include <random>

#include "benchmarks/NetworkTimes.h"
#include "training/ClassifierLearner.h"
#include "training/SynSeqLearner.h"

namespace cathlens::test {
namespace {

GreyPlane noise() {
    constexpr int size = 512;
    GreyPlane frame{size, size, std::vector<std::uint8_t>(size_t{size} * size)};
    std::ranges::generate(frame.values, std::mt19937(1));  // NOLINT(bugprone-random-generator-seed)
    return frame;
}

void serve(size_t clips, size_t frames) {
    const Device device = bestDevice();
    const Precision precision = device == Device::cuda ? Precision::bf16 : Precision::fp32;
    SynSeqLearner regressor({.precision = precision}, device, 1);
    regressor.begin(Stage::joint);
    const std::vector side(1, Example{std::vector(clips, Clip(32, noise())), 20});
    ClassifierLearner classifier({}, device, {.precision = precision}, 1);
    const ClassifierBatch batch{std::vector(frames, Clip{noise()}), std::vector<ClinicalInput>(frames),
                                std::vector<float>(frames, 1)};
    const Pace pace{1e-5, 0.9};
    for (std::string network; std::cin >> network;) {
        const double seconds = secondsFor(
            [&] { return network == "synseq" ? regressor.learn(side, pace) : classifier.learn(batch, pace, 1); });
        std::cout << textOf({{"seconds", seconds}}) << std::flush;
    }
}

}  // namespace
}  // namespace cathlens::test

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    cathlens::test::serve(std::stoul(arguments.at(0)), std::stoul(arguments.at(1)));
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
