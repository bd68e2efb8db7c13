#include "commands/FindingsOutput.h"
#include "imaging/Labels.h"

namespace cathlens {
namespace {

Json toJson(const SideScores& scores, const Source& source) {
    return {{"left", orNull(scores.left, &Points::value)},
            {"right", orNull(scores.right, &Points::value)},
            {"total", orNull(scores.total(), &Points::value)},
            {"pack", source.pack},
            {"accuracy", source.accuracy}};
}

Json toJson(const Draft& draft, const Study& study) {
    Json lesions = Json::array();
    for (const auto& [lesion, points] : draft.lesions) {
        lesions.push_back({{"segments", numbersOf(lesion.segments())},
                           {"percent", std::lround(lesion.percent)},
                           {"points", orNull(points, &Points::value)},
                           {"views", lesion.runs().size()},
                           {"file", study.runs[lesion.clearest.run].file.string()},
                           {"frame", lesion.clearest.frame + 1},
                           {"x", std::lround(lesion.clearest.lesion.position.x)},
                           {"y", std::lround(lesion.clearest.lesion.position.y)}});
    }
    Json document = toJson(draft.scores, draft.source);
    document.update({{"dominance", nameOf(draft.dominance)},
                     {"dominance_assumed", draft.dominanceIsAssumed},
                     {"total_if_left_dominant", orNull(draft.totalIfLeftDominant, &Points::value)},
                     {"incomplete", orNull(draft.incomplete)},
                     {"cannot_see", Draft::blindSpots},
                     {"lesions", lesions}});
    return document;
}

Json toJson(const Regression& regression, const Study& /*study*/) {
    Json document = toJson(regression.scores, regression.source);
    document["band"] = orNull(regression.scores.total(), [](Points total) { return nameOf(bandOf(total)); });
    for (const Side side : {Side::left, Side::right}) {
        const auto score = regression.unrounded.find(side);
        document["unrounded"][nameOf(side)] = score == regression.unrounded.end() ? Json() : Json(score->second);
    }
    document["fold_totals"] = Json::array();
    std::ranges::transform(regression.foldTotals, std::back_inserter(document["fold_totals"]), &Points::value);
    document["band_uncertain"] =
        orNull(spreadOf(regression), [](auto spread) { return bandOf(spread.first) != bandOf(spread.second); });
    return document;
}

Json toJson(const TreatmentVote& vote, const Study& /*study*/) {
    const auto keysOf = [](const std::vector<ClinicalField>& fields) {
        Json keys = Json::array();
        std::ranges::transform(fields, std::back_inserter(keys), &ClinicalField::key);
        return keys;
    };
    return {{"choice", vote.choice()},
            {"votes_cabg", vote.forCabg()},
            {"votes_pci", vote.forPci()},
            {"missing", keysOf(vote.missingValues)},
            {"unused", keysOf(vote.unusedValues)},
            {"pack", vote.source.pack},
            {"accuracy", vote.source.accuracy}};
}

}  // namespace

Json findingsJson(const Study& study, const Findings& findings) {
    Json document{{"uid", study.identity.uid}, {"simulated", study.simulated}, {"runs", Json::array()}};
    for (size_t index = 0; index < study.runs.size(); ++index) {
        const RunFindings& run = findings.runs[index];
        const ViewVote* view = findings.voteOf(index);
        document["runs"].push_back({{"file", study.runs[index].file.string()},
                                    {"projection", orNull(projectionOf(study.runs[index]))},
                                    {"side", orNull(run.side, [](Side side) { return nameOf(side); })},
                                    {"confidence", orNull(run.confidence)},
                                    {"used", run.isUsed()},
                                    {"reason", orNull(run.reasonNotUsed)},
                                    {"key_frame", orNull(run.keyFrame, [](int frame) { return frame + 1; })},
                                    {"score_estimate", orNull(run.scoreEstimate)},
                                    {"cabg_probability", view ? Json(view->cabgProbability) : Json()},
                                    {"frame_quality", run.quality}});
    }
    document["run_packs"] = orNull(findings.runSources, [](const RunSources& sources) {
        return Json{{"sides", sources.sides}, {"key_frames", sources.keyFrames}, {"warnings", sources.warnings}};
    });
    Json unavailable = Json::object();
    const auto add = [&]<typename Result>(const char* key, const Outcome<Result>& outcome) {
        const auto* result = std::get_if<Result>(&outcome);
        document[key] = result ? toJson(*result, study) : Json();
        if (!result) {
            unavailable[key] = std::get<Unavailable>(outcome).reason;
        }
    };
    add("draft", findings.draft);
    add("regressor", findings.regression);
    add("treatment", findings.treatment);
    document["unavailable"] = unavailable;
    return document;
}

}  // namespace cathlens
