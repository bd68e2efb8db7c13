#include "training/VesselPainting.h"

#include <numbers>
#include <opencv2/imgproc.hpp>

namespace cathlens {
namespace {

constexpr int reach = 56;

struct Stretch {
    cv::Rect patch;
    /// In the patch.
    cv::Point centre;
    float radius;
    float halfLength;
};

cv::Mat1b disc(cv::Size size, cv::Point centre, float radius) {
    cv::Mat1b mask = cv::Mat1b::zeros(size);
    cv::circle(mask, centre, cvRound(radius), 255, cv::FILLED);
    return mask;
}

cv::Mat1f depthInside(const cv::Mat1b& mask) {
    cv::Mat1f depth;
    cv::distanceTransform(mask, depth, cv::DIST_L2, cv::DIST_MASK_5);
    return depth;
}

cv::Mat1f blurred(const cv::Mat1f& image, double sigma) {
    cv::Mat1f result;
    cv::GaussianBlur(image, result, {}, sigma);
    return result;
}

cv::Mat1b grown(const cv::Mat1b& mask, int radius) {
    cv::Mat1b result;
    cv::dilate(mask, result, cv::getStructuringElement(cv::MORPH_ELLIPSE, {2 * radius + 1, 2 * radius + 1}));
    return result;
}

std::optional<Stretch> findUnbranchedStretch(const cv::Mat1b& categories, cv::RNG& random) {
    std::vector<cv::Point> pixels;
    cv::findNonZero(categories, pixels);
    for (int attempt = 0; attempt < 12 && !pixels.empty(); ++attempt) {
        const cv::Point seed = pixels[random(static_cast<unsigned>(pixels.size()))];
        const cv::Rect patch =
            cv::Rect(seed.x - reach, seed.y - reach, 2 * reach, 2 * reach) & cv::Rect({}, categories.size());
        const cv::Mat1b lumen = categories(patch) > 0;
        double radius = 0;
        cv::Point centre;
        cv::minMaxLoc(depthInside(lumen), nullptr, &radius, nullptr, &centre, disc(patch.size(), seed - patch.tl(), 7));
        const auto halfLength = static_cast<float>(std::min(radius * random.uniform(1.8, 5.0), reach - 16.0));
        // A single straight tube covers 4 × radius × halfLength of the disc; a fork covers more and an end less.
        const double cover =
            cv::countNonZero(lumen & disc(patch.size(), centre, halfLength)) / (4 * radius * halfLength);
        if (radius >= 4 && cover > 0.7 && cover < 1.08) {
            return Stretch{patch, centre, static_cast<float>(radius), halfLength};
        }
    }
    return std::nullopt;
}

/// How much darker than its background each pixel of the artery is.
cv::Mat1f opacityOf(const cv::Mat1f& picture, const cv::Mat1b& lumen, double radius) {
    const cv::Mat1b artery = grown(lumen, 3);
    cv::Mat1f outside;
    cv::Mat1b(~artery).convertTo(outside, CV_32F, 1.0 / 255);
    const cv::Mat1f background = blurred(picture.mul(outside), radius) / (blurred(outside, radius) + 1e-6);
    cv::Mat1f opacity = background - blurred(picture, 1);
    return opacity.setTo(0, ~artery);
}

float chord(float radius, float offset) {
    return std::sqrt(std::max(0.F, radius * radius - offset * offset));
}

}  // namespace

std::optional<PaintedStretch> paintNarrowing(cv::Mat1b& picture, cv::Mat1b& categories, double severity,
                                             cv::RNG& random) {
    const auto stretch = findUnbranchedStretch(categories, random);
    if (!stretch) {
        return std::nullopt;
    }
    const auto [patch, centre, radius, halfLength] = *stretch;
    cv::Mat1b labels = categories(patch);
    const cv::Mat1b lumen = labels > 0;
    const cv::Mat1f offAxis = radius - blurred(depthInside(lumen) - depthInside(~lumen), 0.8);
    const cv::Point2f eccentricity = cv::Point2f(random.uniform(-0.6F, 0.6F), random.uniform(-0.6F, 0.6F));
    // A round lumen pales as it narrows; a slit seen edge-on does not.
    const float roundness = random.uniform(0.3F, 1.F);

    cv::Mat1f removed = cv::Mat1f::zeros(patch.size());
    for (int y = 0; y < patch.height; ++y) {
        for (int x = 0; x < patch.width; ++x) {
            const double along = cv::norm(cv::Point(x, y) - centre) / halfLength;
            if (along >= 1) {
                continue;
            }
            const double taper = std::min(1.0, 0.6 * (1 + std::cos(std::numbers::pi * along)));
            const auto lost = static_cast<float>(radius * severity * taper);
            const cv::Point source(
                std::clamp(cvRound(static_cast<float>(x) + eccentricity.x * lost), 0, patch.width - 1),
                std::clamp(cvRound(static_cast<float>(y) + eccentricity.y * lost), 0, patch.height - 1));
            const float before = chord(radius + 3, offAxis(y, x));
            const float after = chord(radius - lost + 3 * static_cast<float>(1 - taper) + 0.5F, offAxis(source));
            const float kept = std::min(1.F, after / (before + 1e-3F) / std::pow(1 - lost / radius, 1 - roundness));
            removed(y, x) = (1 - kept) * std::min(1.F, lost);
            if (offAxis(source) > radius - lost + 0.5F) {
                labels(y, x) = 0;
            }
        }
    }
    const cv::Mat1f before = picture(patch);
    cv::Mat1f(before + opacityOf(before, lumen, radius).mul(blurred(removed, 0.8))).convertTo(picture(patch), CV_8U);

    PaintedStretch painted{.surroundings = disc(picture.size(), centre + patch.tl(), halfLength + 12)};
    painted.lumen = (categories > 0) & disc(picture.size(), centre + patch.tl(), halfLength + 2);
    return painted;
}

void paintOutContrast(cv::Mat1b& picture, cv::Mat1b& categories) {
    const cv::Mat1f original = picture;
    const cv::Mat1f smooth = blurred(original, 1.2);
    cv::Mat1f closed;
    cv::morphologyEx(smooth, closed, cv::MORPH_CLOSE, cv::getStructuringElement(cv::MORPH_ELLIPSE, {29, 29}));
    cv::Mat1f near;
    grown(categories > 0, 24).convertTo(near, CV_32F, 1.0 / 255);
    cv::Mat1f(original + cv::Mat1f(blurred(closed, 3) - smooth).mul(blurred(near, 8))).convertTo(picture, CV_8U);
    categories = 0;
}

}  // namespace cathlens
