#include "imaging/Pairing.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/core/matx.hpp>

namespace cathlens {
namespace {

bool refersTo(const Run& source, const Run& target) {
    return std::ranges::any_of(source.referencedUids, [&](const std::string& uid) {
        return !uid.empty() && target.id.starts_with(uid + '/');
    });
}

std::optional<cv::Vec3d> beamOf(const Run& run) {
    if (!run.primaryAngle || !run.secondaryAngle) {
        return std::nullopt;
    }
    const double primary = *run.primaryAngle * std::numbers::pi / 180;
    const double secondary = *run.secondaryAngle * std::numbers::pi / 180;
    return cv::Vec3d(std::sin(primary) * std::cos(secondary), std::cos(primary) * std::cos(secondary),
                     std::sin(secondary));
}

/// Hospitals differ in case and in trailing separators.
std::string comparable(std::string name) {
    std::erase_if(name, [](char letter) { return letter == '^' || letter == ' '; });
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
    return name;
}

}  // namespace

bool areBiplanePair(const Run& one, const Run& other) {
    // An anonymiser that renews UIDs often forgets the references.
    const bool areSimultaneous = !one.time.empty() && std::tie(one.date, one.time, one.frameCount) ==
                                                          std::tie(other.date, other.time, other.frameCount);
    return one.plane != Biplane::single && other.plane != Biplane::single && one.plane != other.plane &&
           (refersTo(one, other) || refersTo(other, one) || areSimultaneous);
}

std::optional<size_t> nearestProjection(const Run& run, const std::vector<Run>& among) {
    const auto wanted = beamOf(run);
    std::optional<size_t> nearest;
    double bestCosine = -2;
    for (size_t index = 0; index < among.size(); ++index) {
        const auto beam = beamOf(among[index]);
        if (wanted && beam && among[index].frameCount > 1 && beam->dot(*wanted) > bestCosine) {
            bestCosine = beam->dot(*wanted);
            nearest = index;
        }
    }
    return nearest;
}

bool areOfOnePatient(const Study& one, const Study& other) {
    const auto agree = [](const std::string& a, const std::string& b) { return !a.empty() && a == b; };
    const auto differ = [](const std::string& a, const std::string& b) { return !a.empty() && !b.empty() && a != b; };
    const std::string name = comparable(one.identity.patientName);
    const std::string otherName = comparable(other.identity.patientName);
    return !differ(name, otherName) && !differ(one.birthDate, other.birthDate) &&
           (agree(one.identity.patientId, other.identity.patientId) ||
            (agree(name, otherName) && agree(one.birthDate, other.birthDate)));
}

}  // namespace cathlens
