#include "training/FrameTraining.h"

#include <set>

#include "analysis/FrameStacks.h"
#include "cohorts/Split.h"

namespace cathlens {
namespace {

constexpr int rounds = 5;
constexpr double leastConfidence = 0.9;

std::vector<Lesson>& lessonsOf(Course& course, Part part) {
    return part == Part::training ? course.training : course.validation;
}

/// The training patients whose key frames stay in sight.
std::set<std::string> labelledPatients(const RunCohort& cohort, double share) {
    std::map<std::string, int> patients;
    for (const CohortRun& entry : cohort.runs) {
        if (entry.part == Part::training && entry.keyFrame) {
            patients[entry.patient] = 0;
        }
    }
    std::set<std::string> labelled;
    for (const auto& [patient, turn] : turnsOf(patients)) {
        if (static_cast<double>(turn) < share * static_cast<double>(patients.size())) {
            labelled.insert(patient);
        }
    }
    return labelled;
}

/// The labelled frames, and every frame of the other training runs.
std::pair<Course, std::vector<Lesson>> selectorLessons(const RunCohort& cohort, double labelledShare) {
    const std::set<std::string> labelled = labelledPatients(cohort, labelledShare);
    Course course{.name = "supervised"};
    std::vector<Lesson> unlabelled;
    for (const CohortRun& entry : cohort.runs) {
        if (entry.keyFrame && (entry.part == Part::validation || labelled.contains(entry.patient))) {
            for (const auto [frame, representative] : frameLabelsOf(entry.run, *entry.keyFrame)) {
                lessonsOf(course, entry.part).push_back({&entry.run, {frame}, representative});
            }
        } else if (entry.part == Part::training) {
            for (int frame = 0; frame < entry.run.frameCount; ++frame) {
                unlabelled.push_back({&entry.run, {frame}});
            }
        }
    }
    return {course, unlabelled};
}

}  // namespace

Weights trainFilter(const RunCohort& cohort, const FilterArchitecture& architecture, const ClassifierRecipe& recipe,
                    const TrainingPlace& place, const Progress& progress) {
    Course course{.name = "filter"};
    for (const CohortRun& entry : cohort.runs) {
        if (entry.side && entry.part != Part::test) {
            for (const int frame : framesShowingTheSide(entry)) {
                lessonsOf(course, entry.part).push_back({&entry.run, {frame}, entry.side == Side::right});
            }
        }
    }
    ClassifierTrainer trainer(architecture.network, recipe, "a filter", place, progress);
    trainer.teach(course);
    return trainer.revertToBest();
}

Weights trainSelector(const RunCohort& cohort, const SelectorArchitecture& architecture, const SelectorPlan& plan,
                      const ClassifierRecipe& recipe, const TrainingPlace& place, const Progress& progress) {
    const auto [supervised, unlabelled] = selectorLessons(cohort, plan.labelledShare);
    if (supervised.training.empty()) {
        throw InputError("No training run has a key frame that is at least 1.3 s from both of its ends.");
    }
    if (unlabelled.empty() && plan.method != SelectorMethod::supervised) {
        throw InputError(
            "Every training run has a key frame, so none is left for the network to label. Add other runs, "
            "or pass --labelled-share or --method supervised.");
    }
    ClassifierTrainer trainer(architecture.network, recipe, "a selector", place, progress);
    trainer.teach(supervised);
    trainer.revertToBest();
    for (int round = 1; plan.method != SelectorMethod::supervised && round <= rounds; ++round) {
        Course course = supervised;
        course.name = std::format("{}-{}-epochs/round-{}", nameOf(plan.method), plan.epochsPerRound, round);
        course.epochs = plan.epochsPerRound;
        const std::vector<double> logOdds = trainer.logOdds(unlabelled);
        for (const size_t index : admittedFrames(logOdds, plan.method, round)) {
            course.training.emplace_back(unlabelled[index]).isOfSecondClass = logOdds[index] > 0;
        }
        trainer.teach(course);
    }
    return trainer.revertToBest();
}

// Class by class, or the surest fifth could all be empty frames.
std::vector<size_t> admittedFrames(std::span<const double> logOdds, SelectorMethod method, int round) {
    std::vector<size_t> admitted;
    for (const double sign : {-1.0, 1.0}) {
        std::vector<size_t> sure;
        for (size_t index = 0; index < logOdds.size(); ++index) {
            if (sign * logOdds[index] >= std::log(leastConfidence / (1 - leastConfidence))) {
                sure.push_back(index);
            }
        }
        const double order = method == SelectorMethod::antiCurriculum ? sign : -sign;
        std::ranges::stable_sort(sure, {}, [&](size_t index) { return order * logOdds[index]; });
        const auto count =
            method == SelectorMethod::pseudoLabels ? std::ssize(sure) : std::ssize(sure) * round / rounds;
        admitted.insert(admitted.end(), sure.begin(), sure.begin() + count);
    }
    return admitted;
}

}  // namespace cathlens
