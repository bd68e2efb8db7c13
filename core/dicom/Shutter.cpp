#include "dicom/Shutter.h"

#include <opencv2/imgproc.hpp>

#include "dicom/Attributes.h"
#include "imaging/Limits.h"

namespace cathlens {
namespace {

/// DICOM counts from 1.
int pixelAt(double coordinate) {
    return static_cast<int>(std::clamp(coordinate, -2.0 * largestFrameSide, 2.0 * largestFrameSide)) - 1;
}

/// DICOM gives the row first.
std::vector<cv::Point> pointsOf(DcmItem& item, const DcmTagKey& tag) {
    const auto numbers = numbersOf(item, tag);
    std::vector<cv::Point> points;
    for (size_t i = 0; i + 1 < numbers.size(); i += 2) {
        points.emplace_back(pixelAt(numbers[i + 1]), pixelAt(numbers[i]));
    }
    return points;
}

void openRectangle(DcmItem& item, cv::Mat1b& opening) {
    const auto left = numberOf(item, DCM_ShutterLeftVerticalEdge);
    const auto right = numberOf(item, DCM_ShutterRightVerticalEdge);
    const auto upper = numberOf(item, DCM_ShutterUpperHorizontalEdge);
    const auto lower = numberOf(item, DCM_ShutterLowerHorizontalEdge);
    if (left && right && upper && lower && *left < *right && *upper < *lower) {
        cv::rectangle(opening, cv::Point(pixelAt(*left), pixelAt(*upper)), cv::Point(pixelAt(*right), pixelAt(*lower)),
                      255, cv::FILLED);
    }
}

void openCircle(DcmItem& item, cv::Mat1b& opening) {
    const auto centre = pointsOf(item, DCM_CenterOfCircularShutter);
    const auto radius = numberOf(item, DCM_RadiusOfCircularShutter);
    if (centre.size() == 1 && radius && *radius >= 1) {
        cv::circle(opening, centre.front(), pixelAt(*radius) + 1, 255, cv::FILLED);
    }
}

void openPolygon(DcmItem& item, cv::Mat1b& opening) {
    const auto corners = pointsOf(item, DCM_VerticesOfThePolygonalShutter);
    if (corners.size() >= 3 && cv::contourArea(corners) > 0) {
        cv::fillPoly(opening, std::vector<std::vector<cv::Point>>{corners}, 255);
    }
}

}  // namespace

cv::Mat1b readShutters(DcmItem& dataset, cv::Size size) {
    DcmItem& item = functionalGroup(dataset, DCM_FrameDisplayShutterSequence);
    const std::string shapes = textOf(item, DCM_ShutterShape);
    if (shapes.empty()) {
        return {};
    }
    cv::Mat1b visible(size, 255);
    for (const auto& [shape, open] : {std::pair{"RECTANGULAR", &openRectangle}, std::pair{"CIRCULAR", &openCircle},
                                      std::pair{"POLYGONAL", &openPolygon}}) {
        if (shapes.find(shape) != std::string::npos) {
            cv::Mat1b opening = cv::Mat1b::zeros(size);
            open(item, opening);
            if (cv::hasNonZero(opening & visible)) {
                visible &= opening;
            }
        }
    }
    return cv::hasNonZero(~visible) ? cv::Mat1b(~visible) : cv::Mat1b();
}

}  // namespace cathlens
