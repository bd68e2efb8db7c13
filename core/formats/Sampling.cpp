#include "formats/Sampling.h"

#include <algorithm>
#include <format>
#include <opencv2/imgproc.hpp>

#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

constexpr int mostFramesSampled = 8;

/// A frame that fails becomes the run's damage, since the others may be whole.
std::vector<ushort> sampleOfValues(Cine& cine, Run& run) {
    const cv::Mat1b& hidden = cine.header().hidden;
    const auto area = static_cast<size_t>(run.rows) * static_cast<size_t>(run.columns);
    const size_t stride = 1 + 2 * (area >> 17U);
    const int frames = std::min(mostFramesSampled, run.frameCount);
    std::vector<ushort> sample;
    for (int taken = 0; taken < frames; ++taken) {
        try {
            const cv::Mat1w values = cine.frame(taken * (run.frameCount - 1) / std::max(1, frames - 1));
            for (size_t pixel = 0; pixel < area; pixel += stride) {
                if (!hidden.data || hidden.data[pixel] == 0) {
                    sample.push_back(values[0][pixel]);
                }
            }
        } catch (const InputError& error) {
            run.damage = run.damage.empty() ? error.what() : run.damage;
        }
    }
    if (sample.empty()) {
        throw InputError(run.damage.empty() ? translated("its shutters hide the whole image") : run.damage);
    }
    return sample;
}

/// Clips a twentieth of a percent at each end: the darkest pixels are the arteries, and they are few.
GreyWindow windowAround(std::vector<ushort>& values) {
    const auto rank = [&](size_t position) {
        std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(position));
        return static_cast<double>(values[position]);
    };
    const size_t clipped = values.size() / 2000;
    const double black = rank(clipped);
    return {black, std::max(black + 1, rank(values.size() - 1 - clipped))};
}

std::vector<std::array<int, 2>> outlineOfOpening(const cv::Mat1b& hidden) {
    std::vector<std::vector<cv::Point>> outlines;
    if (!hidden.empty()) {
        cv::findContours(hidden == 0, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    }
    std::vector<std::array<int, 2>> corners;
    for (const auto& outline : outlines) {
        // Each piece is closed and led back to the first, so that several make one polygon.
        std::ranges::transform(outline, std::back_inserter(corners),
                               [](cv::Point at) { return std::array{at.x, at.y}; });
        corners.push_back({outline.front().x, outline.front().y});
        corners.push_back(corners.front());
    }
    return corners;
}

}  // namespace

Description describeWithPixels(Cine& cine) {
    const Cine::Header& header = cine.header();
    Description description = header.description;
    Run& run = description.study.runs.front();
    auto sample = sampleOfValues(cine, run);
    // Anonymisers can leave a UID empty or give all runs the same one; the pixels tell such runs apart.
    std::uint64_t digest = 0;
    for (const ushort value : sample) {
        digest = digest * 1'099'511'628'211 + value;
    }
    run.id += std::format("/{:x}", digest);
    run.window = header.window ? *header.window : windowAround(sample);
    run.opening = outlineOfOpening(header.hidden);
    return description;
}

}  // namespace cathlens
