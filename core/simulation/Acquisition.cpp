#include "simulation/Acquisition.h"

#include <opencv2/core.hpp>

#include "simulation/Curves.h"

namespace cathlens {
namespace {

struct View {
    Side side;
    double primaryAngle;
    double secondaryAngle;
    double probability;
};

constexpr auto standardViews = std::to_array<View>({
    {Side::left, -25, -25, 1},
    {Side::left, -12, 33, 1},
    {Side::left, 40, 25, 1},
    {Side::left, 40, -28, 0.75},
    {Side::left, 0, -32, 0.25},
    {Side::right, 38, 0, 1},
    {Side::right, 15, 24, 0.7},
    {Side::right, -30, 0, 0.5},
});

/// Moves the table as an operator would, to keep the ostium and the named segments in the field.
void centre(CArm& arm, const Artery& artery, const Heart& heart) {
    const cv::Vec3d ostium = artery.front().points.front().position;
    cv::Vec3d least = ostium;
    cv::Vec3d most = ostium;
    for (const Vessel& vessel : artery) {
        for (const LumenPoint& point : vessel.points) {
            for (int axis = 0; point.segment && axis < 3; ++axis) {
                least[axis] = std::min(least[axis], point.position[axis]);
                most[axis] = std::max(most[axis], point.position[axis]);
            }
        }
    }
    arm.isocentre = heart.moved(0.9 * (least + most) / 2 + 0.1 * ostium, 0.3);
}

}  // namespace

double Acquisition::contrastAt(const LumenPoint& point, double time) const {
    const double throughCollaterals = point.filling < 1 ? 0.5 : 0;
    const double local = time - point.fromOstium / flow - throughCollaterals;
    return point.filling * (smoothStep((local - injectionStart) / 0.35) - smoothStep((local - injectionEnd) / 0.8));
}

std::vector<Acquisition> planAcquisitions(const SimulatedPatient& patient) {
    Chance chance{patient.seed, patient.number, 0};
    std::vector<Acquisition> plan;
    for (const View& view : standardViews) {
        if (!chance.happens(view.probability)) {
            continue;
        }
        Acquisition run{.number = static_cast<int>(plan.size()) + 1,
                        .side = view.side,
                        .arm = {.primaryAngle = std::round(chance.around(view.primaryAngle, 4)),
                                .secondaryAngle = std::round(chance.around(view.secondaryAngle, 3)),
                                .sourceToDetector = std::round(chance.between(1000, 1150))},
                        .duration = chance.between(3.8, 4.2),
                        .sinceRWave = chance.between(0, patient.heart.secondsPerBeat()),
                        .injectionStart = chance.between(0.3, 0.55),
                        .injectionEnd = chance.between(2.2, 2.6),
                        .flow = chance.between(150, 210),
                        .attenuation = chance.between(0.1, 0.16)};
        centre(run.arm, patient.tree.of(view.side), patient.heart);
        run.arm.isocentre += cv::Vec3d{chance.around(0, 4), chance.around(0, 4), chance.around(0, 4)};
        plan.push_back(run);
    }
    return plan;
}

}  // namespace cathlens
