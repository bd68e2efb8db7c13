#include "training/Arcade.h"

#include <format>
#include <map>
#include <opencv2/imgproc.hpp>

#include "analysis/ArcadeCategories.h"
#include "files/JsonFile.h"
#include "imaging/Pictures.h"

namespace cathlens {
namespace {

void paintOutline(const std::vector<double>& coordinates, std::uint8_t category, ArcadeFrame& frame) {
    constexpr int fractionBits = 4;
    std::vector<cv::Point2f> outline;
    std::vector<cv::Point> corners;
    for (size_t i = 0; i + 1 < coordinates.size(); i += 2) {
        // COCO measures from a pixel's corner, OpenCV from its centre.
        const cv::Point2d corner(coordinates[i] - 0.5, coordinates[i + 1] - 0.5);
        outline.emplace_back(corner);
        corners.emplace_back(corner * std::exp2(fractionBits));
    }
    if (corners.size() >= 3) {
        cv::fillPoly(frame.categories, std::vector<std::vector<cv::Point>>{corners}, category, cv::LINE_8,
                     fractionBits);
        frame.outlines.push_back(std::move(outline));
    }
}

}  // namespace

std::vector<ArcadeFrame> readArcadeSplit(const std::filesystem::path& folder) {
    const auto annotations = folder / "annotations" / folder.filename() += ".json";
    return readJsonFile(annotations, 512, [&](const nlohmann::json& coco) {
        std::map<int, ArcadeFrame> frames;
        for (const auto& image : coco.at("images")) {
            const cv::Mat1b picture = readPicture(folder / "images" / image.at("file_name").get<std::string>());
            frames[image.at("id")] = {.picture = picture, .categories = cv::Mat1b::zeros(picture.size())};
        }
        for (const auto& shape : coco.at("annotations")) {
            const auto frame = frames.find(shape.at("image_id"));
            const int category = shape.at("category_id");
            if (frame == frames.end() || category < 1 || category > arcadeStenosis) {
                throw InputError(
                    std::format("annotation {} names an unknown image or category", shape.at("id").dump()));
            }
            for (const auto& outline : shape.at("segmentation")) {
                paintOutline(outline, static_cast<std::uint8_t>(category), frame->second);
            }
            if (category != arcadeStenosis) {
                frame->second.side = sideOf(segmentOfCategory(static_cast<std::uint8_t>(category)));
            }
        }
        std::vector<ArcadeFrame> outlined;
        for (auto& [id, frame] : frames) {
            if (cv::hasNonZero(frame.categories)) {
                outlined.push_back(std::move(frame));
            }
        }
        if (outlined.empty()) {
            throw InputError("no image has an outline");
        }
        return outlined;
    });
}

}  // namespace cathlens
