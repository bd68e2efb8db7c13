#include "simulation/Truth.h"

#include <map>

#include "documents/WorksheetJson.h"

namespace cathlens {
namespace {

using Json = nlohmann::ordered_json;

double toHundredths(double value) {
    return std::round(100 * value) / 100;
}

double openShare(const LumenPoint& point) {
    return point.diameter / point.healthyDiameter;
}

struct LesionExtent {
    LumenPoint narrowest;
    double start = 0;
    double end = 0;
};

/// By the lesion's index in the worksheet.
std::map<size_t, LesionExtent> lesionsIn(const Artery& artery) {
    std::map<size_t, LesionExtent> lesions;
    for (const Vessel& vessel : artery) {
        for (const LumenPoint& point : vessel.points) {
            if (point.lesion) {
                auto& lesion = lesions.try_emplace(*point.lesion, point, point.fromOstium).first->second;
                lesion.narrowest = openShare(point) < openShare(lesion.narrowest) ? point : lesion.narrowest;
                lesion.start = std::min(lesion.start, point.fromOstium);
                lesion.end = std::max(lesion.end, point.fromOstium + LumenPoint::spacing);
            }
        }
    }
    return lesions;
}

/// Every second millimetre.
void addDiameters(Json& diameters, const Artery& artery) {
    for (const Vessel& vessel : artery) {
        for (size_t index = 0; index < vessel.points.size(); index += 5) {
            if (const LumenPoint& point = vessel.points[index]; point.segment) {
                diameters[numberOf(*point.segment)].push_back(toHundredths(point.diameter));
            }
        }
    }
}

}  // namespace

Json truthOf(const SimulatedPatient& patient) {
    Json truth{{"patient", patient.id()},
               {"syntax", patient.score().value()},
               {"syntax_left", patient.score(Side::left).value()},
               {"syntax_right", patient.score(Side::right).value()},
               {"treatment", patient.treatment},
               {"worksheet", toJson(patient.worksheet)},
               {"lesions", Json::array()}};
    for (const Side side : {Side::right, Side::left}) {
        for (const auto& [index, lesion] : lesionsIn(patient.tree.of(side))) {
            truth["lesions"][index] = {{"segments", numbersOf(patient.worksheet.lesions[index].segments)},
                                       {"percent", toHundredths(100 * (1 - openShare(lesion.narrowest)))},
                                       {"minimal_diameter_mm", toHundredths(lesion.narrowest.diameter)},
                                       {"reference_diameter_mm", toHundredths(lesion.narrowest.healthyDiameter)},
                                       {"length_mm", toHundredths(lesion.end - lesion.start)}};
        }
        addDiameters(truth["diameters_mm"], patient.tree.of(side));
    }
    return truth;
}

Json truthOf(const SimulatedPatient& patient, const Acquisition& run, Sampling sampling, int keyFrame) {
    Json lesions = Json::array();
    for (const auto& [index, lesion] : lesionsIn(patient.tree.of(run.side))) {
        const cv::Point2d pixel = spotOf(lesion.narrowest, patient.heart, run, sampling, keyFrame).pixel;
        lesions.push_back({{"lesion", index + 1}, {"x", toHundredths(pixel.x)}, {"y", toHundredths(pixel.y)}});
    }
    return {{"side", nameOf(run.side)}, {"key_frame", keyFrame + 1}, {"lesions", lesions}};
}

}  // namespace cathlens
