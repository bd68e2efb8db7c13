#include "evaluation/Baselines.h"

#include <xgboost/c_api.h>

#include <algorithm>
#include <format>
#include <map>
#include <memory>
#include <opencv2/core.hpp>

namespace cathlens {
namespace {

using Handle = std::unique_ptr<void, int (*)(void*)>;

struct Settings {
    int rounds;
    std::map<std::string, std::string> parameters;
};

/// As near as XGBoost comes to scikit-learn's defaults for the first two, and its own for the third.
Settings settingsOf(Baseline baseline, const cv::Mat1f& training) {
    if (baseline == Baseline::logisticRegression) {
        return {300,
                {{"objective", "binary:logistic"},
                 {"booster", "gblinear"},
                 {"updater", "coord_descent"},
                 {"eta", "1"},
                 {"lambda", std::format("{}", 1.0 / training.rows)}}};
    }
    if (baseline == Baseline::randomForest) {
        // With squared error and no shrinkage, each leaf holds its share of ones.
        return {1,
                {{"objective", "reg:squarederror"},
                 {"num_parallel_tree", "100"},
                 {"eta", "1"},
                 {"lambda", "0"},
                 {"max_depth", "12"},
                 {"subsample", "0.632"},
                 {"colsample_bynode", std::format("{}", 1 / std::sqrt(training.cols))}}};
    }
    return {100, {{"objective", "binary:logistic"}}};
}

void check(int status) {
    if (status != 0) {
        throw std::runtime_error(std::format("XGBoost failed: {}", XGBGetLastError()));
    }
}

/// By the training rows' statistics, so that one penalty suits every column.
Handle standardised(const cv::Mat1f& rows, const cv::Mat1f& training) {
    cv::Mat1f scaled = rows.clone();
    for (int column = 0; column < rows.cols; ++column) {
        cv::Scalar mean;
        cv::Scalar deviation;
        cv::meanStdDev(training.col(column), mean, deviation);
        scaled.col(column) = (rows.col(column) - mean[0]) * (deviation[0] > 1e-6 ? 1 / deviation[0] : 0);
    }
    DMatrixHandle matrix = nullptr;
    check(
        XGDMatrixCreateFromMat(scaled[0], scaled.rows, scaled.cols, std::numeric_limits<float>::quiet_NaN(), &matrix));
    return {matrix, XGDMatrixFree};
}

}  // namespace

std::vector<double> baselineProbabilities(Baseline baseline, const cv::Mat1f& training,
                                          const std::vector<float>& labels, const cv::Mat1f& test) {
    check(XGBSetGlobalConfig(R"({"verbosity": 0})"));
    const Handle known = standardised(training, training);
    check(XGDMatrixSetFloatInfo(known.get(), "label", labels.data(), labels.size()));
    BoosterHandle created = nullptr;
    check(XGBoosterCreate(std::array{known.get()}.data(), 1, &created));
    const Handle booster(created, XGBoosterFree);
    const auto [rounds, parameters] = settingsOf(baseline, training);
    for (const auto& [name, value] : parameters) {
        check(XGBoosterSetParam(booster.get(), name.c_str(), value.c_str()));
    }
    for (int round = 0; round < rounds; ++round) {
        check(XGBoosterUpdateOneIter(booster.get(), round, known.get()));
    }

    const char* const request =
        R"({"type": 0, "training": false, "iteration_begin": 0, "iteration_end": 0, "strict_shape": false})";
    const bst_ulong* shape = nullptr;
    bst_ulong dimensions = 0;
    const float* answers = nullptr;
    check(XGBoosterPredictFromDMatrix(booster.get(), standardised(test, training).get(), request, &shape, &dimensions,
                                      &answers));
    std::vector<double> probabilities(static_cast<size_t>(test.rows));
    std::transform(answers, answers + test.rows, probabilities.begin(),
                   [](float answer) { return std::clamp(answer, 0.0F, 1.0F); });
    return probabilities;
}

}  // namespace cathlens
