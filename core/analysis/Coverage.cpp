#include "analysis/Coverage.h"

#include <ranges>

namespace cathlens {
namespace {

using enum Segment;

/// Of the frame. A vessel that ends closer to its edge has left the picture, or gone behind a collimator.
constexpr float margin = 0.08F;

bool isSeen(const std::vector<RunFindings>& runs, Segment segment) {
    return std::ranges::any_of(runs, [&](const RunFindings& run) { return shows(run, segment); });
}

/// In the run's frame nearest its key frame that names the segment.
std::optional<EarlyEnd> endOf(Segment segment, size_t run, const RunFindings& findings) {
    std::optional<EarlyEnd> end;
    const auto fromKey = [&](int frame) { return std::abs(frame - findings.keyFrame.value_or(0)); };
    for (const auto& [frame, stretches] : findings.segments) {
        const auto lengthOf = [&](const NamedStretch& each) {
            return each.segment == segment ? each.points.size() : 0;
        };
        const auto longest = std::ranges::max_element(stretches, {}, lengthOf);
        if (longest != stretches.end() && longest->segment == segment &&
            (!end || fromKey(frame) < fromKey(end->frame))) {
            end = {segment, run, frame, longest->points.back()};
        }
    }
    return end;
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
        const auto upstream = vessel | std::views::reverse;
        const auto last = std::ranges::find_if(upstream, [&](Segment segment) { return isSeen(runs, segment); });
        if (last == upstream.begin() || last == upstream.end()) {
            continue;
        }
        for (size_t run = 0; run < runs.size(); ++run) {
            const auto end = shows(runs[run], *last) ? endOf(*last, run, runs[run]) : std::nullopt;
            if (end && isWellInside(end->position, study.runs[run])) {
                ends.push_back(*end);
                break;
            }
        }
    }
    return ends;
}

}  // namespace cathlens
