#include "analysis/LesionMerging.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/RunSurvey.h"

namespace cathlens {
namespace {

// In segment lengths. Foreshortening moves a place further between views than the heartbeat does between frames.
constexpr double toleranceBetweenFrames = 0.35;
constexpr double toleranceBetweenViews = 0.7;

/// The closest sighting of each frame, if it is close enough.
std::vector<size_t> sightingsNear(Place place, const std::vector<Sighting>& sightings) {
    std::map<int, std::pair<double, size_t>> closestByFrame;
    for (size_t index = 0; index < sightings.size(); ++index) {
        const std::pair candidate{distanceBetween(place, sightings[index].lesion.place), index};
        if (candidate.first <= toleranceBetweenFrames) {
            auto& closest = closestByFrame.try_emplace(sightings[index].frame, candidate).first->second;
            closest = std::min(closest, candidate);
        }
    }
    std::vector<size_t> near;
    near.reserve(closestByFrame.size());
    for (const auto& [frame, closest] : closestByFrame) {
        near.push_back(closest.second);
    }
    return near;
}

Place medianPlace(std::vector<Sighting> sightings) {
    std::ranges::sort(sightings, {}, [](const Sighting& sighting) { return sighting.lesion.place; });
    return sightings[sightings.size() / 2].lesion.place;
}

DraftLesion lesionOf(std::vector<Sighting> sightings) {
    std::ranges::sort(sightings, {}, [](const Sighting& sighting) { return sighting.lesion.percent; });
    const Sighting median = sightings[sightings.size() / 2];
    std::ranges::for_each(sightings, [](Sighting& sighting) { sighting.lesion.contour = {}; });
    return {medianPlace(sightings), median.lesion.percent, median, sightings};
}

}  // namespace

std::vector<size_t> DraftLesion::runs() const {
    std::set<size_t> distinct;
    for (const Sighting& sighting : sightings) {
        distinct.insert(sighting.run);
    }
    return {distinct.begin(), distinct.end()};
}

std::set<Segment> DraftLesion::segments() const {
    std::set<Segment> involved{place.segment};
    std::map<Segment, size_t> votes;
    for (const Sighting& sighting : sightings) {
        for (const Segment segment : sighting.lesion.segments) {
            if (2 * ++votes[segment] > sightings.size()) {
                involved.insert(segment);
            }
        }
    }
    return involved;
}

std::optional<double> DraftLesion::lengthMm() const {
    std::map<size_t, std::vector<double>> byRun;
    for (const Sighting& sighting : sightings) {
        if (sighting.lesion.lengthMm) {
            byRun[sighting.run].push_back(*sighting.lesion.lengthMm);
        }
    }
    std::optional<double> longest;
    for (auto& [run, lengths] : byRun) {
        std::ranges::sort(lengths);
        longest = std::max(longest.value_or(0), lengths[lengths.size() / 2]);
    }
    return longest;
}

std::optional<Medina> DraftLesion::bifurcation() const {
    const auto classOf = [](const Sighting& sighting) { return sighting.lesion.bifurcation; };
    const auto mostGive = std::ranges::find_if(sightings, [&](const Sighting& sighting) {
        return 2 * std::ranges::count(sightings, classOf(sighting), classOf) > std::ssize(sightings);
    });
    return mostGive == sightings.end() ? std::nullopt : classOf(*mostGive);
}

std::vector<DraftLesion> persistentLesions(const std::vector<Sighting>& sightings, size_t framesMeasured) {
    const size_t needed = std::max<size_t>(fewestFramesToMeasure, (framesMeasured + 2) / 3);
    std::vector<Sighting> unclaimed = sightings;
    std::vector<DraftLesion> lesions;
    while (true) {
        std::vector<size_t> largest;
        for (const Sighting& seed : unclaimed) {
            largest = std::ranges::max(largest, sightingsNear(seed.lesion.place, unclaimed), {}, std::ranges::size);
        }
        if (largest.size() < needed) {
            return lesions;
        }
        std::ranges::sort(largest, std::greater());
        std::vector<Sighting> claimed;
        for (const size_t index : largest) {
            claimed.push_back(unclaimed[index]);
            unclaimed.erase(unclaimed.begin() + static_cast<std::ptrdiff_t>(index));
        }
        lesions.push_back(lesionOf(std::move(claimed)));
    }
}

std::vector<DraftLesion> mergedAcrossViews(const std::vector<DraftLesion>& lesions) {
    std::vector<DraftLesion> tightestFirst = lesions;
    std::ranges::stable_sort(tightestFirst, std::greater(), &DraftLesion::percent);
    std::vector<DraftLesion> merged;
    for (const DraftLesion& lesion : tightestFirst) {
        // Two lesions that one frame shows together are two, however close.
        const auto distanceTo = [&](const DraftLesion& other) {
            const bool seenTogether = std::ranges::any_of(lesion.sightings, [&](const Sighting& mine) {
                return std::ranges::any_of(other.sightings, [&](const Sighting& theirs) {
                    return mine.run == theirs.run && mine.frame == theirs.frame;
                });
            });
            return seenTogether ? std::numeric_limits<double>::infinity() : distanceBetween(lesion.place, other.place);
        };
        const auto closest = std::ranges::min_element(merged, {}, distanceTo);
        if (closest != merged.end() && distanceTo(*closest) <= toleranceBetweenViews) {
            closest->sightings.insert(closest->sightings.end(), lesion.sightings.begin(), lesion.sightings.end());
            closest->place = medianPlace(closest->sightings);
        } else {
            merged.push_back(lesion);
        }
    }
    std::ranges::sort(merged, {}, &DraftLesion::place);
    return merged;
}

}  // namespace cathlens
