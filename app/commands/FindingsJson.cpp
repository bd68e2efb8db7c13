#include "commands/FindingsOutput.h"
#include "imaging/Labels.h"

namespace cathlens {
namespace {

Json toJson(const SideScores& scores, const Source& source) {
    return {{"left", orNull(scores.left, &Points::value)},     {"right", orNull(scores.right, &Points::value)},
            {"total", orNull(scores.total(), &Points::value)}, {"pack", source.pack},
            {"precision", nameOf(source.precision)},           {"accuracy", source.accuracy}};
}

Json placeJson(const Run& run, int frame, cv::Point2f position) {
    return {{"file", run.file.string()},
            {"frame", frame + 1},
            {"x", std::lround(position.x)},
            {"y", std::lround(position.y)}};
}

Json toJson(const Draft& draft, const Study& study) {
    Json lesions = Json::array();
    Json borderline = Json::array();
    for (const auto& [lesion, points, views] : draft.lesions) {
        const auto medina = [](Medina each) { return each.text(); };
        Json& list = lesion.isBorderline() ? borderline : lesions;
        list.push_back({{"segments", numbersOf(lesion.segments())},
                        {"percent", std::lround(lesion.percent)},
                        {"points", orNull(points, &Points::value)},
                        {"views", lesion.runs().size()},
                        {"views_of_segment", views},
                        {"length_mm", orNull(lesion.lengthMm(), [](double length) { return std::lround(length); })},
                        {"bifurcation", orNull(lesion.bifurcation(), medina)}});
        list.back().update(
            placeJson(study.runs[lesion.clearest.run], lesion.clearest.frame, lesion.clearest.lesion.position));
    }
    Json occlusions = Json::array();
    for (const auto& [segment, run, frame, position] : draft.possibleOcclusions) {
        occlusions.push_back({{"segment", numberOf(segment)}});
        occlusions.back().update(placeJson(study.runs[run], frame, position));
    }
    Json document = toJson(draft.scores, draft.source);
    document.update({{"dominance", nameOf(draft.dominance)},
                     {"dominance_assumed", draft.dominanceIsAssumed},
                     {"total_if_left_dominant", orNull(draft.totalIfLeftDominant, &Points::value)},
                     {"incomplete", orNull(draft.incomplete)},
                     {"cannot_see", Draft::blindSpots},
                     {"lesions", lesions},
                     {"borderline", borderline},
                     {"possible_occlusions", occlusions},
                     {"unseen", numbersOf(draft.unseen)}});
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
            {"precision", nameOf(vote.source.precision)},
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
        return Json{{"sides", sources.sides},
                    {"key_frames", sources.keyFrames},
                    {"sides_precision", nameOf(sources.ofSides)},
                    {"key_frames_precision", nameOf(sources.ofKeyFrames)},
                    {"warnings", sources.warnings}};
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
