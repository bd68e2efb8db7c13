#pragma once

#include <chrono>
#include <format>
#include <map>

#include "networks/Classifier.h"
#include "networks/RegressorModel.h"

namespace cathlens::test {

using Figures = std::map<std::string, double>;

double secondsFor(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// One line of JSON.
inline std::string textOf(const Figures& figures) {
    std::string text;
    for (const auto& [name, value] : figures) {
        text += std::format(R"({}"{}": {:.6g})", text.empty() ? "" : ", ", name, value);
    }
    return '{' + text + "}\n";
}

/// The papers' four networks, with nothing skipped.
struct PaperNetworks {
    Classifier selector;
    Classifier filter;
    Classifier treatment;
    RegressorModel regressor;

    /// Seconds for one run of at least 32 frames, from its pixels. "grad_cam" is a part of the others: it is the time
    /// to run every head again with its Grad-CAM, and so an upper bound. "score" is the clip's, in points.
    [[nodiscard]] Figures time(const Clip& run) const {
        const auto frameAt = [&](size_t frame) { return run[frame]; };
        const auto middle = [&](std::ptrdiff_t count) {
            const auto first = run.begin() + (std::ssize(run) - count) / 2;
            return Clip(first, first + count);
        };
        const ClinicalInput unknown(11);
        std::vector<Verdict> verdicts;
        std::shared_ptr<const Classifier::Look> look;
        RegressorModel::Looks looks;
        SidePrediction prediction;
        const auto vote = [&] { verdicts = {treatment.decide(*look, unknown)}; };
        const auto score = [&] { prediction = regressor.predict(looks); };
        Figures seconds;
        seconds["selector"] =
            secondsFor([&] { verdicts = selector.classify(run.size(), frameAt, Classifier::Evidence::unwanted); });
        seconds["filter"] =
            secondsFor([&] { verdicts = filter.classify(run.size(), frameAt, Classifier::Evidence::wanted); });
        seconds["treatment"] = secondsFor([&] {
            look = treatment.look(std::vector(1, middle(3)));
            vote();
        });
        seconds["synseq"] = secondsFor([&] {
            looks = regressor.look(1, [&](size_t /*clip*/) { return middle(32); }, [](int /*passes*/) {});
            score();
        });
        seconds["score"] = prediction.score;
        seconds["grad_cam"] = secondsFor(vote) + secondsFor(score);
        const size_t batch = bestDevice() == Device::cuda ? 48 : 1;
        look = filter.look(std::vector(batch, middle(1)));
        const auto explain = [&] { verdicts = {filter.decide(*look)}; };
        explain();  // Waits for a GPU to finish the look.
        seconds["grad_cam"] += secondsFor(explain) * static_cast<double>(run.size()) / static_cast<double>(batch);
        return seconds;
    }
};

}  // namespace cathlens::test
