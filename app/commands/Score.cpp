#include "clinical/Plausibility.h"
#include "clinical/SyntaxScore.h"
#include "commands/Commands.h"
#include "commands/Terminal.h"
#include "documents/WorksheetJson.h"
#include "files/JsonFile.h"

namespace cathlens {
namespace {

Json toJson(const SyntaxScore& score, const std::vector<std::string>& warnings) {
    Json lesions = Json::array();
    for (const LesionScore& lesion : score.lesions) {
        Json items = Json::array();
        for (const auto& [finding, points] : lesion.items) {
            items.push_back({{"finding", finding}, {"points", points.value()}});
        }
        lesions.push_back({{"points", lesion.total.value()}, {"items", items}});
    }
    return {{"total", score.total.value()},
            {"band", nameOf(bandOf(score.total))},
            {"left", score.left.value()},
            {"right", score.right.value()},
            {"residual", orNull(score.residual, &Points::value)},
            {"warnings", warnings},
            {"lesions", lesions},
            {"diffuse", score.diffuse.value()}};
}

void print(const SyntaxScore& score, const std::vector<std::string>& warnings) {
    Rows rows;
    int number = 0;
    for (const LesionScore& lesion : score.lesions) {
        rows.push_back({std::format("Lesion {}", ++number), "", lesion.total.text()});
        for (const auto& [finding, points] : lesion.items) {
            rows.push_back({"  " + finding, points.text()});
        }
    }
    if (score.diffuse > Points()) {
        rows.push_back({"Diffuse disease", "", score.diffuse.text()});
    }
    rows.push_back({"SYNTAX score", "", std::format("{} ({})", score.total.text(), nameOf(bandOf(score.total)))});
    if (score.residual) {
        rows.push_back({"Residual score", "", score.residual->text()});
    }
    printTable(rows);
    std::ranges::for_each(warnings, printLine);
}

}  // namespace

void runCommand(const ScoreOptions& options) {
    const auto [score, warnings] = readJsonFile(options.worksheet, 1, [](const nlohmann::json& document) {
        const Worksheet worksheet = parseWorksheet(document);
        return std::pair{scoreOf(worksheet), warningsAbout(worksheet)};
    });
    if (options.json) {
        printJson(toJson(score, warnings));
    } else {
        print(score, warnings);
    }
}

}  // namespace cathlens
