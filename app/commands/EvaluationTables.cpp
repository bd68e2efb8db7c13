#include "commands/EvaluationTables.h"

namespace cathlens {
namespace {

using Pointer = Json::json_pointer;

struct Column {
    std::string heading;
    Pointer figure;
};

std::string cellOf(const Json& number, int decimals = 2) {
    return orDash(number.is_number() ? std::optional(number.get<double>()) : std::nullopt, decimals);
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
            overFolds.push_back(cellOf(method["fold_mean"][column.figure]) +
                                (deviation.is_null() ? "" : " ± " + cellOf(deviation)));
            ensemble.push_back(cellOf(method["ensemble"][column.figure]));
        }
        rows.push_back(overFolds);
        if (method["folds"].size() > 1) {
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
    const auto p = [](const Json& value) { return value.is_null() ? "-" : std::format("{:.2g}", value.get<double>()); };
    Rows rows{{"Against", "p for MAE", "p for bias"}};
    for (const Json& test : tests) {
        rows.push_back({test["against"], p(test["p_mae"]), p(test["p_bias"])});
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

void printEvaluation(const Json& evaluation) {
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

}  // namespace cathlens
