#include "evaluation/Evaluation.h"

#include <ranges>

#include "evaluation/Figures.h"
#include "statistics/Agreement.h"
#include "statistics/Bands.h"
#include "statistics/Spread.h"
#include "statistics/Wilcoxon.h"
#include "tables/Csv.h"

namespace cathlens {
namespace {

Json regressionOf(std::span<const ScorePair> pairs) {
    const Agreement agreement = agreementOf(pairs);
    return {{"r2", orNull(agreement.rSquared)},
            {"bias", orNull(agreement.bias)},
            {"mae", orNull(agreement.meanAbsoluteError)}};
}

Json regressionBySubset(std::vector<ScorePair> pairs) {
    const Json all = regressionOf(pairs);
    std::erase_if(pairs, [](const ScorePair& pair) { return pair.reference == 0; });
    return {{"all", all}, {"above_zero", regressionOf(pairs)}};
}

/// Over both sides of every study. Null for a model with no such head.
Json diseaseHeadOf(const Method& method, std::optional<size_t> fold) {
    Confusion confusion(2);
    for (const StudyPrediction& prediction : method.predictions.studies) {
        for (const Side side : {Side::left, Side::right}) {
            const auto& probabilities = prediction.of(side).diseaseProbabilities;
            if (const auto score = prediction.study->of(side).score; score && !probabilities.empty()) {
                const double probability = fold ? probabilities[*fold] : spreadOf(probabilities).mean;
                confusion.add(*score > 0 ? 1 : 0, probability > 0.5 ? 1 : 0);
            }
        }
    }
    const bool known = confusion.total() > 0;
    return {{"f1", known ? Json(confusion.macroF1()) : Json()},
            {"accuracy", known ? Json(confusion.accuracy()) : Json()}};
}

/// What the paper gives for each fold.
Json figuresOf(const Method& method, std::optional<size_t> fold) {
    const std::vector<ScorePair> pairs = method.pairs(fold);
    const Confusion bands = bandConfusion(pairs);
    Json figures = regressionBySubset(pairs);
    figures["bands"] = {{"weighted_f1", bands.weightedF1()},
                        {"f1", bands.macroF1()},
                        {"precision", bands.macroPrecision()},
                        {"recall", bands.macroRecall()},
                        {"accuracy", bands.accuracy()}};
    figures["disease_head"] = diseaseHeadOf(method, fold);
    for (const auto& entry : readerPairs(method)) {
        figures["readers"][entry.first] = regressionBySubset(method.pairs(fold, entry.first));
    }
    return figures;
}

Json reportOf(const Method& method) {
    std::vector<Json> folds;
    while (folds.size() < method.predictions.studies.front().left.foldScores.size()) {
        folds.push_back(figuresOf(method, folds.size()));
    }
    const auto [means, deviations] = summaryOf(folds);
    const std::vector<ScorePair> pairs = method.pairs();
    const Agreement agreement = agreementOf(pairs);
    const BandErrors errors = bandErrors(pairs);
    const HeatOnLesions& heat = method.predictions.heat;
    return {
        {"name", method.name},
        {"ensemble", figuresOf(method, {})},
        {"fold_mean", means},
        {"fold_sd", deviations},
        {"folds", folds},
        {"confusion", bandConfusion(pairs).counts()},
        {"wrong_band",
         {{"count", errors.count},
          {"by_two_bands", errors.acrossTwoBands},
          {"mean_distance", orNull(errors.meanDistance)}}},
        {"bland_altman",
         {{"bias", orNull(agreement.bias)}, {"lower", orNull(agreement.lower)}, {"upper", orNull(agreement.upper)}}},
        {"grad_cam",
         {{"runs", heat.runs()},
          {"on_lesions", orNull(heat.onLesions())},
          {"on_healthy_vessel", orNull(heat.onHealthyVessel())}}}};
}

/// Errors signed so that their mean is the size of the bias.
std::vector<double> errorsAlongBias(std::span<const ScorePair> pairs) {
    const double sign = agreementOf(pairs).bias < 0 ? -1 : 1;
    std::vector<double> errors(pairs.size());
    std::ranges::transform(pairs, errors.begin(), [&](const ScorePair& pair) { return sign * pair.difference(); });
    return errors;
}

Json testOf(const Method& first, const Method& other) {
    const std::vector<double> ours = errorsAlongBias(first.pairs());
    const std::vector<double> theirs = errorsAlongBias(other.pairs());
    std::vector<double> inBias(ours.size());
    std::vector<double> inSize(ours.size());
    std::ranges::transform(ours, theirs, inBias.begin(), std::minus());
    std::ranges::transform(ours, theirs, inSize.begin(), [](double a, double b) { return std::abs(a) - std::abs(b); });
    return {{"method", first.name},
            {"against", other.name},
            {"p_mae", orNull(wilcoxonBelowZero(inSize))},
            {"p_bias", orNull(wilcoxonBelowZero(inBias))}};
}

}  // namespace

std::vector<ScorePair> Method::pairs(std::optional<size_t> fold, const std::string& reader) const {
    std::vector<ScorePair> pairs;
    for (const StudyPrediction& prediction : predictions.studies) {
        const CohortStudy& study = *prediction.study;
        if (reader.empty() || study.otherReadings.contains(reader)) {
            pairs.push_back({study.row, reader.empty() ? study.total : study.otherReadings.at(reader),
                             fold ? prediction.totalOfFold(*fold) : prediction.total()});
        }
    }
    return pairs;
}

Method meanBaseline(const Method& like, double trainingMean) {
    Method baseline{.name = "Training mean"};
    const SidePrediction half{.score = trainingMean / 2, .foldScores = {trainingMean / 2}};
    for (const StudyPrediction& prediction : like.predictions.studies) {
        baseline.predictions.studies.push_back({prediction.study, half, half});
    }
    return baseline;
}

Json evaluationOf(std::span<const Method> methods) {
    const std::vector<ScorePair> pairs = methods.front().pairs();
    Json evaluation{{"studies", pairs.size()},
                    {"above_zero", std::ranges::count_if(pairs, [](const auto& pair) { return pair.reference > 0; })},
                    {"simulated", methods.front().predictions.studies.front().study->study.simulated},
                    {"methods", Json::array()},
                    {"wilcoxon", Json::array()},
                    {"readers", Json::object()}};
    for (const Method& method : methods) {
        evaluation["methods"].push_back(reportOf(method));
    }
    for (const Method& other : methods.subspan(1)) {
        evaluation["wilcoxon"].push_back(testOf(methods.front(), other));
    }
    for (const auto& [reader, readings] : readerPairs(methods.front())) {
        evaluation["readers"][reader] = regressionOf(readings);
        evaluation["readers"][reader]["weighted_f1"] = bandConfusion(readings).weightedF1();
    }
    return evaluation;
}

std::map<std::string, std::vector<ScorePair>> readerPairs(const Method& method) {
    std::map<std::string, std::vector<ScorePair>> pairs;
    for (const StudyPrediction& prediction : method.predictions.studies) {
        for (const auto& [reader, score] : prediction.study->otherReadings) {
            pairs[reader].push_back({prediction.study->row, prediction.study->total, score});
        }
    }
    return pairs;
}

std::string predictionsCsv(std::span<const Method> methods) {
    const auto readers = readerPairs(methods.front());
    std::string csv = "study,Reference";
    for (const std::string& reader : readers | std::views::keys) {
        csv += "," + csvText(reader);
    }
    for (const Method& method : methods) {
        csv += "," + csvText(method.name);
    }
    for (size_t index = 0; index < methods.front().predictions.studies.size(); ++index) {
        const CohortStudy& study = *methods.front().predictions.studies[index].study;
        csv += std::format("\n{},{}", study.row, study.total);
        for (const std::string& reader : readers | std::views::keys) {
            csv += study.otherReadings.contains(reader) ? std::format(",{}", study.otherReadings.at(reader)) : ",";
        }
        for (const Method& method : methods) {
            csv += std::format(",{}", method.predictions.studies[index].total());
        }
    }
    return csv + "\n";
}

std::string accuracySentence(const Method& method, bool simulated) {
    const Agreement agreement = agreementOf(method.pairs());
    if (!agreement.rSquared || !agreement.meanAbsoluteError || !agreement.bias) {
        return "Its accuracy is not known: it had too few test studies.";
    }
    return std::format("On {} {} studies that it had not seen: R² {:.2f}, mean error {:.1f} points, bias {:+.1f}.",
                       agreement.count, simulated ? "simulated" : "real", *agreement.rSquared,
                       *agreement.meanAbsoluteError, *agreement.bias);
}

}  // namespace cathlens
