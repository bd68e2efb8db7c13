#include "imaging/LumenProfile.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "imaging/Straightening.h"

namespace cathlens {
namespace {

// In samples, which are half a pixel apart across the vessel.
constexpr float pixelsPerSample = 0.5F;
constexpr int reach = 48;
constexpr int widestRadius = 38;
constexpr int steepestShoulder = 2;
/// Blur moves the steepest slope of a round lumen's shadow inside its wall, by three quarters of the blur's width.
constexpr float slopeInsideWall = 1.4F;
/// The background is read this far outside the wall, and as far again.
constexpr int clearance = 4;

/// As shares of the vessel's typical edge.
constexpr float costOfBending = 0.18F;
constexpr float costOfCrossingAGap = 0.25F;

/// How well each sample would do as the edge: its outward slope, less a cost once a bright gap has been crossed,
/// beyond which any edge is a neighbour's.
cv::Mat1f edgeScores(const cv::Mat1f& half) {
    cv::Mat1f scores = cv::Mat1f::zeros(half.rows, widestRadius);
    for (int row = 0; row < half.rows; ++row) {
        float brightest = half(row, 0);
        float darkest = brightest;
        float gap = 0;
        for (int offset = 1; offset < widestRadius; ++offset) {
            darkest = std::min(darkest, half(row, offset));
            brightest = half(row, offset) == darkest && gap == 0 ? darkest : std::max(brightest, half(row, offset));
            gap = std::max(gap, brightest - half(row, offset));
            scores(row, offset) = half(row, offset + 1) - half(row, offset - 1) - costOfCrossingAGap * gap;
        }
    }
    cv::Mat1f best;
    cv::reduce(scores, best, 1, cv::REDUCE_MAX);
    return scores / std::max(1e-6, cv::mean(best)[0]);
}

/// The smooth line through the best scores, by dynamic programming, in samples from the centreline.
std::vector<float> edgeOf(const cv::Mat1f& half) {
    const cv::Mat1f scores = edgeScores(half);
    cv::Mat1f totals = scores.clone();
    cv::Mat1i before(scores.size());
    for (int row = 1; row < scores.rows; ++row) {
        for (int offset = 0; offset < scores.cols; ++offset) {
            std::pair best{totals(row - 1, offset), offset};
            for (int from = std::max(0, offset - steepestShoulder);
                 from <= std::min(scores.cols - 1, offset + steepestShoulder); ++from) {
                const auto bend = static_cast<float>((from - offset) * (from - offset));
                best = std::max(best, {totals(row - 1, from) - costOfBending * bend, from});
            }
            totals(row, offset) += best.first;
            before(row, offset) = best.second;
        }
    }
    cv::Point last;
    cv::minMaxLoc(totals.row(scores.rows - 1), nullptr, nullptr, nullptr, &last);
    std::vector<float> edge(static_cast<size_t>(scores.rows));
    for (int row = scores.rows - 1, offset = last.x; row >= 0; --row) {
        // The top of a parabola through three scores.
        const float inner = scores(row, std::max(0, offset - 1));
        const float outer = scores(row, std::min(scores.cols - 1, offset + 1));
        const float shift = (outer - inner) / (2 * std::max(1e-3F, 2 * scores(row, offset) - inner - outer));
        edge[static_cast<size_t>(row)] = static_cast<float>(offset) + std::clamp(shift, -0.5F, 0.5F) + slopeInsideWall;
        offset = row > 0 ? before(row, offset) : offset;
    }
    cv::GaussianBlur(edge, edge, {5, 1}, 1, 0, cv::BORDER_REPLICATE);
    return edge;
}

float densityOf(const cv::Mat1f& halfRow, float edge) {
    const int outside = cvRound(edge) + clearance;
    const double background = cv::mean(halfRow.colRange(outside, outside + clearance))[0];
    const double sum = background * outside - cv::sum(halfRow.colRange(0, outside))[0];
    // Both halves hold the middle sample.
    return static_cast<float>(sum - (background - halfRow(0)) / 2) * pixelsPerSample;
}

}  // namespace

std::vector<CrossSection> measureLumen(const cv::Mat1b& picture, const Centreline& line) {
    const StripLayout layout{
        .rows = static_cast<int>(line.size()), .columns = 2 * reach + 1, .betweenColumns = pixelsPerSample};
    cv::Mat1f strip(straightened(picture, line, layout));
    cv::GaussianBlur(strip, strip, {}, 1, 1.2, cv::BORDER_REPLICATE);
    // Attenuation adds up in the logarithm. The constant keeps a collimator's black from outweighing every edge.
    cv::log(strip + 16, strip);

    std::vector<CrossSection> profile(line.size());
    for (const size_t side : {0U, 1U}) {
        cv::flip(strip, strip, 1);
        const cv::Mat1f half = strip.colRange(reach, strip.cols);
        const std::vector<float> edge = edgeOf(half);
        for (size_t row = 0; row < line.size(); ++row) {
            const cv::Point2f outwards = normalAt(line, static_cast<float>(row)) * (side == 0 ? -1 : 1);
            profile[row].edges.at(side) = line[row] + outwards * edge[row] * pixelsPerSample;
            profile[row].density += densityOf(half.row(static_cast<int>(row)), edge[row]);
        }
    }
    return profile;
}

}  // namespace cathlens
