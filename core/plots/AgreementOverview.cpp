#include "plots/AgreementOverview.h"

#include <algorithm>
#include <future>
#include <numeric>

#include "language/Translation.h"

namespace cathlens {
namespace {

/// More could not be read on one screen.
constexpr size_t mostRatersTogether = 12;

std::vector<size_t> busiestRaters(const ScoreTable& table, size_t reference, size_t other) {
    std::vector<size_t> scored(table.raters().size());
    for (size_t study = 0; study < table.studyCount(); ++study) {
        for (size_t rater = 0; rater < scored.size(); ++rater) {
            scored[rater] += table.score(study, rater) ? 1 : 0;
        }
    }
    scored.at(reference) = scored.at(other) = table.studyCount() + 1;
    std::vector<size_t> raters(scored.size());
    std::iota(raters.begin(), raters.end(), 0);
    std::ranges::stable_sort(raters, std::greater(), [&](size_t rater) { return scored[rater]; });
    raters.resize(std::min(raters.size(), mostRatersTogether));
    std::ranges::sort(raters);
    return raters;
}

void addOthers(AgreementOverview& overview, const ScoreTable& table, size_t reference, size_t other,
               ScoreTable::Selection selection) {
    overview.raters = busiestRaters(table, reference, other);
    std::vector<Violin> violins;
    for (const size_t row : overview.raters) {
        overview.names.push_back(table.raters()[row]);
        auto& figures = overview.matrix.emplace_back();
        for (const size_t column : overview.raters) {
            auto pairs = row == column ? std::vector<ScorePair>() : table.pairs(row, column, selection);
            figures.push_back(agreementOf(pairs));
            if (row == reference && !pairs.empty()) {
                violins.push_back({table.raters()[column], std::move(pairs)});
            }
        }
    }
    overview.violins = violinChart(violins);
}

}  // namespace

AgreementOverview overviewOf(const ScoreTable& table, size_t reference, size_t other, ScoreTable::Selection selection) {
    AgreementOverview overview;
    auto ofOthers = std::async(std::launch::async, [&] { addOthers(overview, table, reference, other, selection); });
    overview.pairs = table.pairs(reference, other, selection);
    overview.compared = compare(table, reference, other, overview.pairs);
    overview.leftOut =
        table.pairs(reference, other, {selection.aboveZero, /*withDrafted=*/true}).size() - overview.pairs.size();
    overview.blandAltman = blandAltmanChart(overview.pairs, overview.compared.report);
    overview.scatter = overview.compared.hasBands ? zonedScatterChart(overview.pairs, translated("Compared score"))
                                                  : scatterChart(overview.pairs);

    ofOthers.get();
    return overview;
}

}  // namespace cathlens
