#include "evaluation/TreatmentEvaluation.h"

#include <ranges>

#include "statistics/Spread.h"
#include "statistics/Student.h"
#include "tables/Csv.h"

namespace cathlens {
namespace {

Json figuresOf(const std::vector<TreatmentCall>& calls) {
    std::vector<bool> answers;
    std::vector<ScoredCase> byVotes;
    int ties = 0;
    for (const TreatmentCall& call : calls) {
        const bool tied = call.voteShare() == 0.5;
        ties += tied ? 1 : 0;
        answers.push_back(tied ? !call.study->hadCabg : call.voteShare() > 0.5);  // A tie is never right.
        byVotes.push_back({call.voteShare(), call.study->hadCabg});
    }
    Json figures = classificationOf(casesOf(calls), answers);
    figures.update({{"auc_of_votes", orNull(areaUnderRoc(byVotes))}, {"ties", ties}, {"studies", calls.size()}});
    return figures;
}

/// Each study once, with the mean probability of the folds that called it.
std::map<const TreatedStudy*, double> pooled(const TreatmentMethod& method) {
    std::map<const TreatedStudy*, std::vector<double>> probabilities;
    for (const TreatmentCall& call : method.folds | std::views::join) {
        probabilities[call.study].push_back(call.probability());
    }
    std::map<const TreatedStudy*, double> means;
    for (const auto& [study, values] : probabilities) {
        means[study] = spreadOf(values).mean;
    }
    return means;
}

Json correlationWithSyntax(const TreatmentMethod& method) {
    std::vector<double> probabilities;
    std::vector<double> scores;
    for (const auto& [study, probability] : pooled(method)) {
        if (const auto score = study->syntaxScore) {
            probabilities.push_back(probability);
            scores.push_back(*score);
        }
    }
    const auto correlation = correlationOf(probabilities, scores);
    return {{"studies", scores.size()},
            {"r", orNull(correlation, &TestResult::statistic)},
            {"p", orNull(correlation, &TestResult::p)}};
}

Json reportOf(const TreatmentMethod& method) {
    std::vector<Json> folds(method.folds.size());
    std::ranges::transform(method.folds, folds.begin(), figuresOf);
    const auto [means, deviations] = summaryOf(folds);
    const auto calls = method.folds | std::views::join;
    Json calibration = Json::array();
    for (const CalibrationBin& bin : calibrationOf(casesOf({calls.begin(), calls.end()}))) {
        calibration.push_back(
            {{"probability", bin.meanProbability}, {"cabg_share", bin.positiveShare}, {"count", bin.count}});
    }
    return {{"name", method.name}, {"fold_mean", means},         {"fold_sd", deviations},
            {"folds", folds},      {"calibration", calibration}, {"syntax", correlationWithSyntax(method)}};
}

/// Of the folds that hold both treatments, which are the same for every method.
std::vector<double> areasOf(const TreatmentMethod& method) {
    std::vector<double> areas;
    for (const auto& calls : method.folds) {
        if (const auto area = areaUnderRoc(casesOf(calls))) {
            areas.push_back(*area);
        }
    }
    return areas;
}

}  // namespace

Json evaluationOf(std::span<const TreatmentMethod> methods) {
    const TreatmentMethod& first = methods.front();
    const auto studies = pooled(first);
    Json evaluation{{"studies", studies.size()},
                    {"cabg", std::ranges::count_if(studies | std::views::keys, &TreatedStudy::hadCabg)},
                    {"simulated", studies.begin()->first->study.simulated},
                    {"methods", Json::array()},
                    {"t_tests", Json::array()}};
    std::ranges::transform(methods, std::back_inserter(evaluation["methods"]), reportOf);
    for (const TreatmentMethod& other : methods.subspan(1)) {
        const auto test = pairedTTest(areasOf(first), areasOf(other));
        evaluation["t_tests"].push_back({{"method", first.name},
                                         {"against", other.name},
                                         {"t", orNull(test, &TestResult::statistic)},
                                         {"p", orNull(test, &TestResult::p)}});
    }
    return evaluation;
}

std::string predictionsCsv(std::span<const TreatmentMethod> methods) {
    std::string csv = "row,fold,treatment,syntax";
    for (const TreatmentMethod& method : methods) {
        csv += std::format(",{},{}", csvText(method.name), csvText(method.name + " votes"));
    }
    for (size_t fold = 0; fold < methods.front().folds.size(); ++fold) {
        for (size_t index = 0; index < methods.front().folds[fold].size(); ++index) {
            const TreatedStudy& study = *methods.front().folds[fold][index].study;
            csv += std::format("\n{},{},{},{}", study.row, fold + 1, study.hadCabg ? "CABG" : "PCI",
                               study.syntaxScore ? std::format("{}", *study.syntaxScore) : "");
            for (const TreatmentMethod& method : methods) {
                csv += std::format(",{},{}", method.folds[fold][index].probability(),
                                   method.folds[fold][index].voteShare());
            }
        }
    }
    return csv + "\n";
}

std::string accuracySentence(const TreatmentMethod& method) {
    const Json figures = reportOf(method)["fold_mean"];
    if (figures["auc"].is_null()) {
        return "Its accuracy is not known: it had too few test studies.";
    }
    return std::format("On {} {} studies {}: AUC {:.2f}; the vote matched the decision in {:.0f}%.",
                       pooled(method).size(),
                       method.folds.front().front().study->study.simulated ? "simulated" : "real",
                       method.folds.size() == 1 ? "that it had not seen" : "in cross-validation",
                       figures["auc"].get<double>(), 100 * figures["accuracy"].get<double>());
}

}  // namespace cathlens
