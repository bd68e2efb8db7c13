#include "analysis/Wording.h"
#include "commands/FindingsOutput.h"
#include "commands/Opening.h"
#include "imaging/Labels.h"

namespace cathlens {
namespace {

template <typename Result>
void print(std::string_view heading, const Outcome<Result>& outcome) {
    const auto* result = std::get_if<Result>(&outcome);
    if (!result) {
        printLine(std::format("{}: {}", heading, std::get<Unavailable>(outcome).reason));
        return;
    }
    const Wording wording = wordingOf(*result);
    printLine(std::format("{}: {} ({})", heading, wording.headline, wording.detail));
    if constexpr (std::is_same_v<Result, Draft>) {
        const auto printProposal = [](const auto& each) {
            printLine(std::format("  {}; {}", titleOf(each), detailOf(each)));
        };
        std::ranges::for_each(result->lesions, printProposal);
        std::ranges::for_each(result->possibleOcclusions, printProposal);
    }
    for (const auto& lines : {wording.warnings, wording.notes}) {
        for (const std::string& line : lines) {
            printLine("  " + line);
        }
    }
}

}  // namespace

void printFindings(const Study& study, const Findings& findings) {
    printStudyHeading(study);
    Rows rows{{"Run", "Projection", "Side", "Confidence", "Key frame", "Side's score", "P(CABG)", "Used"}};
    for (size_t index = 0; index < study.runs.size(); ++index) {
        const RunFindings& run = findings.runs[index];
        const ViewVote* view = findings.voteOf(index);
        rows.push_back({std::to_string(index + 1), projectionOf(study.runs[index]).value_or("-"),
                        run.side ? std::string(nameOf(*run.side)) : "-", orDash(run.confidence, 3),
                        run.keyFrame ? std::to_string(*run.keyFrame + 1) : "-", orDash(run.scoreEstimate, 1),
                        view ? orDash(view->cabgProbability, 2) : "-",
                        run.reasonNotUsed ? "no: " + *run.reasonNotUsed : "yes"});
    }
    printTable(rows);
    if (findings.runSources) {
        printLine(sentenceOn(*findings.runSources));
    }
    print("Draft SYNTAX score", findings.draft);
    print("Predicted SYNTAX score", findings.regression);
    print("Predicted treatment", findings.treatment);
    printLine("");
}

}  // namespace cathlens
