// The full-size networks, from a run's frames to the answer, against what make_oracle.py got from stock PyTorch.

#include <opencv2/core.hpp>

#include "analysis/Planes.h"
#include "analysis/Regression.h"
#include "analysis/RunSurvey.h"
#include "analysis/Treatment.h"
#include "files/Files.h"
#include "packs/Safetensors.h"
#include "support/MemoryFrames.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

constexpr double tolerance = 1e-4;

class PyTorchParity : public testing::Test {
protected:
    PyTorchParity() {
        for (const char* name : {"run0", "run1"}) {
            const auto& [shape, values] = answers.at(name);
            const cv::Mat1b stack = cv::Mat(values).reshape(1, static_cast<int>(shape[0]));
            std::vector<cv::Mat> run;
            run.reserve(static_cast<size_t>(stack.rows));
            for (int frame = 0; frame < stack.rows; ++frame) {
                run.push_back(stack.row(frame).reshape(1, static_cast<int>(shape[1])));
            }
            study.runs.push_back(frames.add(run));
        }
    }

    [[nodiscard]] double answer(const std::string& name) const { return answers.at(name).values.at(0); }

    /// Both are scaled to a peak of 1, as they are shown.
    [[nodiscard]] double heatError(const std::string& name, const std::vector<float>& heat) const {
        const auto& expected = answers.at(name).values;
        EXPECT_GT(std::ranges::max(expected), 0);
        return cv::norm(cv::Mat(heat) / std::ranges::max(heat), cv::Mat(expected) / std::ranges::max(expected),
                        cv::NORM_INF);
    }

    std::filesystem::path oracle = decoderProgram().parent_path().parent_path() / "tests/oracle";
    Weights answers = parseSafetensors(readFile(oracle / "answers.safetensors", 100));
    MemoryFrames frames;
    Study study;
};

TEST_F(PyTorchParity, SynSeqScoreAndGradCam) {
    const Models models = loadModels({.packs = {oracle / "regressor"}, .device = Device::cpu});
    const Regressor& regressor = std::get<Installed<Regressor>>(models.regressor).model;
    const SidePrediction prediction = regressSide(regressor.left, study.runs, frames, {}).prediction;
    ASSERT_GT(answer("score"), 1);
    EXPECT_NEAR(prediction.score, answer("score"), tolerance);
    std::vector<float> heat;
    for (const auto& clip : prediction.heat) {
        for (const HeatPlane& plane : clip) {
            heat.insert(heat.end(), plane.values.begin(), plane.values.end());
        }
    }
    EXPECT_LT(heatError("score_heat", heat), tolerance);
}

TEST_F(PyTorchParity, TreatmentProbabilityAndGradCam) {
    const Models models = loadModels({.packs = {oracle / "treatment"}, .device = Device::cpu});
    const auto& pack = std::get<Installed<TreatmentModel>>(models.treatment);
    const Ballot ballot{pack, {{0, 20, lookAtRun(pack.model, frames, study.runs[0], 20)}}};
    const ViewVote view =
        castVotes(ballot, {{ClinicalItem::age, 71}, {ClinicalItem::male, 0}, {ClinicalItem::diabetes, 1}}).views.at(0);
    ASSERT_NEAR(answer("cabg_probability"), 0.5, 0.45) << "a saturated probability would hide any error";
    EXPECT_NEAR(view.cabgProbability, answer("cabg_probability"), tolerance);
    EXPECT_LT(heatError("treatment_heat", view.heat.reshape(1, 1)), tolerance);
}

TEST_F(PyTorchParity, FilterProbabilityAndGradCam) {
    const FilterModel filter = loadClassifier<FilterArchitecture>(readPack(oracle / "filter"), Device::cpu);
    const Verdict verdict = classifyFrame(filter.classifier, frames, study.runs[1], 3);
    ASSERT_NEAR(answer("filter_probability"), 0.5, 0.45);
    EXPECT_NEAR(verdict.probability, answer("filter_probability"), tolerance);
    EXPECT_LT(heatError("filter_heat", verdict.evidence.at(verdict.probability > 0.5 ? 1 : 0).values), tolerance);
}

TEST_F(PyTorchParity, SideProbabilityAndGradCam) {
    const Models models = loadModels({.libraries = {shippedPacks()}, .device = Device::cpu});
    const FrameGlance glance = std::get<Installed<AnatomyModel>>(models.anatomy)
                                   .model.glance(planeOf(analysisPicture(frames, study.runs[0], 0)));
    EXPECT_NEAR(glance.rightProbability, answer("right_probability"), tolerance);
    const HeatPlane& heat = glance.rightProbability > 0.5 ? glance.evidenceForRight : glance.evidenceForLeft;
    EXPECT_LT(heatError("side_heat", heat.values), tolerance);
}

}  // namespace
}  // namespace cathlens::test
