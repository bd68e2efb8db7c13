#include "simulation/Disease.h"

#include <map>
#include <opencv2/core.hpp>

#include "clinical/SyntaxScore.h"
#include "simulation/Curves.h"
#include "simulation/Stretch.h"

namespace cathlens {
namespace {

using enum Segment;

constexpr double thinnestScoredVessel = 1.5;

/// Distinct segments, upstream ones first, with the proximal and middle thirds of the three arteries the likeliest.
std::set<Segment> drawSites(int count, Chance& chance) {
    const std::map<Segment, double> likelihood{{s1, 10}, {s2, 14},  {s3, 7},  {s4, 3},  {s16, 2},   {s5, 4},
                                               {s6, 16}, {s7, 15},  {s8, 3},  {s9, 5},  {s10, 1.5}, {s11, 9},
                                               {s12, 2}, {s12a, 6}, {s13, 6}, {s14, 2}, {s15, 2}};
    std::vector<double> weights(static_cast<size_t>(s15) + 1);
    for (const auto& [segment, weight] : likelihood) {
        weights[static_cast<size_t>(segment)] = weight;
    }
    std::set<Segment> sites;
    while (std::ssize(sites) < count) {
        sites.insert(static_cast<Segment>(chance.pick(weights)));
    }
    return sites;
}

/// Plaque that narrows by `worst` at most, which is too little to score.
void roughen(Artery& artery, double worst, Chance& chance) {
    for (Vessel& vessel : artery) {
        const Undulation patches(45, chance);
        const Undulation bumps(7, chance);
        for (LumenPoint& point : vessel.points) {
            const double plaque = smoothStep(0.6 + patches(point.fromOstium)) * (0.5 + 0.5 * bumps(point.fromOstium));
            point.diameter *= 1 - worst * plaque;
        }
    }
}

class LesionMaker {
public:
    LesionMaker(CoronaryTree& tree, double chanceOfCalcium, Chance& chance)
        : tree_(tree), chanceOfCalcium_(chanceOfCalcium), chance_(chance), worksheet_{.dominance = tree.dominance} {}

    /// Does nothing where there is no room for a lesion that would score by itself.
    void tryAt(Segment segment) {
        const auto stretch = stretchOf(tree_, segment);
        if (!stretch || isBeyondOcclusion(segment)) {
            return;
        }
        const bool made = (segment != s5 && chance_.happens(0.13) && tryOcclusion(segment, *stretch)) ||
                          (chance_.happens(0.3) && tryBifurcation(segment, *stretch));
        for (int attempt = 0; !made && attempt < 4; ++attempt) {
            if (tryStenosis(segment, *stretch)) {
                return;
            }
        }
    }

    [[nodiscard]] const Worksheet& worksheet() const { return worksheet_; }

private:
    [[nodiscard]] bool isBeyondOcclusion(Segment segment) const {
        return std::ranges::any_of(worksheet_.lesions, [&](const Lesion& lesion) {
            return lesion.occlusion && isUpstreamOf(lesion.occlusion->startsIn, segment);
        });
    }

    /// Narrowings less than three diameters apart in one channel would count as one lesion.
    [[nodiscard]] bool hasRoom(const Stretch& stretch) const {
        const auto points = stretch.in(tree_);
        const auto isNear = [&](const LumenPoint& other) {
            const auto inLine = [](Segment a, Segment b) { return a == b || isUpstreamOf(a, b) || isUpstreamOf(b, a); };
            return other.lesion && other.segment && inLine(*other.segment, points.front().segment.value_or(s1)) &&
                   other.fromOstium > points.front().fromOstium - 3 * other.healthyDiameter &&
                   other.fromOstium < points.back().fromOstium + 3 * other.healthyDiameter;
        };
        return stretch.length() >= 4 && points.back().healthyDiameter >= thinnestScoredVessel &&
               points.back().filling == 1 && std::ranges::none_of(tree_.of(stretch.side), [&](const Vessel& vessel) {
                   return std::ranges::any_of(vessel.points, isNear);
               });
    }

    void narrow(const Stretch& stretch, double severity) {
        double along = 0;
        for (LumenPoint& point : stretch.in(tree_)) {
            const double shoulder = std::min(4.0, 0.4 * stretch.length());
            const double depth = smoothStep(std::min(along, stretch.length() - along) / shoulder);
            point.diameter = std::min(point.diameter, point.healthyDiameter * (1 - severity * depth));
            along += LumenPoint::spacing;
        }
    }

    void record(Lesion lesion, const std::vector<Stretch>& stretches) {
        lesion.calcified = chance_.happens(chanceOfCalcium_);
        for (const Stretch& stretch : stretches) {
            for (LumenPoint& point : stretch.in(tree_)) {
                point.lesion = worksheet_.lesions.size();
                point.calcified = lesion.calcified;
            }
        }
        worksheet_.lesions.push_back(std::move(lesion));
    }

    double drawSeverity() { return chance_.between(0.55, 0.95); }

    bool tryStenosis(Segment segment, const Stretch& whole) {
        const bool ostial = (segment == s1 || segment == s5) && chance_.happens(0.2);
        const double wanted = chance_.happens(0.25) ? chance_.between(22, 32) : chance_.between(8, 18);
        const double length = std::min(wanted, 0.85 * whole.length());
        const Stretch stretch = whole.part(ostial ? 0 : chance_.between(0.1, 1) * (whole.length() - length), length);
        if (!hasRoom(stretch)) {
            return false;
        }
        narrow(stretch, drawSeverity());
        record({.segments = {segment}, .aortoOstial = ostial, .longerThan20mm = stretch.length() > 20}, {stretch});
        return true;
    }

    bool tryBifurcation(Segment segment, const Stretch& whole) {
        const std::map<Segment, std::pair<Segment, Segment>> forks{
            {s3, {s16, s4}}, {s5, {s6, s11}}, {s6, {s7, s9}}, {s7, {s8, s10}}, {s11, {s13, s12a}}};
        const auto fork = forks.find(segment);
        if (fork == forks.end() || (segment == s5 && stretchOf(tree_, s12))) {
            return false;
        }
        const auto [distalSegment, branchSegment] = fork->second;
        const auto distalWhole = stretchOf(tree_, distalSegment);
        const auto branchWhole = stretchOf(tree_, branchSegment);
        if (!distalWhole || !branchWhole) {
            return false;
        }
        constexpr double limb = 9;
        const Stretch proximal = whole.part(whole.length() - limb, limb);
        const Stretch distal = distalWhole->part(0, limb);
        const Stretch branch = branchWhole->part(0, limb);
        if (!hasRoom(proximal) || !hasRoom(distal) || !hasRoom(branch)) {
            return false;
        }
        const Medina medina{.proximal = true, .distal = chance_.happens(0.65), .branch = chance_.happens(0.6)};
        Lesion lesion{.bifurcation = medina, .angleUnder70 = degreesBetween(distal, branch) < 70};
        std::vector<Stretch> narrowed;
        for (const auto& [diseased, name, stretch] : {std::tuple{medina.proximal, segment, proximal},
                                                      {medina.distal, distalSegment, distal},
                                                      {medina.branch, branchSegment, branch}}) {
            if (diseased) {
                narrow(stretch, drawSeverity());
                lesion.segments.insert(name);
                narrowed.push_back(stretch);
            }
        }
        record(lesion, narrowed);
        return true;
    }

    [[nodiscard]] double degreesBetween(const Stretch& one, const Stretch& other) const {
        const auto direction = [&](const Stretch& stretch) {
            return cv::normalize(stretch.in(tree_).back().position - stretch.in(tree_).front().position);
        };
        return std::acos(direction(one).dot(direction(other))) / radiansPerDegree;
    }

    bool tryOcclusion(Segment segment, const Stretch& whole) {
        constexpr double stumpLength = 4;
        const Stretch stretch = whole.part(chance_.between(0.2, 0.5) * whole.length(), chance_.between(12, 22));
        if (stretch.length() < 2 * stumpLength || !hasRoom(stretch)) {
            return false;
        }
        const Stretch stump = stretch.part(0, stumpLength);
        const size_t blocked = stump.first + stump.count;
        Occlusion occlusion{.startsIn = segment,
                            .oldOrUnknownAge = true,
                            .bluntStump = chance_.happens(0.45),
                            .sideBranch = sideBranchAt(stump)};
        const bool collateralised = chance_.happens(0.6);
        occlusion.nothingFills = !collateralised && asksAboutFilling(occlusion, tree_.dominance);
        for (LumenPoint& point : stretch.in(tree_)) {
            const double intoStump = (point.fromOstium - stump.in(tree_).front().fromOstium) / stumpLength;
            point.diameter *= intoStump < 1 && occlusion.bluntStump ? 1 : 1 - smoothStep(intoStump);
        }
        starve({stretch.vessel, blocked}, tree_.of(stretch.side), collateralised ? 0.3 : 0);
        record({.segments = {segment}, .occlusion = occlusion}, {stretch});
        return true;
    }

    [[nodiscard]] SideBranch sideBranchAt(const Stretch& stump) const {
        for (const Vessel& vessel : tree_.of(stump.side)) {
            if (vessel.origin && vessel.origin->vessel == stump.vessel && vessel.origin->point >= stump.first &&
                vessel.origin->point < stump.first + stump.count) {
                const bool small = vessel.points.front().healthyDiameter < thinnestScoredVessel;
                return small ? SideBranch::small : SideBranch::large;
            }
        }
        return SideBranch::none;
    }

    static void starve(Fork from, Artery& artery, double filling) {
        for (LumenPoint& point : std::span(artery[from.vessel].points).subspan(from.point)) {
            point.filling = filling;
        }
        for (Vessel& vessel : artery) {
            const double fed = vessel.origin ? artery[vessel.origin->vessel].points[vessel.origin->point].filling : 1;
            for (LumenPoint& point : vessel.points) {
                point.filling = std::min(point.filling, fed);
            }
        }
    }

    CoronaryTree& tree_;
    double chanceOfCalcium_;
    Chance& chance_;
    Worksheet worksheet_;
};

}  // namespace

Worksheet addDisease(CoronaryTree& tree, Chance& chance) {
    const double exponential = -std::log(1 - chance.between(0, 1));
    const int sites = chance.happens(0.32) ? 0 : std::min(12, 1 + static_cast<int>(3.4 * exponential));
    // Atheroma is a disease of the whole tree, so patients with more lesions also have rougher walls and more calcium.
    const double roughness = std::min(0.42, (0.1 + 0.045 * sites) * chance.between(0.6, 1.4));
    roughen(tree.left, roughness, chance);
    roughen(tree.right, roughness, chance);
    LesionMaker maker(tree, 0.06 + 0.025 * sites, chance);
    for (const Segment segment : drawSites(sites, chance)) {
        maker.tryAt(segment);
    }
    return maker.worksheet();
}

}  // namespace cathlens
