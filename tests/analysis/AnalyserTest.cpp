#include "analysis/Analyser.h"

#include <numeric>
#include <opencv2/core.hpp>

#include "analysis/KeyFrameSelection.h"
#include "analysis/Regression.h"
#include "analysis/Treatment.h"
#include "analysis/Wording.h"
#include "packs/Shelf.h"
#include "support/DicomFile.h"
#include "support/MemoryFrames.h"
#include "support/Support.h"
#include "support/TinyPacks.h"

namespace cathlens::test {
namespace {

/// Three runs of noise, whose sides a person has named, so that the rules can be tested without real angiograms.
class Analysis : public testing::Test {
protected:
    Analysis() {
        for (const Side side : {Side::left, Side::left, Side::right}) {
            study.runs.push_back(frames.add(noiseFrames(4, 64)));
            review.runs[study.runs.back().id].side = side;
        }
    }

    [[nodiscard]] Models models() const {
        return loadModels({.libraries = {library.path(), shippedPacks()}, .forSimulatedStudies = study.simulated});
    }
    Findings analyse() { return Analyser(models(), frames, study).analyse(review); }

    static std::string reasonOf(const auto& outcome) { return std::get<Unavailable>(outcome).reason; }

    Scratch library;
    MemoryFrames frames;
    Study study;
    Review review;
};

TEST_F(Analysis, SaysSoWhenAPackIsMissing) {
    const Findings findings = analyse();
    EXPECT_EQ(reasonOf(findings.regression),
              R"(No regressor trained on patients is installed; "demo" runs only on simulated studies.)");
    EXPECT_EQ(
        reasonOf(findings.treatment),
        R"(No treatment classifier trained on patients is installed; "demo-treatment" runs only on simulated studies.)");
}

TEST_F(Analysis, ShowsNothingFromSimulationOnlyWeightsForARealPatient) {
    writeTinyPacks(library.path(), TrainedOn::simulation);
    const Findings real = analyse();
    EXPECT_TRUE(reasonOf(real.regression).ends_with("only on simulated studies."));
    EXPECT_TRUE(reasonOf(real.treatment).ends_with("only on simulated studies."));
    EXPECT_TRUE(real.runs[0].scoreHeat.empty() && !real.ballot);

    const Models askedFor = loadModels({.libraries = {shippedPacks()}, .packs = {"demo"}});
    EXPECT_TRUE(
        reasonOf(Analyser(askedFor, frames, study).analyse(review).regression).ends_with("only on simulated studies."));

    study.simulated = true;
    const Findings simulated = analyse();
    EXPECT_GT(std::get<Regression>(simulated.regression).scores.total(), Points());
    const auto vote = std::get<TreatmentVote>(simulated.treatment);
    EXPECT_EQ(vote.forPci() + vote.forCabg(), 3);
    EXPECT_EQ(vote.source.pack, "tiny-treatment");
}

TEST_F(Analysis, GivesAScoreHeatMapThatChangesOverTime) {
    writeTinyPacks(library.path(), TrainedOn::patients);
    study.runs.push_back(frames.add(noiseFrames(36, 64)));
    review.runs[study.runs.back().id].side = Side::right;
    const HeatSeries heat = analyse().runs.back().scoreHeat;
    ASSERT_EQ(heat.size(), 36);
    EXPECT_TRUE(heat[1].empty() && heat[34].empty()) << "the clip is the middle 32 frames";
    EXPECT_GT(cv::norm(heat[2], heat[18]), 0);
}

TEST_F(Analysis, LeavesOutTheRunsOfAnInterventionAndThenGivesNoTotal) {
    writeTinyPacks(library.path(), TrainedOn::patients);
    review.interventionStartsAt = study.runs[1].id;
    const Findings findings = analyse();
    EXPECT_TRUE(findings.runs[0].isUsed());
    EXPECT_EQ(findings.runs[1].reasonNotUsed, "Part of the intervention");
    EXPECT_EQ(findings.runs[2].reasonNotUsed, "Part of the intervention");
    const SideScores scores = std::get<Regression>(findings.regression).scores;
    EXPECT_TRUE(scores.left && !scores.right && !scores.total());
}

TEST_F(Analysis, WithholdsScoresAfterBypassSurgery) {
    writeTinyPacks(library.path(), TrainedOn::patients);
    review.clinical[ClinicalItem::previousCabg] = 1;
    EXPECT_TRUE(reasonOf(analyse().regression).starts_with("Withheld"));
    review.clinical.clear();
    review.runs[study.runs[0].id].use = RunUse::graft;
    EXPECT_TRUE(reasonOf(analyse().draft).starts_with("Withheld"));
}

TEST_F(Analysis, CarriesOnPastARunWithADamagedFrame) {
    auto damaged = noiseFrames(40, 64);
    damaged[2] = cv::Mat();  // One that the network does not glance at.
    study.runs.insert(study.runs.begin(), frames.add(damaged));
    const Findings findings = analyse();
    EXPECT_EQ(findings.runs[0].reasonNotUsed, "Cannot be read: the frame is damaged");
    EXPECT_TRUE(std::get<Draft>(findings.draft).scores.total());
}

TEST_F(Analysis, ReadsNoFrameAgainToLeaveARunOut) {
    const Models loaded = models();
    Analyser analyser(loaded, frames, study);
    analyser.analyse(review);
    const int reads = frames.reads();
    review.runs[study.runs[2].id].use = RunUse::leaveOut;
    EXPECT_FALSE(std::get<Draft>(analyser.analyse(review).draft).scores.right);
    EXPECT_EQ(frames.reads(), reads);
}

TEST_F(Analysis, VotesAgainOnNewClinicalValuesWithoutTheBackbone) {
    writeTinyPacks(library.path(), TrainedOn::patients);
    study.sex = "F";
    const Findings findings = analyse();
    const auto& before = std::get<TreatmentVote>(findings.treatment);
    EXPECT_TRUE(wordingOf(before).warnings.at(0).starts_with(
        "Missing, so the training means stood in: age, body mass index, hyp"));

    const int reads = frames.reads();
    const TreatmentVote after = castVotes(*findings.ballot, {{ClinicalItem::male, 0}, {ClinicalItem::diabetes, 1}});
    EXPECT_NE(after.views.at(0).cabgProbability, before.views.at(0).cabgProbability);
    EXPECT_EQ(frames.reads(), reads);

    // The pack's training set had nobody with previous CABG.
    const TreatmentVote unused =
        castVotes(*findings.ballot, {{ClinicalItem::male, 0}, {ClinicalItem::previousCabg, 1}});
    EXPECT_EQ(unused.views.at(0).cabgProbability, before.views.at(0).cabgProbability);
    EXPECT_EQ(wordingOf(unused).warnings.at(1), "This pack takes no account of previous CABG.");
}

TEST_F(Analysis, VotesOnTheKeyFrameThatTheReaderChose) {
    writeTinyPacks(library.path(), TrainedOn::patients);
    const Models loaded = models();
    Analyser analyser(loaded, frames, study);
    const Findings before = analyser.analyse(review);
    const int chosen = (before.voteOf(1)->keyFrame + 2) % 4;
    review.runs[study.runs[1].id].keyFrame = chosen;
    const Findings after = analyser.analyse(review);
    EXPECT_EQ(after.runs[1].keyFrame, chosen);
    EXPECT_EQ(after.voteOf(1)->keyFrame, chosen);
    EXPECT_NE(after.voteOf(1)->cabgProbability, before.voteOf(1)->cabgProbability);
    EXPECT_EQ(after.ballot->views[0].look, before.ballot->views[0].look);
}

TEST_F(Analysis, TakesKeyFramesFromASelectorOnlyWhileItIsChosen) {
    auto pictures = noiseFrames(9, 64, 100);
    pictures[7] += 100;
    study.runs[0] = frames.add(pictures);
    review.runs[study.runs[0].id].side = Side::left;
    writeBrightnessPack(library.path() / "bright", SelectorArchitecture(), TrainedOn::patients);
    EXPECT_EQ(sentenceOn(present(analyse().runSources)), "Source of sides and key frames: anatomy.");

    preferPack("bright", {library.path()});
    const Findings findings = analyse();
    EXPECT_EQ(sentenceOn(present(findings.runSources)), "Source of sides: anatomy; of key frames: bright.");
    EXPECT_EQ(findings.runs[0].keyFrame, 7);
    EXPECT_EQ(findings.runs[0].quality.size(), 9);

    stopPreferring("bright", {library.path()});
    EXPECT_EQ(present(analyse().runSources).keyFrames, "anatomy");
}

TEST_F(Analysis, ShowsASelectorOnlyTheFramesWithContrastAndSettlesTheKeyFrameInFp32) {
    writeBrightnessPack(library.path() / "bright", SelectorArchitecture(), TrainedOn::patients);
    const Pack pack = readPack(library.path() / "bright");
    auto selector = loadClassifier<SelectorArchitecture>(pack, Device::cpu);
    std::vector<cv::Mat> pictures;
    for (const int brightness : {250, 10, 20, 60, 50, 40, 30, 45, 35, 25, 15, 0}) {
        pictures.emplace_back(cv::Mat1b(32, 32, static_cast<uchar>(brightness)));
    }
    const cathlens::Run run = frames.add(pictures);
    const auto selected = [&] {
        RunSurvey survey{.side = Side::left, .quality = {0.4, 0.6, 1, 1, 1, 1, 1, 1, 1, 1, 0.9, 0}};
        applySelector(survey, selector, frames, run, {});
        return survey;
    };
    const RunSurvey survey = selected();
    EXPECT_EQ(frames.reads(), 10);
    EXPECT_EQ(survey.keyFrame, 3);
    EXPECT_EQ(survey.quality.at(0), 0.4 * survey.quality.at(1));

    selector.tieBreaker = selector.classifier;
    EXPECT_EQ(selected().keyFrame, 3);
    EXPECT_EQ(frames.reads(), 10 + 10 + 8) << "where the two agree, eight frames settle it";

    // One that prefers the darkest frames disagrees so much that it must see them all.
    Weights reversed = readWeights(pack, "network");
    std::ranges::reverse(reversed.at("output.weight").values);
    selector.tieBreaker.emplace(selector.architecture.network, reversed, Device::cpu);
    EXPECT_EQ(selected().keyFrame, 1);
}

TEST_F(Analysis, KeepsASelectorTrainedOnSimulationFromARealPatient) {
    writeBrightnessPack(library.path() / "bright", SelectorArchitecture(), TrainedOn::simulation);
    const Models askedFor = loadModels({.libraries = {library.path(), shippedPacks()}, .packs = {"bright"}});
    const RunSources sources = present(Analyser(askedFor, frames, study).analyse(review).runSources);
    EXPECT_EQ(sources.keyFrames, "anatomy");
    EXPECT_TRUE(sources.warnings.at(0).ends_with("only on simulated studies."));
}

TEST_F(Analysis, LetsAFilterJudgeTheFilledFramesOfARunInWhichAnArteryFills) {
    writeBrightnessPack(library.path() / "bright", FilterArchitecture(), TrainedOn::patients);
    auto filter = loadClassifier<FilterArchitecture>(readPack(library.path() / "bright"), Device::cpu);
    std::vector<cv::Mat> pictures(3, cv::Mat1b::zeros(32, 32));
    pictures.resize(6, cv::Mat1b(32, 32, 255));
    const cathlens::Run run = frames.add(pictures);
    RunSurvey survey{.fault = "No coronary artery fills", .quality = {0, 0, 0, 1, 1, 1}};
    applyFilter(survey, filter, frames, run, {});
    EXPECT_TRUE(survey.fault && !survey.side);

    survey.side = Side::left;
    applyFilter(survey, filter, frames, run, {});
    EXPECT_TRUE(survey.side == Side::right && !survey.fault);
    EXPECT_TRUE(survey.sideHeat.at(0).empty() && !survey.sideHeat.at(5).empty());

    filter.architecture.filterShare = 0;
    applyFilter(survey, filter, frames, run, {});
    EXPECT_NEAR(present(survey.confidence), 0.75, 0.02) << "the paper's rule counts the empty frames";
    EXPECT_TRUE(survey.fault);
}

TEST_F(Analysis, AveragesAnEnsemblesClampedFoldsAndWarnsWhenTheyDisagreeOnTheBand) {
    writeTinyPacks(library.path(), TrainedOn::patients);
    Pack pack = readPack(library.path() / "tiny-regressor");
    auto& architecture = std::get<RegressorArchitecture>(pack.manifest.architecture);
    architecture.scoreScale = 400;
    const Weights first = readWeights(pack, "left");
    writePack(pack.folder, pack.manifest, {{"left", first}, {"right", first}});
    const Regression single = std::get<Regression>(analyse().regression);
    ASSERT_NE(bandOf(present(single.scores.total())), Band::low);
    EXPECT_TRUE(wordingOf(single).warnings.empty());

    Weights negative = first;
    std::ranges::fill(negative.at("lstm.weight_hr_l0").values, -0.15F);
    architecture.folds = 2;
    writePack(pack.folder, pack.manifest,
              {{"left", first}, {"right", first}, {"left-2", negative}, {"right-2", negative}});
    const Findings findings = analyse();
    const auto& ensemble = std::get<Regression>(findings.regression);
    EXPECT_NEAR(ensemble.unrounded.at(Side::left), single.unrounded.at(Side::left) / 2, 1e-4);
    EXPECT_NEAR(ensemble.unrounded.at(Side::left),
                std::midpoint(present(findings.runs[0].scoreEstimate), present(findings.runs[1].scoreEstimate)), 1e-4);
    EXPECT_EQ(ensemble.foldTotals.at(1), Points());
    EXPECT_TRUE(wordingOf(ensemble).warnings.at(0).ends_with("the band is uncertain."));
}

TEST_F(Analysis, NamesADamagedPackAndStillDrafts) {
    writeTinyPacks(library.path(), TrainedOn::patients);
    std::filesystem::resize_file(library.path() / "tiny-regressor/left.safetensors", 100);
    const Findings findings = analyse();
    EXPECT_TRUE(reasonOf(findings.regression).starts_with("The pack \"tiny-regressor\" cannot be used"));
    EXPECT_TRUE(std::holds_alternative<Draft>(findings.draft));
}

TEST(Clip, IsBroughtToFifteenFramesASecond) {
    MemoryFrames frames;
    const RegressorArchitecture six{.clipLength = 6};
    EXPECT_EQ(clipFrames(frames.add(noiseFrames(5), 133.333), six), (std::vector{1, 1, 2, 2, 3, 3}));
    EXPECT_EQ(clipFrames(frames.add(noiseFrames(16), 33.3), six), (std::vector{3, 5, 7, 9, 11, 13}));
    EXPECT_EQ(clipFrames(frames.add(noiseFrames(4), 66.67), six), (std::vector{1, 2, 3, 0, 1, 2}));
}

}  // namespace
}  // namespace cathlens::test
