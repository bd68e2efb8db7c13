#include "analysis/Wording.h"

#include <algorithm>
#include <locale>

#include "analysis/Drafting.h"
#include "clinical/ClinicalValues.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

std::string listOf(const std::vector<std::string>& items) {
    std::string list;
    for (size_t position = 0; position < items.size(); ++position) {
        if (position > 0) {
            list += position + 1 == items.size() ? translated(" and ") : ", ";
        }
        list += items[position];
    }
    return list;
}

std::string listOf(const std::vector<ClinicalField>& fields) {
    std::vector<std::string> names;
    for (const ClinicalField& field : fields) {
        std::string name = translated(field.label);
        name = name.substr(0, name.find(','));
        name.front() = std::tolower(name.front(), std::locale::classic());
        names.push_back(field.item == ClinicalItem::male ? translated("sex") : name);
    }
    return listOf(names);
}

std::string textOf(std::optional<Points> score) {
    return score ? score->text() : translated("not seen");
}

bool hasLesion(const Draft& draft, Side side) {
    return std::ranges::any_of(draft.lesions, [&](const Draft::ScoredLesion& scored) {
        return sideOf(scored.lesion.place.segment) == side && !scored.lesion.isBorderline();
    });
}

std::string textOfSide(const Draft& draft, Side side) {
    const auto score = side == Side::left ? draft.scores.left : draft.scores.right;
    return score && !hasLesion(draft, side) ? translated("none detected") : textOf(score);
}

std::string inPrecision(const std::string& pack, Precision precision) {
    return precision == Precision::fp32 ? pack : translated("{}, in {}", pack, nameOf(precision));
}

std::string sentenceOn(const Source& source) {
    return translated("Source: {}. {}", inPrecision(source.pack, source.precision), source.accuracy);
}

}  // namespace

Wording wordingOf(const Draft& draft) {
    const auto total = draft.scores.total();
    Wording wording{
        .headline = total ? total->text() : translated("No total"),
        .detail = translated("Left: {}; right: {}", textOfSide(draft, Side::left), textOfSide(draft, Side::right)),
        .notes = {translated(Draft::blindSpots), sentenceOn(draft.source)}};
    if (total && !hasLesion(draft, Side::left) && !hasLesion(draft, Side::right)) {
        wording.headline = translated("None detected");
        wording.detail = translated("No narrowing of 50% or more was measured");
    }
    if (draft.incomplete) {
        wording.warnings.push_back(translated("Incomplete. {}", *draft.incomplete));
    }
    if (!draft.unseen.empty()) {
        std::vector<std::string> names;
        std::ranges::transform(draft.unseen, std::back_inserter(names), [](Segment segment) {
            return std::format("{} ({})", translated(nameOf(segment)), numberOf(segment));
        });
        wording.warnings.push_back(translated("Seen in no view, so not known to be healthy: {}.", listOf(names)));
    }
    if (draft.totalIfLeftDominant) {
        wording.warnings.push_back(
            translated("Assumes right dominance; {} if left dominant.", draft.totalIfLeftDominant->text()));
    } else if (draft.dominanceIsAssumed) {
        wording.notes.insert(wording.notes.begin(), translated("Assumes right dominance."));
    }
    return wording;
}

Wording wordingOf(const Regression& regression) {
    const auto total = regression.scores.total();
    Wording wording{
        .headline =
            total ? std::format("{}, {}", total->text(), translated(nameOf(bandOf(*total)))) : translated("No total"),
        .detail = translated("Left: {}; right: {}", textOf(regression.scores.left), textOf(regression.scores.right)),
        .notes = {sentenceOn(regression.source)}};
    if (const auto spread = spreadOf(regression)) {
        const auto [least, most] = *spread;
        const auto sentence =
            translated("Its {} folds give {} to {}", regression.foldTotals.size(), least.text(), most.text());
        if (bandOf(least) == bandOf(most)) {
            wording.notes.insert(wording.notes.begin(), sentence + ".");
        } else {
            wording.warnings.push_back(translated("{}, from {} to {}: the band is uncertain.", sentence,
                                                  translated(nameOf(bandOf(least))), translated(nameOf(bandOf(most)))));
        }
    }
    return wording;
}

Wording wordingOf(const TreatmentVote& vote) {
    Wording wording{
        .headline = vote.forPci() == vote.forCabg() ? translated("Tie") : translated(vote.choice()),
        .detail = translated("Views for PCI {}, for CABG {}", vote.forPci(), vote.forCabg()),
        .notes = {translated("It applies to multivessel disease only, and predicts what a heart team decided, not "
                             "which treatment turns out better."),
                  sentenceOn(vote.source)}};
    if (!vote.missingValues.empty()) {
        wording.warnings.push_back(
            translated("Missing, so the training means stood in: {}.", listOf(vote.missingValues)));
    }
    if (!vote.unusedValues.empty()) {
        wording.warnings.push_back(translated("This pack takes no account of {}.", listOf(vote.unusedValues)));
    }
    return wording;
}

std::string sentenceOn(const RunSources& sources) {
    std::string sentence =
        sources.sides == sources.keyFrames
            ? translated("Source of sides and key frames: {}.", sources.sides)
            : translated("Source of sides: {}; of key frames: {}.", inPrecision(sources.sides, sources.ofSides),
                         inPrecision(sources.keyFrames, sources.ofKeyFrames));
    for (const std::string& warning : sources.warnings) {
        sentence += " " + warning;
    }
    return sentence;
}

std::string titleOf(const Draft::ScoredLesion& scored) {
    const DraftLesion& lesion = scored.lesion;
    return std::format("{} ({}), {:.0f}%", translated(nameOf(lesion.place.segment)),
                       listOf(numbersOf(lesion.segments())), lesion.percent);
}

std::string detailOf(const Draft::ScoredLesion& scored) {
    std::string score = scored.lesion.isBorderline() ? translated("Borderline, so not scored")
                                                     : translated("Not scored under this dominance");
    if (scored.points) {
        score = scored.points->value() == 1 ? translated("1 point") : translated("{} points", scored.points->text());
    }
    const Lesion lesion = worksheetLesionOf(scored.lesion);
    if (const auto medina = lesion.bifurcation) {
        score += translated(", bifurcation {}", medina->text());
    }
    if (lesion.longerThan20mm) {
        score += translated(", {:.0f} mm long", scored.lesion.lengthMm().value_or(0));
    }
    const std::vector<size_t> runs = scored.lesion.runs();
    return counted("{}. In {} of {} view: {}.", "{}. In {} of {} views: {}.", scored.views, score, runs.size(),
                   scored.views, runList(runs));
}

std::string titleOf(const EarlyEnd& end) {
    return translated("{} ({}): occluded?", translated(nameOf(end.segment)), numberOf(end.segment));
}

std::string detailOf(const EarlyEnd& end) {
    return translated("Not scored. It stops in {}, and runs on in no view.", runList({end.run}));
}

std::string estimatesByView(const std::vector<RunFindings>& runs) {
    std::string lines;
    for (const Side side : {Side::left, Side::right}) {
        std::vector<std::string> estimates;
        for (size_t run = 0; run < runs.size(); ++run) {
            if (const auto estimate = runs[run].scoreEstimate; estimate && runs[run].side == side) {
                estimates.push_back(translated("{} (run\u00A0{})", Points::nearest(*estimate).text(), run + 1));
            }
        }
        if (!estimates.empty()) {
            lines += lines.empty() ? "" : "\n";
            lines += side == Side::left ? translated("Left by view: {}", listOf(estimates))
                                        : translated("Right by view: {}", listOf(estimates));
        }
    }
    return lines;
}

std::string runList(const std::vector<size_t>& runs) {
    std::vector<std::string> numbers;
    std::ranges::transform(runs, std::back_inserter(numbers), [](size_t run) { return std::to_string(run + 1); });
    return counted("run {}", "runs {}", runs.size(), listOf(numbers));
}

}  // namespace cathlens
