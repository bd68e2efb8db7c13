#include "analysis/Coverage.h"

#include <ranges>

namespace cathlens {
namespace {

using enum Segment;

/// Of the frame. A vessel that ends closer to its edge has left the picture, or gone behind a collimator.
constexpr float margin = 0.08F;
/// Of the frame. An outline can break for this long at a fork or a tight stenosis.
constexpr double widestBreak = 0.04;

bool isSeen(const std::vector<RunFindings>& runs, Segment segment) {
    return std::ranges::any_of(runs, [&](const RunFindings& run) { return shows(run, segment); });
}

bool endsOn(const NamedStretch& branch, const NamedStretch& trunk, double reach) {
    return std::ranges::any_of(trunk.points, [&](cv::Point2f point) {
        return std::min(cv::norm(point - branch.points.front()), cv::norm(point - branch.points.back())) < reach;
    });
}

/// The furthest stretch of a main vessel that is joined to its first segment. What fills beyond a break, through
/// collaterals, is not. Null when the frame lacks that first segment.
const NamedStretch* lastJoined(const std::vector<Segment>& vessel, const std::vector<NamedStretch>& stretches,
                               double reach) {
    const auto rankOf = [&](const NamedStretch& stretch) {
        const auto at = std::ranges::find(vessel, stretch.segment);
        return std::pair(at == vessel.end() ? -1 : at - vessel.begin(), stretch.points.size());
    };
    std::vector<const NamedStretch*> joined;
    for (const NamedStretch& stretch : stretches) {
        if (stretch.segment == vessel.front()) {
            joined.push_back(&stretch);
        }
    }
    const NamedStretch* last = nullptr;
    for (size_t next = 0; next < joined.size(); ++next) {
        const NamedStretch& from = *joined[next];
        last = last && rankOf(*last) >= rankOf(from) ? last : &from;
        for (const NamedStretch& other : stretches) {
            if (std::ranges::find(joined, &other) == joined.end() &&
                (endsOn(from, other, reach) || endsOn(other, from, reach))) {
                joined.push_back(&other);
            }
        }
    }
    return last;
}

/// Where the vessel ends in the median of a run's frames, by how far it gets.
std::optional<EarlyEnd> endOf(const std::vector<Segment>& vessel, size_t index, const Run& run,
                              const RunFindings& findings) {
    std::vector<EarlyEnd> ends;
    for (const auto& [frame, stretches] : findings.segments) {
        if (const auto* last = lastJoined(vessel, stretches, widestBreak * std::max(run.rows, run.columns))) {
            ends.push_back({last->segment, index, frame, last->points.back()});
        }
    }
    std::ranges::stable_sort(ends, {}, &EarlyEnd::segment);
    return findings.isUsed() && !ends.empty() ? std::optional(ends[ends.size() / 2]) : std::nullopt;
}

bool isWellInside(cv::Point2f point, const Run& run) {
    const cv::Point2f share(point.x / static_cast<float>(run.columns), point.y / static_cast<float>(run.rows));
    return cv::Rect2f(margin, margin, 1 - 2 * margin, 1 - 2 * margin).contains(share);
}

}  // namespace

bool shows(const RunFindings& run, Segment segment) {
    const auto frames = std::ranges::count_if(run.segments | std::views::values, [&](const auto& stretches) {
        return std::ranges::find(stretches, segment, &NamedStretch::segment) != stretches.end();
    });
    return run.isUsed() && frames > 0 && 2 * frames >= std::ssize(run.segments);
}

std::set<Segment> unseenMainSegments(const std::vector<RunFindings>& runs, Dominance dominance) {
    std::set<Segment> unseen{s1, s2, s3, s4, s5, s6, s7, s8, s11, s13, s15};
    std::erase_if(unseen, [&](Segment segment) {
        const auto isOfItsArtery = [&](const RunFindings& run) { return run.isUsedFor(sideOf(segment)); };
        return weightOf(segment, dominance).value_or(0) == 0 || std::ranges::none_of(runs, isOfItsArtery) ||
               isSeen(runs, segment);
    });
    return unseen;
}

std::vector<EarlyEnd> earlyEnds(const Study& study, const std::vector<RunFindings>& runs, Dominance dominance) {
    std::vector<std::vector<Segment>> mainVessels{{s6, s7, s8}, {s11, s13}};
    if (dominance == Dominance::right) {
        mainVessels.insert(mainVessels.begin(), {s1, s2, s3});
    }
    std::vector<EarlyEnd> ends;
    for (const auto& vessel : mainVessels) {
        std::vector<EarlyEnd> byView;
        for (size_t run = 0; run < runs.size(); ++run) {
            if (const auto end = endOf(vessel, run, study.runs[run], runs[run])) {
                byView.push_back(*end);
            }
        }
        const auto furthest = std::ranges::max_element(byView, {}, &EarlyEnd::segment);
        if (furthest != byView.end() && furthest->segment != vessel.back() &&
            isWellInside(furthest->position, study.runs[furthest->run])) {
            ends.push_back(*furthest);
        }
    }
    return ends;
}

}  // namespace cathlens
