#include "meeting/DecisionTable.h"

#include "archive/Decisions.h"
#include "archive/Studies.h"
#include "errors/InputError.h"
#include "language/Translation.h"
#include "tables/Csv.h"

namespace cathlens {
namespace {

/// Headings with their cells.
using Cells = std::vector<std::pair<std::string, std::string>>;

std::string textOf(std::optional<Points> score) {
    return score ? score->text() : "";
}

/// As the trainer counts them, with the left main as two.
std::string vesselsOf(const DecisionBasis& basis) {
    const CaseCard& card = basis.card;
    if (const auto counted = scoresOf(basis.reading).vessels) {
        return std::to_string(*counted);
    }
    if (card.leftMain == true) {
        return "LM";
    }
    return card.otherVessels && (card.leftMain || *card.otherVessels > 1) ? std::to_string(*card.otherVessels) : "";
}

Cells cellsOf(const Study& study, const SignedDecision& kept) {
    const Decision& decision = kept.decision;
    const AssessedScores scores = scoresOf(kept.basis.reading);
    std::string targets;
    for (const MainVessel vessel : decision.targets) {
        targets += std::format("{}{}", targets.empty() ? "" : " ", mainVessels.at(static_cast<size_t>(vessel)).key);
    }
    Cells cells{
        {"study_uid", csvText(study.identity.uid)},
        {"patient_id", csvText(study.identity.patientId)},
        {"treatment", std::string(decision.therapy ? therapies.at(static_cast<size_t>(*decision.therapy)).key : "")},
        {"treatment_date", kept.meeting.day.toString(Qt::ISODate).toStdString()},
        {"intervention_run", kept.basis.interventionRun ? std::to_string(*kept.basis.interventionRun) : ""},
        {"vessels", vesselsOf(kept.basis)},
        {"syntax", textOf(scores.total)},
        {"syntax_left", textOf(scores.left)},
        {"syntax_right", textOf(scores.right)},
        {"targets", targets},
        {"urgency", std::string(decision.urgency ? urgencies.at(static_cast<size_t>(*decision.urgency)).key : "")},
        {"vote_visible", decision.voteWasVisible ? "yes" : "no"}};
    for (const CardField& field : cardFields()) {
        if (field.kind != CardField::Kind::text) {
            cells.emplace_back(field.key, field.textOf(kept.basis.card));
        }
    }
    return cells;
}

std::string lineOf(const Cells& cells, std::string Cells::value_type::* part) {
    std::string line;
    for (const auto& cell : cells) {
        line += cell.*part + ',';
    }
    line.back() = '\n';
    return line;
}

}  // namespace

std::string decisionTableOf(Archive& archive, bool simulated) {
    std::string table;
    for (const StudyId study : decidedStudies(archive, simulated)) {
        const Cells cells = cellsOf(headingOf(archive, study), decisionsOn(archive, study).back());
        table +=
            (table.empty() ? lineOf(cells, &Cells::value_type::first) : "") + lineOf(cells, &Cells::value_type::second);
    }
    return table.empty() ? throw InputError(translated("No decision has been signed yet.")) : table;
}

}  // namespace cathlens
