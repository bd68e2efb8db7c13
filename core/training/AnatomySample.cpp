#include "training/AnatomySample.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "analysis/ArcadeCategories.h"
#include "training/VesselPainting.h"

namespace cathlens {
namespace {

bool happens(double probability, cv::RNG& random) {
    return random.uniform(0.0, 1.0) < probability;
}

/// In a left coronary, ARCADE outlines the artery that the view was taken for, and only the root of the other.
std::set<Segment> passedOverIn(const cv::Mat1b& categories) {
    using enum Segment;
    const auto isOutlined = [&](Segment segment) { return cv::hasNonZero(categories == categoryOf(segment)); };
    std::set<Segment> segments;
    if (!isOutlined(s7)) {
        segments.insert({s7, s8, s9, s9a, s10, s10a});
    }
    if (!isOutlined(s13)) {
        segments.insert({s11, s12, s12a, s12b, s13, s14, s14a, s14b, s15});
    }
    std::erase_if(segments, isOutlined);
    return segments;
}

AnatomySample sampleOf(const LabelledFrame& frame) {
    const bool stenosesAreOutlined = !frame.stenosis.empty();
    AnatomySample sample{.picture = frame.picture.clone(),
                         .segments = frame.segments.clone(),
                         .stenosis = stenosesAreOutlined ? frame.stenosis : cv::Mat1b(frame.picture.size(), 0),
                         .stenosisKnown = cv::Mat1b(frame.picture.size(), stenosesAreOutlined ? 255 : 0)};
    if (frame.side) {
        sample.rightProbability = frame.side == Side::right ? 1.F : 0.F;
    } else if (!frame.segments.empty()) {
        sample.rightProbability = 0.5F;
    }
    if (frame.side == Side::left) {
        sample.passedOver = passedOverIn(frame.segments);
    }
    return sample;
}

/// Makes part of a frame known, where nobody outlined its stenoses.
void paintDisease(AnatomySample& sample, cv::RNG& random) {
    if (happens(0.04, random)) {
        paintOutContrast(sample.picture, sample.segments);
        sample.rightProbability = 0.5F;
        sample.stenosisKnown = 255;
        sample.passedOver.clear();
        return;
    }
    // The mild narrowing carries the same traces of painting as the tight one, so the traces give nothing away.
    for (const bool tight : {false, true}) {
        const double severity = tight ? random.uniform(0.5, 0.85) : random.uniform(0.0, 0.25);
        const auto painted =
            happens(0.6, random) ? paintNarrowing(sample.picture, sample.segments, severity, random) : std::nullopt;
        if (painted) {
            sample.stenosisKnown |= painted->surroundings;
            sample.stenosis.setTo(tight ? 255 : 0, painted->lumen);
        }
    }
}

/// For each pixel of the moved picture, where it was before. A smooth bend makes it another heart.
cv::Mat2f bentSources(const cv::Matx23d& transform, int size, cv::RNG& random) {
    cv::Mat2f bend(5, 5);
    random.fill(bend, cv::RNG::NORMAL, 0, random.uniform(0.0, 12.0));
    cv::Mat2f sources;
    cv::resize(bend, sources, {size, size}, 0, 0, cv::INTER_CUBIC);
    cv::Matx23d inverse;
    cv::invertAffineTransform(transform, inverse);
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            sources(y, x) += cv::Vec2f(inverse * cv::Vec3d(x, y, 1));
        }
    }
    return sources;
}

/// No mirroring: left and right are what the network has to tell apart.
void moveCamera(AnatomySample& sample, int size, cv::RNG& random) {
    const cv::Point2f centre = cv::Point2f(cv::Size2f(sample.picture.size())) / 2;
    const double zoom = std::exp(random.uniform(-0.3, 0.2)) * size / sample.picture.cols;
    const cv::Matx23d turn = cv::getRotationMatrix2D_({}, random.uniform(-20.0, 20.0), zoom);
    // Swinging the C-arm foreshortens the tree from side to side.
    const double width = happens(0.5, random) ? random.uniform(0.6, 1.15) : 1;
    const double slant = random.uniform(-0.15, 0.15);
    cv::Matx23d transform = turn * cv::Matx33d(width, slant, 0, 0, 1, 0, 0, 0, 1);
    const cv::Vec2d movedCentre = transform * cv::Vec3d(centre.x, centre.y, 0);
    transform(0, 2) = size * random.uniform(0.42, 0.58) - movedCentre[0];
    transform(1, 2) = size * random.uniform(0.42, 0.58) - movedCentre[1];

    const cv::Mat2f sources = bentSources(transform, size, random);
    const auto warp = [&](cv::Mat1b& image, int interpolation, double border) {
        cv::Mat1b moved;
        if (!image.empty()) {
            cv::remap(image, moved, sources, cv::noArray(), interpolation, cv::BORDER_CONSTANT, border);
        }
        image = moved;
    };
    warp(sample.picture, cv::INTER_LINEAR, cv::mean(sample.picture)[0] * random.uniform(0.0, 1.0));
    warp(sample.segments, cv::INTER_NEAREST, 0);
    warp(sample.stenosis, cv::INTER_NEAREST, 0);
    warp(sample.stenosisKnown, cv::INTER_NEAREST, 255);
}

/// Collimator blades, or the round field of an image intensifier.
void collimate(AnatomySample& sample, cv::RNG& random) {
    const int size = sample.picture.cols;
    cv::Mat1b outside(size, size, 255);
    if (happens(0.35, random)) {
        cv::circle(outside, {size / 2, size / 2}, cvRound(size * random.uniform(0.46, 0.6)), 0, cv::FILLED);
    } else {
        const auto margin = [&] { return random.uniform(0, size / 10); };
        outside(cv::Range{margin(), size - margin()}, cv::Range{margin(), size - margin()}) = 0;
    }
    cv::Mat1f cover;
    outside.convertTo(cover, CV_32F, 1.0 / 255);
    const int softness = 2 * random.uniform(0, 7) + 1;
    cv::blur(cover, cover, {softness, softness});
    const double shade = cv::mean(sample.picture)[0] * random.uniform(0.0, 0.6);
    cv::Mat1f(cv::Mat1f(sample.picture).mul(1 - cover) + shade * cover).convertTo(sample.picture, CV_8U);
    sample.stenosis.setTo(0, outside);
    if (!sample.segments.empty()) {
        sample.segments.setTo(0, outside);
    }
}

}  // namespace

void reprocess(cv::Mat1b& picture, cv::RNG& random) {
    cv::Mat1f tones(1, 256);
    const double gamma = std::exp(random.uniform(-0.5, 0.5));
    const double gain = random.uniform(0.6, 1.1);
    for (int level = 0; level < 256; ++level) {
        tones(level) = static_cast<float>(255 * gain * std::pow(level / 255.0, gamma));
    }
    cv::Mat1f image;
    cv::LUT(picture, tones, image);
    cv::Mat1f soft;
    cv::GaussianBlur(image, soft, {}, random.uniform(0.5, 1.5));
    image = soft + (image - soft) * std::max(0.0, random.uniform(-0.5, 1.5));
    if (happens(0.3, random)) {
        cv::Mat1f grain(image.size());
        random.fill(grain, cv::RNG::NORMAL, 0, random.uniform(0.5, 4.0));
        image += grain;
    }
    image.convertTo(picture, CV_8U);
    if (happens(0.2, random)) {
        std::vector<std::uint8_t> compressed;
        cv::imencode(".jpg", picture, compressed, {cv::IMWRITE_JPEG_QUALITY, random.uniform(40, 90)});
        picture = cv::imdecode(compressed, cv::IMREAD_GRAYSCALE);
    }
}

AnatomySample drawSample(const LabelledFrame& frame, int size, cv::RNG& random) {
    AnatomySample sample = sampleOf(frame);
    if (frame.stenosis.empty()) {
        paintDisease(sample, random);
    }
    moveCamera(sample, size, random);
    if (happens(0.35, random)) {
        collimate(sample, random);
    }
    reprocess(sample.picture, random);
    return sample;
}

}  // namespace cathlens
