#include "evaluation/TreatmentCalls.h"

#include <set>

#include "analysis/Treatment.h"
#include "evaluation/Baselines.h"
#include "packs/SeenStudies.h"
#include "statistics/Spread.h"

namespace cathlens {
namespace {

using Visit = std::function<void(size_t, const Classifier::Look&, const ClinicalInput&)>;

/// Gives `visit` each view, with its study's index.
void lookAtViews(const TreatmentModel& model, std::span<const TreatedStudy* const> studies, FrameSource& frames,
                 const Progress& progress, const Visit& visit) {
    for (size_t index = 0; index < studies.size(); ++index) {
        progress.report({"Predicting", static_cast<int>(index), static_cast<int>(studies.size())});
        const TreatedStudy& entry = *studies[index];
        for (const TreatedView& view : entry.viewsFor(model.architecture)) {
            try {
                visit(index, *lookAtRun(model, frames, entry.study.runs[view.run], view.keyFrame),
                      inFieldOrder(entry.clinical));
            } catch (const InputError& error) {
                throw InputError(std::format("{}: run {}: {}", entry.row, view.run + 1, error.what()));
            }
        }
    }
}

std::vector<TreatmentCall> blankCalls(std::span<const TreatedStudy* const> studies) {
    std::vector<TreatmentCall> calls(studies.size());
    std::ranges::transform(studies, calls.begin(), [](const TreatedStudy* study) { return TreatmentCall{study}; });
    return calls;
}

}  // namespace

double TreatmentCall::probability() const {
    return spreadOf(viewProbabilities).mean;
}

double TreatmentCall::voteShare() const {
    const auto forCabg = std::ranges::count_if(
        viewProbabilities, [](double each) { return ViewVote{.cabgProbability = each}.isForCabg(); });
    return static_cast<double>(forCabg) / static_cast<double>(viewProbabilities.size());
}

std::vector<ScoredCase> casesOf(const std::vector<TreatmentCall>& calls) {
    std::vector<ScoredCase> cases(calls.size());
    std::ranges::transform(calls, cases.begin(), [](const TreatmentCall& call) {
        return ScoredCase{call.probability(), call.study->hadCabg};
    });
    return cases;
}

std::vector<FoldStudies> foldStudiesOf(const TreatmentCohort& cohort, std::span<const Pack> packs) {
    const auto foldsOf = [](const Pack& pack) { return architectureOf<TreatmentArchitecture>(pack).network.folds; };
    std::vector<FoldStudies> folds;
    for (int fold = 0; fold < foldsOf(std::ranges::min(packs, {}, foldsOf)); ++fold) {
        std::set<std::string> seenPatients;
        for (const Pack& pack : packs) {
            seenPatients.merge(SeenStudies(pack.folder, fold).patientsAmong(cohort.studies));
        }
        const SeenStudies seenByFirst(packs.front().folder, fold);
        FoldStudies& studies = folds.emplace_back();
        for (const TreatedStudy& entry : cohort.studies) {
            if (!seenPatients.contains(entry.patient)) {
                studies.test.push_back(&entry);
            } else if (seenByFirst.contains(entry.study.identity.uid)) {
                studies.seen.push_back(&entry);
            }
        }
        if (studies.test.empty()) {
            throw InputError(cohort.table, "has no patient who meets the rules and whom no pack has seen");
        }
    }
    return folds;
}

TreatmentModel foldAlone(TreatmentArchitecture architecture, const Weights& weights, Device device) {
    architecture.network.folds = 1;
    return {architecture, Classifier(architecture.network, weights, device)};
}

std::vector<TreatmentCall> callStudies(const TreatmentModel& model, std::span<const TreatedStudy* const> studies,
                                       FrameSource& frames, const Progress& progress) {
    std::vector<TreatmentCall> calls = blankCalls(studies);
    lookAtViews(model, studies, frames, progress,
                [&](size_t study, const Classifier::Look& look, const ClinicalInput& clinical) {
                    calls[study].viewProbabilities.push_back(model.classifier.decide(look, clinical).probability);
                });
    return calls;
}

std::vector<std::vector<TreatmentCall>> callByBaselines(const TreatmentModel& model, const FoldStudies& studies,
                                                        FrameSource& frames, const Progress& progress) {
    const auto featuresOf = [&](std::span<const TreatedStudy* const> some) {
        std::pair<cv::Mat1f, std::vector<size_t>> rowsAndStudies;
        lookAtViews(model, some, frames, progress,
                    [&](size_t study, const Classifier::Look& look, const ClinicalInput& clinical) {
                        rowsAndStudies.first.push_back(
                            cv::Mat(model.classifier.featuresOf(look, clinical), /*copyData=*/true).reshape(1, 1));
                        rowsAndStudies.second.push_back(study);
                    });
        return rowsAndStudies;
    };
    const auto [training, studyOfTrainingRow] = featuresOf(studies.seen);
    const auto [test, studyOfTestRow] = featuresOf(studies.test);
    std::vector<float> labels(studyOfTrainingRow.size());
    std::ranges::transform(studyOfTrainingRow, labels.begin(),
                           [&](size_t study) { return studies.seen[study]->hadCabg ? 1.0F : 0.0F; });
    std::vector<std::vector<TreatmentCall>> calls;
    for (const Baseline baseline : baselines) {
        progress.report({"Fitting baselines", static_cast<int>(calls.size()), baselines.size()});
        calls.push_back(blankCalls(studies.test));
        const std::vector<double> probabilities = baselineProbabilities(baseline, training, labels, test);
        for (size_t row = 0; row < probabilities.size(); ++row) {
            calls.back()[studyOfTestRow[row]].viewProbabilities.push_back(probabilities[row]);
        }
    }
    return calls;
}

}  // namespace cathlens
