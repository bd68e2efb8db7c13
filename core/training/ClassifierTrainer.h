#pragma once

#include <span>

#include "jobs/Progress.h"
#include "training/ClassifierLearner.h"
#include "training/ClassifierRecipe.h"
#include "training/ClipLoader.h"

namespace cathlens {

/// An example whose frames are still on disk.
struct Lesson {
    const Run* run = nullptr;
    std::vector<int> frames;
    bool isOfSecondClass = false;
    ClinicalInput clinical;
    /// Of the artery that it shows.
    std::optional<double> syntaxScore;
};

/// Training with one optimiser and one checkpoint.
struct Course {
    /// Its folder under the work folder, and its name in the progress line.
    std::string name;
    std::vector<Lesson> training;
    std::vector<Lesson> validation;
    /// Without this, it stops early as the recipe says.
    std::optional<int> epochs;
};

/// Trains one network of a filter, a selector or a treatment classifier. It carries on from the work folder, and ends
/// with the same weights as training that was never stopped.
class ClassifierTrainer {
public:
    /// `settings` are whatever else the weights depend on. The references must outlive it.
    ClassifierTrainer(const ClassifierArchitecture& architecture, const ClassifierRecipe& recipe, std::string settings,
                      const TrainingPlace& place, const Progress& progress, int fold = 0);

    /// Throws InputError when the course lacks a class, or has no validation lesson.
    void teach(const Course& course);
    /// Of the second class.
    std::vector<double> logOdds(std::span<const Lesson> lessons);
    /// Goes back to the epoch with the lowest validation loss since this was last called, and returns its weights.
    Weights revertToBest();

private:
    void finishEpoch(const Course& course, int stepsPerEpoch, const Checkpoint& checkpoint, TrainingLog& log);
    /// Returns the last cells of a row of the learning curve.
    std::string validate(const Course& course);

    const ClassifierRecipe& recipe_;
    std::string settings_;
    const TrainingPlace& place_;
    const Progress& progress_;
    int fold_;
    int coursesBegun_ = 0;
    ClassifierLearner learner_;
    ClipLoader loader_;
};

/// Every setting of these that the weights depend on.
std::string describe(const ClassifierArchitecture& architecture, const ClassifierRecipe& recipe);

}  // namespace cathlens
