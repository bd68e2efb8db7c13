#include "simulation/Angiogram.h"

#include <opencv2/imgproc.hpp>
#include <ranges>

#include "analysis/ArcadeCategories.h"
#include "simulation/Chest.h"
#include "simulation/Curves.h"
#include "simulation/Shadow.h"

namespace cathlens {
namespace {

constexpr double blurInMillimetres = 0.18;
constexpr double enhancementInMillimetres = 0.8;

auto pointsOf(const Artery& artery) {
    return artery | std::views::transform(&Vessel::points) | std::views::join;
}

/// A Judkins curve, from the ostium back up the aorta.
std::vector<cv::Vec3d> catheterFrom(const cv::Vec3d& ostium, Side side, Chance& chance) {
    std::vector<cv::Vec3d> waypoints =
        side == Side::left ? std::vector<cv::Vec3d>{{-11, -1, -4}, {-23, -4, 3}, {-24, -4, 40}, {-12, 8, 120}}
                           : std::vector<cv::Vec3d>{{8, 7, 0}, {13, 12, 14}, {8, 12, 55}, {10, 20, 140}};
    for (cv::Vec3d& waypoint : waypoints) {
        const double play = 0.12 * cv::norm(waypoint);
        waypoint += ostium + cv::Vec3d{chance.around(0, play), chance.around(0, play), 0};
    }
    waypoints.insert(waypoints.begin(), ostium);
    return curveThrough(waypoints, 130);
}

class Scene {
public:
    Scene(const SimulatedPatient& patient, const Acquisition& run, int size, Chance& chance)
        : patient_(patient),
          run_(run),
          projection_(run.arm, size),
          chest_(chestBrightness(patient.heart, run.arm, size, chance)),
          catheter_(catheterFrom(ostium().position, run.side, chance)),
          reflux_(chance.between(0, 0.09)),
          noiseInMillimetrePixel_(chance.between(0.006, 0.013)),
          enhancement_(chance.between(0.2, 0.9)),
          random_(chance.bits()) {}

    cv::Mat1b frameAt(double time) {
        const double contraction = patient_.heart.contractionAt(run_.sinceRWave + time);
        Shadow shadow(projection_);
        addCatheter(shadow, time, contraction);
        for (const LumenPoint& point : pointsOf(patient_.tree.of(run_.side))) {
            if (const double contrast = run_.contrastAt(point, time); contrast > 0.01) {
                shadow.addSlice(patient_.heart.moved(point.position, contraction), point.diameter, LumenPoint::spacing,
                                contrast * run_.attenuation);
            }
        }
        addCalcium(shadow, contraction);
        return detect(shadow.integrals());
    }

private:
    [[nodiscard]] const LumenPoint& ostium() const { return patient_.tree.of(run_.side).front().points.front(); }

    void addCatheter(Shadow& shadow, double time, double contraction) const {
        const cv::Vec3d tipMotion = patient_.heart.moved(ostium().position, contraction) - ostium().position;
        std::vector<cv::Vec3d> path = catheter_;
        for (cv::Vec3d& point : path) {
            point += tipMotion * std::exp(-cv::norm(point - ostium().position) / 60);
        }
        const double contrast = run_.contrastAt(ostium(), time + 0.1);
        shadow.addTube(path, 1.9, 0.07 + 0.7 * contrast * run_.attenuation);
        // Contrast that spills back into the aortic sinus.
        for (const double radius : {5, 7, 9}) {
            shadow.addBall(path[110] + cv::Vec3d(0, 0, -radius / 2), radius, contrast * reflux_ * run_.attenuation / 2);
        }
    }

    /// A patchy shell in the wall, seen with or without contrast.
    void addCalcium(Shadow& shadow, double contraction) const {
        for (const LumenPoint& point : pointsOf(patient_.tree.of(run_.side))) {
            if (point.calcified) {
                const cv::Vec3d position = patient_.heart.moved(point.position, contraction);
                const double attenuation = 0.045 * (1 + std::sin(1.3 * point.fromOstium));
                shadow.addSlice(position, point.healthyDiameter + 1.2, LumenPoint::spacing, attenuation);
                shadow.addSlice(position, point.healthyDiameter, LumenPoint::spacing, -attenuation);
            }
        }
    }

    cv::Mat1b detect(const cv::Mat1f& integrals) {
        const double pixel = run_.arm.fieldAtIsocentre() / projection_.size();
        cv::Mat1f image;
        cv::exp(-integrals, image);
        constexpr double scatter = 0.15;
        image = chest_.mul(scatter + (1 - scatter) * image);
        // Photon counts are Poisson, so noise goes with the root of the brightness and against the pixel's width.
        cv::Mat1f noise(image.size());
        random_.fill(noise, cv::RNG::NORMAL, 0, noiseInMillimetrePixel_ / pixel);
        cv::Mat1f root;
        cv::sqrt(cv::abs(image), root);
        image += noise.mul(root);
        cv::GaussianBlur(image, image, {}, blurInMillimetres / pixel);
        cv::Mat1f unsharp;
        cv::GaussianBlur(image, unsharp, {}, enhancementInMillimetres / pixel);
        cv::Mat1b picture;
        cv::addWeighted(image, 255 * (1 + enhancement_), unsharp, -255 * enhancement_, 0, picture, CV_8U);
        return picture;
    }

    const SimulatedPatient& patient_;
    const Acquisition& run_;
    Projection projection_;
    cv::Mat1f chest_;
    std::vector<cv::Vec3d> catheter_;
    double reflux_;
    double noiseInMillimetrePixel_;
    double enhancement_;
    cv::RNG random_;
};

double fullnessAt(double time, const SimulatedPatient& patient, const Acquisition& run) {
    double contrast = 0;
    for (const LumenPoint& point : pointsOf(patient.tree.of(run.side))) {
        contrast += point.segment ? point.diameter * run.contrastAt(point, time) : 0;
    }
    return contrast * (1 - 0.05 * patient.heart.contractionAt(run.sinceRWave + time));
}

void paintDisc(cv::Mat1b& mask, const Projection::Spot& spot, double diameter, int value) {
    constexpr int fractionBits = 4;
    constexpr double unit = 1U << static_cast<unsigned>(fractionBits);
    cv::circle(mask, spot.pixel * unit, cvRound(unit * diameter / 2 * spot.pixelsPerMillimetre), value, cv::FILLED,
               cv::LINE_8, fractionBits);
}

void outline(Angiogram& angiogram, const SimulatedPatient& patient, const Acquisition& run, Sampling sampling) {
    angiogram.segments = cv::Mat1b::zeros(sampling.size, sampling.size);
    angiogram.lesions = angiogram.segments.clone();
    const Projection projection(run.arm, sampling.size);
    const double contraction =
        patient.heart.contractionAt(run.sinceRWave + angiogram.keyFrame / sampling.framesPerSecond);
    // Backwards, so that a trunk covers the roots of its branches.
    for (const Vessel& vessel : patient.tree.of(run.side) | std::views::reverse) {
        for (const LumenPoint& point : vessel.points) {
            const Projection::Spot spot = projection.of(patient.heart.moved(point.position, contraction));
            if (point.segment && point.filling > 0 && point.diameter > 0) {
                paintDisc(angiogram.segments, spot, point.diameter, categoryOf(*point.segment));
            }
            if (point.lesion) {
                paintDisc(angiogram.lesions, spot, point.healthyDiameter, 255);
            }
        }
    }
}

}  // namespace

Angiogram film(const SimulatedPatient& patient, const Acquisition& run, Sampling sampling) {
    Chance chance{patient.seed, patient.number, run.number};
    Scene scene(patient, run, sampling.size, chance);
    Angiogram angiogram;
    double fullest = 0;
    for (int frame = 0; frame < cvRound(run.duration * sampling.framesPerSecond); ++frame) {
        const double time = frame / sampling.framesPerSecond;
        angiogram.frames.push_back(scene.frameAt(time));
        if (const double fullness = fullnessAt(time, patient, run); fullness > fullest) {
            fullest = fullness;
            angiogram.keyFrame = frame;
        }
    }
    outline(angiogram, patient, run, sampling);
    return angiogram;
}

Projection::Spot spotOf(const LumenPoint& point, const Heart& heart, const Acquisition& run, Sampling sampling,
                        int frame) {
    const double contraction = heart.contractionAt(run.sinceRWave + frame / sampling.framesPerSecond);
    return Projection(run.arm, sampling.size).of(heart.moved(point.position, contraction));
}

}  // namespace cathlens
