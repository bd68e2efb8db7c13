#include "training/TreatmentTraining.h"

#include "analysis/FrameStacks.h"
#include "statistics/Spread.h"

namespace cathlens {
namespace {

/// Over every patient that some fold learns from, since the folds share them. No label goes into them.
void standardise(ClassifierArchitecture& network, const TreatmentCohort& cohort) {
    for (const ClinicalField& field : clinicalFields) {
        std::vector<double> values;
        for (const TreatedStudy& entry : cohort.studies) {
            const bool taught = entry.partIn(0) == Part::training || entry.partIn(network.folds - 1) == Part::training;
            if (taught && entry.clinical.contains(field.item)) {
                values.push_back(entry.clinical.at(field.item));
            }
        }
        const Spread spread = values.empty() ? Spread() : spreadOf(values);
        network.clinicalMeans.push_back(spread.mean);
        network.clinicalDeviations.push_back(spread.deviation > 1e-6 ? spread.deviation.value_or(0) : 0);
    }
}

std::optional<double> scoreOf(const TreatedView& view, const TreatedStudy& entry) {
    return view.side && entry.sideScores.contains(*view.side) ? std::optional(entry.sideScores.at(*view.side))
                                                              : std::nullopt;
}

Course courseOf(const TreatmentCohort& cohort, const TreatmentArchitecture& architecture, int fold) {
    Course course{.name = std::format("fold-{}", fold + 1)};
    for (const TreatedStudy& entry : cohort.studies) {
        if (entry.partIn(fold) == Part::test) {
            continue;
        }
        auto& lessons = entry.partIn(fold) == Part::training ? course.training : course.validation;
        for (const TreatedView& view : entry.viewsFor(architecture)) {
            const Run& run = entry.study.runs[view.run];
            for (const std::vector<int>& stack : stacksOf(run, view.keyFrame, architecture)) {
                lessons.push_back({&run, stack, entry.hadCabg, inFieldOrder(entry.clinical), scoreOf(view, entry)});
            }
        }
    }
    return course;
}

}  // namespace

TrainedTreatment trainTreatment(const TreatmentCohort& cohort, TreatmentArchitecture architecture,
                                bool takesClinicalValues, const ClassifierRecipe& recipe, const TrainingPlace& place,
                                const Progress& progress) {
    if (recipe.scoreWeight > 0 &&
        std::ranges::all_of(cohort.studies, [](const auto& entry) { return entry.sideScores.empty(); })) {
        throw InputError(cohort.table, "has no scores under syntax_left or syntax_right, which --score-weight needs");
    }
    if (takesClinicalValues) {
        standardise(architecture.network, cohort);
    }
    std::map<std::string, Weights> parts;
    for (int fold = 0; fold < architecture.network.folds; ++fold) {
        const std::string settings = std::format("{}, {} folds", inputsOf(architecture), architecture.network.folds);
        ClassifierTrainer trainer(architecture.network, recipe, settings, place, progress, fold);
        trainer.teach(courseOf(cohort, architecture, fold));
        parts[partOf("network", fold)] = trainer.revertToBest();
    }
    return {architecture, parts};
}

std::string inputsOf(const TreatmentArchitecture& architecture) {
    const ClassifierArchitecture& network = architecture.network;
    if (network.channels == 0) {
        return "the clinical values alone";
    }
    return std::format(
        "{}{}{} {}",
        network.channels == 1 ? "1 frame"
                              : std::format("{} {} frames", network.channels, nameOf(architecture.sampling)),
        architecture.usesKeyFrames ? "" : " from anywhere in a run", architecture.usesFilter ? "" : ", unfiltered,",
        network.clinicalMeans.empty() ? "alone" : "and the clinical values");
}

}  // namespace cathlens
