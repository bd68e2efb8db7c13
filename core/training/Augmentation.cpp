#include "training/Augmentation.h"

#include <opencv2/imgproc.hpp>

namespace cathlens {
namespace {

struct Reach {
    double leastArea;
    double aspect;
    double degrees;
    double tone;
};

Augmentation draw(const Reach& reach, Chance& chance) {
    const double area = chance.between(reach.leastArea, 1);
    const double aspect = 1 + chance.between(-reach.aspect, reach.aspect);
    const cv::Size2d crop(std::min(1.0, std::sqrt(area * aspect)), std::min(1.0, std::sqrt(area / aspect)));
    const auto middle = [&](double extent) { return 0.5 + (1 - extent) * chance.between(-0.5, 0.5); };
    return {.crop = crop,
            .centre = {middle(crop.width), middle(crop.height)},
            .degrees = chance.between(-reach.degrees, reach.degrees),
            .brightness = 1 + chance.between(-reach.tone, reach.tone),
            .contrast = 1 + chance.between(-reach.tone, reach.tone)};
}

}  // namespace

Augmentation Augmentation::forAngiograms(Chance& chance) {
    return draw({.leastArea = 0.9, .aspect = 0.1, .degrees = 5, .tone = 0.1}, chance);
}

Augmentation Augmentation::forPhotographs(Chance& chance) {
    Augmentation augmentation = draw({.leastArea = 0.6, .aspect = 0.25, .degrees = 15, .tone = 0.4}, chance);
    augmentation.mirrored = chance.happens(0.5);
    return augmentation;
}

void Augmentation::applyTo(std::vector<cv::Mat1b>& frames) const {
    const cv::Size size = frames.front().size();
    const double angle = degrees * CV_PI / 180;
    const cv::Matx22d turn(std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle));
    const cv::Matx22d toSource = turn * cv::Matx22d(mirrored ? -crop.width : crop.width, 0, 0, crop.height);
    const cv::Vec2d shift = cv::Vec2d(centre.x * size.width - 0.5, centre.y * size.height - 0.5) -
                            toSource * cv::Vec2d(size.width - 1, size.height - 1) / 2;
    const cv::Matx23d warp(toSource(0, 0), toSource(0, 1), shift[0], toSource(1, 0), toSource(1, 1), shift[1]);
    const double grey = cv::mean(frames[frames.size() / 2])[0];
    for (cv::Mat1b& frame : frames) {
        cv::Mat1b warped;
        cv::warpAffine(frame, warped, warp, size, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
        warped.convertTo(warped, CV_8U, brightness * contrast, brightness * grey * (1 - contrast));
        frame = warped;
    }
}

}  // namespace cathlens
