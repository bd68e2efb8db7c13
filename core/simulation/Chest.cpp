#include "simulation/Chest.h"

#include <opencv2/imgproc.hpp>

#include "simulation/Curves.h"
#include "simulation/Shadow.h"

namespace cathlens {
namespace {

/// Nothing here is sharp, so it is drawn this small and enlarged.
constexpr int canvas = 160;

std::vector<cv::Vec3d> ringAround(const cv::Vec3d& centre, const cv::Vec3d& across, const cv::Vec3d& along) {
    std::vector<cv::Vec3d> ring;
    for (int degrees = 0; degrees <= 360; degrees += 4) {
        ring.push_back(centre + across * std::cos(degrees * radiansPerDegree) +
                       along * std::sin(degrees * radiansPerDegree));
    }
    return ring;
}

void addSpine(Shadow& shadow, const cv::Vec3d& centre, double pitch, double bone) {
    const cv::Vec3d up(0, 0, pitch);
    for (int level = -6; level <= 6; ++level) {
        const cv::Vec3d middle = centre + up * level;
        std::vector<cv::Vec3d> body;
        for (const double end : {-0.39, 0.39}) {
            const auto endPlate = ringAround(middle + up * end, {17, 0, 0}, {0, 13, 0});
            shadow.addTube(endPlate, 2.2, 1.3 * bone);
            body.insert(body.end(), endPlate.begin(), endPlate.end());
        }
        shadow.addBlock(body, 8 * bone);
        for (const double side : {-12, 12}) {
            shadow.addBall(middle + cv::Vec3d(side, 18, 5), 5, 0.3 * bone);
        }
        shadow.addTube(curveThrough({middle + cv::Vec3d(0, 24, 0), middle + cv::Vec3d(0, 50, -18)}, 12), 9, 0.5 * bone);
    }
}

void addRibs(Shadow& shadow, const cv::Vec3d& spine, double pitch, double bone) {
    for (int level = -4; level <= 6; ++level) {
        for (const double side : {-1, 1}) {
            const cv::Vec3d head = spine + cv::Vec3d(0, 0, level * pitch);
            const auto at = [&](double x, double y, double z) { return head + cv::Vec3d(side * x, y, z); };
            const auto rib = curveThrough(
                {at(18, 12, 6), at(58, 36, 4), at(110, 12, -18), at(135, -55, -50), at(105, -125, -80)}, 36);
            // A shell of cortex around lighter marrow.
            shadow.addTube(rib, 12, 1.3 * bone);
            shadow.addTube(rib, 10, -1.3 * bone);
        }
    }
}

void addSoftTissue(Shadow& shadow, const Heart& heart, Chance& chance) {
    const double muscle = chance.between(0.0008, 0.0018);
    shadow.addBall(heart.positionOf({0, 0, 0}), 66, muscle);
    shadow.addBall(heart.positionOf({0, 17, 0}), 60, muscle);
    shadow.addBall(heart.positionOf({0, 35, 0}), 48, muscle);
    shadow.addTube(curveThrough({{-5, 20, -120}, {-5, 15, 160}}, 40), 62, 2 * muscle);  // The mediastinum.
    const double dome = -chance.between(130, 165);
    shadow.addBall({chance.around(55, 10), 10, dome}, 100, chance.between(0.002, 0.005));
    shadow.addBall({chance.around(-65, 10), 10, dome + 10}, 100, chance.between(0.003, 0.005));
}

cv::Mat1f mottle(int cells, cv::RNG& random) {
    cv::Mat1f noise(cells, cells);
    random.fill(noise, cv::RNG::NORMAL, 0, 1);
    cv::resize(noise, noise, {canvas, canvas}, 0, 0, cv::INTER_CUBIC);
    return noise;
}

cv::Mat1f equalised(const cv::Mat1f& integrals, Chance& chance) {
    cv::RNG random(chance.bits());
    cv::Mat1f lung;
    cv::exp(-1.5 * integrals, lung);
    const cv::Mat1f markings = 0.03 * mottle(22, random) + 0.022 * mottle(50, random);
    cv::Mat1f scene = integrals + markings.mul(lung + 0.25) + 0.03 * mottle(7, random);
    cv::GaussianBlur(scene, scene, {}, 0.7);
    cv::Mat1f broad;
    cv::blur(scene, broad, {canvas / 3, canvas / 3});
    cv::blur(broad, broad, {canvas / 5, canvas / 5});
    scene -= chance.between(0.3, 0.6) * broad;
    cv::Mat1f brightness;
    cv::exp(cv::mean(scene)[0] - scene, brightness);
    return chance.between(0.46, 0.62) * brightness;
}

void collimate(cv::Mat1f& brightness, Chance& chance) {
    const auto blade = [&] { return cvRound(canvas * std::max(0.0, chance.between(-0.03, 0.04))); };
    const cv::Point topLeft{blade(), blade()};
    const cv::Point bottomRight{canvas - blade(), canvas - blade()};
    cv::Mat1f beam(brightness.size(), 0.12F);
    beam(cv::Rect(topLeft, bottomRight)) = 1;
    cv::GaussianBlur(beam, beam, {}, 0.8);
    brightness = brightness.mul(beam);
}

}  // namespace

cv::Mat1f chestBrightness(const Heart& heart, const CArm& arm, int size, Chance& chance) {
    Shadow shadow({arm, canvas});
    const cv::Vec3d spine{chance.around(-8, 6), chance.around(78, 6), chance.between(-12, 12)};
    const double pitch = chance.between(22, 27);
    const double bone = chance.between(0.006, 0.016);
    addSpine(shadow, spine, pitch, bone);
    addRibs(shadow, spine, pitch, bone);
    addSoftTissue(shadow, heart, chance);
    cv::Mat1f brightness = equalised(shadow.integrals(), chance);
    collimate(brightness, chance);
    cv::resize(brightness, brightness, {size, size}, 0, 0, size > canvas ? cv::INTER_CUBIC : cv::INTER_AREA);
    return brightness;
}

}  // namespace cathlens
