#include "analysis/KeptFindings.h"

#include <opencv2/core.hpp>

#include "analysis/Treatment.h"
#include "documents/ReviewJson.h"
#include "files/JsonOptional.h"
#include "packs/Checksum.h"

// NOLINTBEGIN(readability-identifier-naming,misc-use-anonymous-namespace): the library finds these by name and
// namespace.
template <>
struct nlohmann::adl_serializer<cv::Mat1f> {
    static void to_json(json& document, const cv::Mat1f& heat) {
        cv::Mat1b levels;
        heat.convertTo(levels, CV_8U, 255);
        document = {heat.rows, json::binary({levels.data, levels.data + levels.total()})};
    }

    static void from_json(const json& document, cv::Mat1f& heat) {
        if (const std::vector<uchar>& levels = document.at(1).get_binary(); !levels.empty()) {
            cv::Mat(levels).reshape(1, document.at(0).get<int>()).convertTo(heat, CV_32F, 1.0 / 255);
        }
    }
};

namespace cv {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point2f, x, y)
}  // namespace cv

namespace cathlens {

static void to_json(nlohmann::json& document, const Points& points) {
    document = points.halves();
}

static void from_json(const nlohmann::json& document, Points& points) {
    points = Points::fromHalves(document);
}

static void to_json(nlohmann::json& document, const ClinicalField& field) {
    document = field.item;
}

static void from_json(const nlohmann::json& document, ClinicalField& field) {
    field = clinicalFields.at(document.get<size_t>());
}
// NOLINTEND(readability-identifier-naming,misc-use-anonymous-namespace)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Unavailable, reason, needsPack)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NamedStretch, segment, points)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunFindings, side, confidence, reasonNotUsed, unreadable, keyFrame, quality,
                                   scoreEstimate, modelSide, sideHeat, scoreHeat, scoreHeatFrame, segments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Source, pack, accuracy, precision)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SideScores, left, right)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, segment, fraction)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Medina, proximal, distal, branch)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(VesselContour, sections, references)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FrameLesion, position, place, percent, segments, lengthMm, bifurcation, contour)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EarlyEnd, segment, run, frame, position)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sighting, run, frame, lesion)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DraftLesion, place, percent, clearest, sightings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Draft::ScoredLesion, lesion, points, views)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Draft, source, lesions, scores, dominance, dominanceIsAssumed, totalIfLeftDominant,
                                   incomplete, unseen, possibleOcclusions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Regression, source, scores, unrounded, foldTotals)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ViewVote, run, keyFrame, cabgProbability, heat)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TreatmentVote, source, views, missingValues, unusedValues)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunSources, sides, keyFrames, warnings, ofSides, ofKeyFrames)
// NOLINTBEGIN(readability-identifier-naming,misc-use-anonymous-namespace)
template <typename Result>
static void to_json(nlohmann::json& document, const Outcome<Result>& outcome) {
    const auto* result = std::get_if<Result>(&outcome);
    document = {result != nullptr, result ? nlohmann::json(*result) : nlohmann::json(std::get<Unavailable>(outcome))};
}

template <typename Result>
static void from_json(const nlohmann::json& document, Outcome<Result>& outcome) {
    const nlohmann::json& content = document.at(1);
    outcome =
        document.at(0) == true ? Outcome<Result>(content.get<Result>()) : Outcome<Result>(content.get<Unavailable>());
}
// NOLINTEND(readability-identifier-naming,misc-use-anonymous-namespace)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Findings, runs, runSources, draft, regression, treatment)

namespace {

/// Raise it with any change to what the analysis finds or how it is kept, so that earlier findings go stale.
constexpr int revision = 3;

bool mayPass(const auto& outcome) {
    const auto* unavailable = std::get_if<Unavailable>(&outcome);
    return unavailable != nullptr && unavailable->mayPass;
}

}  // namespace

std::string inputsOf(const Study& study, const Review& review, const PackDigests& packs) {
    Review known = review;
    known.clinical = withHeaderValues(review.clinical, study);
    nlohmann::json inputs = nlohmann::json::array({revision, study.simulated, toJson(known), packs});
    for (const Run& run : study.runs) {
        inputs.push_back({run.id, run.frameCount, run.frameTimesMs, run.primaryAngle, run.secondaryAngle,
                          run.window.black, run.window.white, run.scale ? run.scale->millimetresPerPixel : 0,
                          run.modality, run.damage});
    }
    std::string bytes;
    nlohmann::json::to_cbor(inputs, bytes);
    return sha256(bytes);
}

bool areWorthKeeping(const Findings& findings, const Study& study) {
    return findings.isComplete() && !mayPass(findings.draft) && !mayPass(findings.regression) &&
           !mayPass(findings.treatment) &&
           std::ranges::equal(findings.runs, study.runs, [](const RunFindings& found, const Run& run) {
               return !found.unreadable || !run.damage.empty();
           });
}

std::string encodeFindings(const Findings& findings) {
    std::string bytes;
    nlohmann::json::to_cbor(findings, bytes);
    return bytes;
}

std::optional<Findings> decodeFindings(std::string_view bytes) {
    try {
        return nlohmann::json::from_cbor(bytes).get<Findings>();
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

}  // namespace cathlens
