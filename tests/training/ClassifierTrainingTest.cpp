#include <QStringList>
#include <ranges>
#include <set>

#include "files/Files.h"
#include "simulation/SimulatedCohort.h"
#include "support/Support.h"
#include "training/FrameTraining.h"
#include "training/TreatmentTraining.h"

namespace cathlens::test {
namespace {

class ClassifierTraining : public testing::Test {
protected:
    [[nodiscard]] CohortRequest simulate(int studies, double framesPerSecond) const {
        simulateCohort(
            {.studies = studies, .seed = 5, .size = 64, .framesPerSecond = framesPerSecond, .multivesselOnly = true},
            folder.path() / "cohort");
        return {.folder = folder.path() / "cohort", .decoderProgram = decoderProgram()};
    }

    [[nodiscard]] TrainingPlace placeNamed(const std::string& name) const {
        return {folder.path() / name, decoderProgram(), Device::cpu, std::chrono::seconds(0)};
    }

    /// Is cancelled at every few steps until it gets to the end.
    static auto withStops(const auto& train) {
        while (true) {
            std::stop_source stop;
            int steps = 0;
            try {
                return train(Progress(stop.get_token(), [&](const ProgressStep& /*step*/) {
                    if (++steps == 7) {
                        stop.request_stop();
                    }
                }));
            } catch (const Cancelled&) {
                continue;
            }
        }
    }

    Scratch folder;
    ClassifierArchitecture tiny{.width = 2, .inputSize = 32};
    ClassifierRecipe recipe{.mostEpochs = 2, .learningRate = 1e-2};
};

TEST_F(ClassifierTraining, NeverPutsAPatientInTwoParts) {
    const CohortRequest request = simulate(30, 1);
    QString labels = QString::fromStdString(readFile(request.folder / "labels.csv", 1));
    // Every two studies become one person's.
    QStringList rows = labels.split('\n', Qt::SkipEmptyParts);
    for (qsizetype row = 1; row < rows.size(); ++row) {
        rows[row] = QString("person-%1,").arg((row - 1) / 2) + rows[row].section(',', 1);
    }
    writeFile(request.folder / "labels.csv", rows.join('\n').toStdString());

    std::map<std::string, std::set<std::pair<int, Part>>> parts;
    for (const TreatedStudy& entry : readTreatmentCohort(request, {}, {}).studies) {
        for (int fold = 0; fold < 5; ++fold) {
            parts[entry.patient].emplace(fold, entry.partIn(fold));
        }
    }
    ASSERT_EQ(parts.size(), 15);
    for (const auto& ofPatient : parts | std::views::values) {
        EXPECT_EQ(ofPatient.size(), 5);
        EXPECT_EQ(std::ranges::count(ofPatient | std::views::values, Part::test), 1);
    }

    std::map<std::string, Part> partOfPatient;
    for (const CohortRun& entry : readRunCohort(request, {}).runs) {
        EXPECT_EQ(partOfPatient.try_emplace(entry.patient, entry.part).first->second, entry.part);
    }
    EXPECT_EQ(std::ranges::count(partOfPatient | std::views::values, Part::training), 24);
}

TEST_F(ClassifierTraining, StopsEarlyAndKeepsTheBestEpoch) {
    const TreatmentCohort cohort = readTreatmentCohort(simulate(30, 1), {}, {});
    const TreatmentArchitecture clinical{.network = {.width = 4, .channels = 0, .fusionHead = true}};
    recipe = {.mostEpochs = 200, .patience = 3, .learningRate = 1e-2};
    const auto stopped = trainTreatment(cohort, clinical, true, recipe, placeNamed("stopped"), {});

    std::vector<double> losses;
    for (const QString& row :
         QString::fromStdString(readFile(folder.path() / "stopped/fold-1/losses.csv", 1)).split('\n')) {
        if (const double loss = row.section(',', 4, 4).toDouble(); loss > 0) {
            losses.push_back(loss);
        }
    }
    recipe.mostEpochs = static_cast<int>(std::ranges::min_element(losses) - losses.begin()) + 1;
    EXPECT_EQ(losses.size(), recipe.mostEpochs + 3);
    EXPECT_TRUE(trainTreatment(cohort, clinical, true, recipe, placeNamed("best"), {}).parts == stopped.parts);
}

TEST_F(ClassifierTraining, ResumesATreatmentClassifierWithTheSameWeights) {
    const TreatmentCohort cohort = readTreatmentCohort(simulate(30, 1), {}, {});
    tiny.fusionHead = true;
    tiny.folds = 2;
    recipe.scoreWeight = 1;
    const auto train = [&](const char* place, const Progress& progress) {
        return trainTreatment(cohort, {tiny}, true, recipe, placeNamed(place), progress).parts;
    };
    EXPECT_TRUE(withStops(std::bind_front(train, "stopped")) == train("straight", {}));
    recipe.learningRate /= 2;
    EXPECT_TRUE(failsWith("is from a run of", [&] { train("straight", {}); }));
}

TEST_F(ClassifierTraining, ResumesACurriculumWithTheSameWeights) {
    const RunCohort cohort = readRunCohort(simulate(6, 4), {});
    recipe.mostEpochs = 4;
    const auto train = [&](const char* place, const Progress& progress) {
        return trainSelector(cohort, {tiny}, {.epochsPerRound = 1, .labelledShare = 0.75}, recipe, placeNamed(place),
                             progress);
    };
    const Weights weights = train("straight", {});
    EXPECT_TRUE(withStops(std::bind_front(train, "stopped")) == weights);
    EXPECT_TRUE(std::filesystem::exists(folder.path() / "straight/curriculum-1-epochs/round-5/losses.csv"));
    EXPECT_TRUE(failsWith("none is left for the network to label",
                          [&] { trainSelector(cohort, {tiny}, {}, recipe, placeNamed("all"), {}); }));
}

TEST(Curriculum, AdmitsAFifthOfEachClassInEachRound) {
    const std::vector<double> logOdds{3, 4, 5, 6, 7, 0.5, -2, -30, -40, -50, -60, -70};
    using Frames = std::vector<size_t>;
    EXPECT_EQ(admittedFrames(logOdds, SelectorMethod::curriculum, 1), (Frames{11, 4}));
    EXPECT_EQ(admittedFrames(logOdds, SelectorMethod::curriculum, 2), (Frames{11, 10, 4, 3}));
    EXPECT_EQ(admittedFrames(logOdds, SelectorMethod::antiCurriculum, 1), (Frames{7, 0}));
    EXPECT_EQ(admittedFrames(logOdds, SelectorMethod::pseudoLabels, 1),
              admittedFrames(logOdds, SelectorMethod::curriculum, 5));
    EXPECT_EQ(admittedFrames(logOdds, SelectorMethod::pseudoLabels, 1).size(), 10) << "two are under 90% sure";
}

}  // namespace
}  // namespace cathlens::test
