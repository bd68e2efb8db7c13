#include "commands/EvaluationTables.h"

namespace cathlens {
namespace {

using Pointer = Json::json_pointer;

struct Column {
    std::string heading;
    Pointer figure;
    int decimals = 2;
};

std::string cellOf(const Json& number, int decimals = 2) {
    return orDash(number.is_number() ? std::optional(number.get<double>()) : std::nullopt, decimals);
}

std::string pOf(const Json& value) {
    return value.is_null() ? "-" : std::format("{:.2g}", value.get<double>());
}

void printTitled(const std::string& title, const Rows& rows) {
    printLine("");
    printLine(title);
    printTable(rows);
}

/// A row for each method with its mean ± SD over the folds and, for an ensemble, another for that.
void printByFold(const std::string& title, const Json& methods, const std::vector<Column>& columns) {
    Rows rows{{""}};
    for (const Column& column : columns) {
        rows.front().push_back(column.heading);
    }
    for (const Json& method : methods) {
        std::vector<std::string> overFolds{method["name"]};
        std::vector<std::string> ensemble{"  as an ensemble"};
        for (const Column& column : columns) {
            const Json& deviation = method["fold_sd"][column.figure];
            overFolds.push_back(cellOf(method["fold_mean"][column.figure], column.decimals) +
                                (deviation.is_null() ? "" : " ± " + cellOf(deviation, column.decimals)));
            ensemble.push_back(method.contains("ensemble") ? cellOf(method["ensemble"][column.figure]) : "");
        }
        rows.push_back(overFolds);
        if (method.contains("ensemble") && method["folds"].size() > 1) {
            rows.push_back(ensemble);
        }
    }
    printTitled(title, rows);
}

void printReaders(const Json& evaluation) {
    std::vector<Column> columns{{"Reference", Pointer("/all/r2")}};
    Rows readers{{"", "R²", "Bias", "MAE", "Weighted F1"}};
    for (const auto& [name, figures] : evaluation["readers"].items()) {
        columns.push_back({name, Pointer("/readers") / name / "all" / "r2"});
        readers.push_back({name, cellOf(figures["r2"]), cellOf(figures["bias"]), cellOf(figures["mae"]),
                           cellOf(figures["weighted_f1"])});
    }
    if (columns.size() > 1) {
        printByFold("R² against each reader", evaluation["methods"], columns);
        printTitled("Readers against the reference", readers);
    }
}

void printErrors(const Json& methods) {
    Rows rows{{"", "Confusion", "Wrong band", "By two", "Distance", "Bias", "95% limits"}};
    for (const Json& method : methods) {
        const Json& wrong = method["wrong_band"];
        const Json& limits = method["bland_altman"];
        rows.push_back({method["name"], method["confusion"].dump(), wrong["count"].dump(), wrong["by_two_bands"].dump(),
                        cellOf(wrong["mean_distance"], 1), cellOf(limits["bias"]),
                        std::format("{} to {}", cellOf(limits["lower"]), cellOf(limits["upper"]))});
    }
    printTitled("Errors of the ensemble. Confusion has a row for each true band: low, intermediate, high", rows);
}

void printTests(const Json& tests) {
    Rows rows{{"Against", "p for MAE", "p for bias"}};
    for (const Json& test : tests) {
        rows.push_back({test["against"], pOf(test["p_mae"]), pOf(test["p_bias"])});
    }
    if (!tests.empty()) {
        printTitled(std::format("One-tailed Wilcoxon tests that {} errs less", tests[0]["method"].get<std::string>()),
                    rows);
    }
}

void printHeat(const Json& methods) {
    Rows rows{{"", "Runs", "Lesions", "Healthy vessel"}};
    for (const Json& method : methods) {
        if (const Json& heat = method["grad_cam"]; heat["runs"] > 0) {
            rows.push_back(
                {method["name"], heat["runs"].dump(), cellOf(heat["on_lesions"]), cellOf(heat["on_healthy_vessel"])});
        }
    }
    if (rows.size() > 1) {
        printTitled("Share that is hot in Grad-CAM", rows);
    }
}

}  // namespace

void printRegressorTables(const Json& evaluation) {
    const Json& methods = evaluation["methods"];
    printLine(std::format("{} {}studies, {} of them above zero. ± is the SD over the folds.",
                          evaluation["studies"].dump(), evaluation["simulated"] == true ? "SIMULATED " : "",
                          evaluation["above_zero"].dump()));
    printByFold("Scores", methods,
                {{"R²", Pointer("/all/r2")},
                 {"Bias", Pointer("/all/bias")},
                 {"MAE", Pointer("/all/mae")},
                 {"R² above 0", Pointer("/above_zero/r2")},
                 {"Bias above 0", Pointer("/above_zero/bias")},
                 {"MAE above 0", Pointer("/above_zero/mae")}});
    printReaders(evaluation);
    printByFold("Bands, and the disease head", methods,
                {{"Weighted F1", Pointer("/bands/weighted_f1")},
                 {"F1", Pointer("/bands/f1")},
                 {"Precision", Pointer("/bands/precision")},
                 {"Recall", Pointer("/bands/recall")},
                 {"Accuracy", Pointer("/bands/accuracy")},
                 {"Disease F1", Pointer("/disease_head/f1")}});
    printErrors(methods);
    printTests(evaluation["wilcoxon"]);
    printHeat(methods);
}

void printTreatmentTables(const Json& evaluation) {
    const Json& methods = evaluation["methods"];
    printLine(std::format("{} {}studies, {} of them before CABG. ± is the SD over the folds.",
                          evaluation["studies"].dump(), evaluation["simulated"] == true ? "SIMULATED " : "",
                          evaluation["cabg"].dump()));
    printByFold("By patient. A tied vote counts as wrong", methods,
                {{"AUC", Pointer("/auc"), 3},
                 {"F1", Pointer("/f1"), 3},
                 {"Accuracy", Pointer("/accuracy"), 3},
                 {"AUC of the votes", Pointer("/auc_of_votes"), 3},
                 {"Ties", Pointer("/ties"), 1}});
    Rows folds{{"Fold", "Studies", "AUC", "F1", "Accuracy"}};
    for (const Json& fold : methods[0]["folds"]) {
        folds.push_back({std::to_string(folds.size()), fold["studies"].dump(), cellOf(fold["auc"], 3),
                         cellOf(fold["f1"], 3), cellOf(fold["accuracy"], 3)});
    }
    Rows tests{{"Against", "t", "p"}};
    for (const Json& test : evaluation["t_tests"]) {
        tests.push_back({test["against"], cellOf(test["t"]), pOf(test["p"])});
    }
    if (folds.size() > 2) {
        printTitled(methods[0]["name"], folds);
    }
    if (folds.size() > 2 && tests.size() > 1) {
        printTitled("Two-tailed paired t-tests of its folds' AUC", tests);
    }
    Rows correlations{{"", "Studies", "r", "p"}};
    for (const Json& method : methods) {
        const Json& syntax = method["syntax"];
        correlations.push_back({method["name"], syntax["studies"].dump(), cellOf(syntax["r"]), pOf(syntax["p"])});
    }
    printTitled("Probability of CABG against the SYNTAX score", correlations);
}

void printRunTables(const Json& evaluation) {
    std::vector<Column> columns{{"Frames", Pointer("/frames"), 0},
                                {"AUC", Pointer("/auc"), 3},
                                {"F1", Pointer("/f1"), 3},
                                {"Accuracy", Pointer("/accuracy"), 3}};
    const std::vector<Column> ofFilters{{"Runs", Pointer("/runs"), 0},
                                        {"Side right", Pointer("/sides_right"), 0},
                                        {"Passed", Pointer("/passed"), 0},
                                        {"Passed but wrong", Pointer("/passed_with_wrong_side"), 0}};
    const std::vector<Column> ofSelectors{{"Runs", Pointer("/runs"), 0},
                                          {"Key frame near", Pointer("/key_frames_near"), 0},
                                          {"Frames off", Pointer("/mean_frames_off"), 1}};
    if (evaluation["methods"][0]["runs"] > 0) {
        std::ranges::copy(evaluation["task"] == "filter" ? ofFilters : ofSelectors, std::back_inserter(columns));
        columns.push_back({"Seconds a run", Pointer("/seconds_per_run")});
    }
    Rows rows{{"", "Trained on"}};
    std::ranges::transform(columns, std::back_inserter(rows.front()), &Column::heading);
    for (const Json& method : evaluation["methods"]) {
        rows.push_back({method["name"], method["trained_on"]});
        for (const Column& column : columns) {
            rows.back().push_back(cellOf(method[column.figure], column.decimals));
        }
    }
    printLine(std::format("On {}.", evaluation["tested_on"].get<std::string>()));
    printTable(rows);
}

}  // namespace cathlens
