#include "analysis/FrameTree.h"

#include <algorithm>

namespace cathlens {
namespace {

constexpr size_t shortestStretch = 12;
constexpr size_t betweenKeptPoints = 8;
constexpr double leastSuspicion = 0.4;

}  // namespace

FrameTree::FrameTree(const AnatomyModel& model, const cv::Mat1b& frame, Side side, double pixelWidth)
    : gauge(frame, pixelWidth),
      anatomy(outlineFrame(model, gauge.picture(), side)),
      vessels(traceVessels(anatomy.segments)) {
    for (FrameVessel& vessel : vessels) {
        suspectStenoses(vessel, anatomy, model);
    }
}

std::vector<NamedStretch> FrameTree::namedStretches() const {
    std::vector<NamedStretch> stretches;
    for (const auto& [line, segments, suspicion] : vessels) {
        for (size_t first = 0, end = 0; first < line.size(); first = end) {
            NamedStretch stretch{segments[first]};
            for (; end < line.size() && segments[end] == stretch.segment; ++end) {
                if ((end - first) % betweenKeptPoints == 0) {
                    stretch.points.push_back(gauge.inFrame(line[end]));
                }
            }
            stretch.points.push_back(gauge.inFrame(line[end - 1]));
            if (end - first >= shortestStretch) {
                stretches.push_back(std::move(stretch));
            }
        }
    }
    return stretches;
}

cv::Mat1b FrameTree::segmentPixels() const {
    return gauge.atFrameSize(anatomy.segments);
}

cv::Mat1b FrameTree::suspectPixels() const {
    const cv::Mat1f suspicion = suspicionByPixel(vessels, anatomy.picture.size());
    return gauge.atFrameSize((suspicion >= leastSuspicion) & (anatomy.segments > 0));
}

}  // namespace cathlens
