#include "analysis/Engine.h"

#include <opencv2/core.hpp>

#include "analysis/Deviation.h"
#include "support/DicomFile.h"
#include "support/MemoryFrames.h"
#include "support/Support.h"
#include "support/TinyPacks.h"

namespace cathlens::test {
namespace {

/// Studies of noise whose sides a person has named, and a regressor whose scores are of a chosen size.
class Engines : public testing::Test {
protected:
    Engines() { writeRegressor(0.5); }

    void writeRegressor(float gain) {
        writeTinyPacks(library, TrainedOn::patients);
        Pack pack = readPack(library / "tiny-regressor");
        Weights weights = readWeights(pack, "left");
        std::ranges::fill(weights.at("lstm.weight_hh_l0").values, 0);
        std::ranges::fill(weights.at("lstm.weight_hr_l0").values, gain);
        writePack(pack.folder, pack.manifest, {{"left", weights}, {"right", weights}});
    }

    Study newStudy() {
        Study study;
        for (const Side side : {Side::left, Side::left, Side::right}) {
            study.runs.push_back(frames.add(noiseFrames(4, 64)));
            review.runs[study.runs.back().id].side = side;
        }
        return study;
    }

    [[nodiscard]] Engine newEngine(std::optional<Precision> precision = {}) const {
        return {{.libraries = {library, shippedPacks()}, .packs = packs, .device = Device::cpu},
                {trials, precision, leastWidth}};
    }

    /// With an engine of its own, as each command has.
    Precision precisionOfScore(const Study& study) {
        Engine engine = newEngine();
        Engine::Case subject(study, frames);
        const Findings findings = engine.analyse(subject, review);
        engine.holdTrials(subject, review, findings);
        return std::get<Regression>(findings.regression).source.precision;
    }

    Scratch folder;
    std::filesystem::path library = folder.path() / "models";
    std::filesystem::path trials = folder.path() / "trials";
    std::vector<std::string> packs;
    int leastWidth = 0;
    MemoryFrames frames;
    Review review;
};

class Trials : public Engines {
protected:
    void SetUp() override {
        if (fasterPrecisions(Device::cpu).empty()) {
            GTEST_SKIP() << "this processor has nothing faster than fp32";
        }
    }

    Precision precisionAfter(int studies) {
        for (int count = 0; count < studies; ++count) {
            EXPECT_EQ(precisionOfScore(newStudy()), Precision::fp32);
        }
        return precisionOfScore(newStudy());
    }
};

TEST_F(Trials, GiveAPackTheFastestPrecisionAfterThreeStudiesAndTakeItBackWhenThePackChanges) {
    EXPECT_EQ(precisionAfter(3), fasterPrecisions(Device::cpu).front());
    writeRegressor(0.51F);
    EXPECT_EQ(precisionAfter(0), Precision::fp32);
}

TEST_F(Trials, OnSimulatedStudiesEarnNothingForPatients) {
    packs = {"tiny-regressor"};
    for (int count = 0; count < 3; ++count) {
        Study study = newStudy();
        study.simulated = true;
        precisionOfScore(study);
    }
    EXPECT_EQ(precisionAfter(0), Precision::fp32);
}

TEST_F(Engines, GiveNoScoreFromANetworkThatOverflows) {
    const Pack pack = readPack(library / "tiny-regressor");
    Weights weights = readWeights(pack, "left");
    std::ranges::fill(weights.at("model.layer4.1.conv2.1.bias").values, 3e38F);
    writePack(pack.folder, pack.manifest, {{"left", weights}, {"right", weights}});
    EXPECT_TRUE(failsWith("overflowed", [&] { precisionOfScore(newStudy()); }));
}

TEST_F(Trials, CountAStudyOnce) {
    const Study study = newStudy();
    for (int count = 0; count < 4; ++count) {
        EXPECT_EQ(precisionOfScore(study), Precision::fp32);
    }
}

TEST_F(Trials, LeaveAPackInFp32WhenItsScoresMove) {
    writeRegressor(1e6);
    EXPECT_EQ(precisionAfter(4), Precision::fp32);
}

TEST_F(Trials, AreNotHeldForANarrowNetwork) {
    leastWidth = SpeedPolicy().leastWidth;
    EXPECT_EQ(precisionAfter(3), Precision::fp32);
    EXPECT_FALSE(std::filesystem::exists(trials));
}

TEST_F(Trials, LearnNothingFromStudiesWithoutDisease) {
    writeRegressor(0.001F);
    EXPECT_EQ(precisionAfter(4), Precision::fp32);
}

TEST_F(Trials, LeaveAPackInFp32WhereTheyCannotBeRecorded) {
    trials = folder.write("a file", "");
    writeRegressor(1e6);
    EXPECT_EQ(precisionAfter(3), Precision::fp32);
}

TEST_F(Engines, RefuseAPrecisionThatTheDeviceLacks) {
    EXPECT_TRUE(failsWith("This CPU has no fast fp16 arithmetic", [&] { std::ignore = newEngine(Precision::fp16); }));
}

TEST_F(Engines, ShowTheDraftAndTheVoteBeforeTheRegressorIsLoaded) {
    Engine engine = newEngine();
    Engine::Case subject(newStudy(), frames);
    const Findings findings = engine.analyse(subject, review, {}, [&](const Findings& partial) {
        EXPECT_TRUE(std::holds_alternative<Pending>(partial.regression));
        if (std::holds_alternative<TreatmentVote>(partial.treatment)) {
            std::filesystem::resize_file(library / "tiny-regressor/left.safetensors", 100);
        }
    });
    EXPECT_TRUE(
        std::get<Unavailable>(findings.regression).reason.starts_with("The pack \"tiny-regressor\" cannot be used"));
}

TEST_F(Engines, RunTheRegressorsBackboneOnlyOnARunThatChangesSide) {
    Engine engine = newEngine();
    const Study study = newStudy();
    Engine::Case subject(study, frames);
    engine.analyse(subject, review);
    int passes = 0;
    const Progress counting(
        {}, [&](const ProgressStep& step) { passes = step.activity == "Predicting the score" ? step.total : passes; });
    review.runs[study.runs[0].id].keyFrame = 0;
    engine.analyse(subject, review, counting);
    EXPECT_EQ(passes, 0);

    review.runs[study.runs[1].id].side = Side::right;
    const Findings corrected = engine.analyse(subject, review, counting);
    EXPECT_EQ(passes, 1);
    Engine::Case afresh(study, frames);
    EXPECT_EQ(std::get<Regression>(corrected.regression).unrounded,
              std::get<Regression>(engine.analyse(afresh, review).regression).unrounded);
}

class Deviations : public testing::Test {
protected:
    static Findings findings() {
        const cv::Mat1f heat({2, 2}, {0, 1, 0.5, 0});
        return {.runs = {{.side = Side::left, .keyFrame = 3, .sideHeat = {heat.clone()}, .scoreHeat = {heat.clone()}}},
                .regression = Regression{.unrounded = {{Side::left, 20}, {Side::right, 5}}},
                .treatment = TreatmentVote{.views = {{.cabgProbability = 0.51, .heat = heat}}}};
    }

    [[nodiscard]] std::vector<std::string_view> broken() const {
        std::vector<std::string_view> tasks;
        for (const auto& [task, deviation] : deviationsOf(fast, findings())) {
            if (!deviation.keepsPromise()) {
                tasks.push_back(task);
            }
        }
        return tasks;
    }

    using Tasks = std::vector<std::string_view>;

    Findings fast = findings();
};

TEST_F(Deviations, BlameOnlyTheFirstStepThatChoseDifferently) {
    EXPECT_EQ(broken(), Tasks());
    std::get<TreatmentVote>(fast.treatment).views[0].cabgProbability = 0.49;
    EXPECT_EQ(broken(), Tasks{"treatment"});
    fast.runs[0].reasonNotUsed = "Artery unclear";
    EXPECT_EQ(broken(), Tasks{"filter"});
    fast.runs[0].keyFrame = 4;
    EXPECT_EQ(broken(), Tasks{"selector"});
}

TEST_F(Deviations, AddUpTheSidesAndNeverPassWhatIsNotANumber) {
    auto& scores = std::get<Regression>(fast.regression).unrounded;
    scores[Side::left] += 0.3;
    EXPECT_EQ(broken(), Tasks());
    scores[Side::right] += 0.3;
    EXPECT_EQ(broken(), Tasks{"regressor"});
    scores[Side::right] = std::nan("");
    EXPECT_EQ(broken(), Tasks{"regressor"});
}

TEST_F(Deviations, CorrelateHeatMapsAsPearsonDid) {
    fast.runs[0].scoreHeat[0](1, 1) = 0.5;
    EXPECT_NEAR(deviationsOf(fast, findings()).at("regressor").heatCorrelation, 0.852803, 1e-5);
    fast.runs[0].sideHeat[0](0, 0) = std::nanf("");
    EXPECT_EQ(broken(), (Tasks{"filter", "regressor"}));
}

}  // namespace
}  // namespace cathlens::test
