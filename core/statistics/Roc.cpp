#include "statistics/Roc.h"

#include <algorithm>
#include <cmath>

namespace cathlens {

std::vector<RocPoint> rocCurve(std::vector<ScoredCase> cases) {
    const auto positives = static_cast<double>(std::ranges::count_if(cases, &ScoredCase::positive));
    const double negatives = static_cast<double>(cases.size()) - positives;
    if (positives == 0 || negatives == 0) {
        return {};
    }
    std::ranges::sort(cases, std::greater(), &ScoredCase::score);
    std::vector<RocPoint> curve(1);
    double found = 0;
    for (size_t taken = 1; taken <= cases.size(); ++taken) {
        found += cases[taken - 1].positive ? 1 : 0;
        if (taken == cases.size() || cases[taken].score != cases[taken - 1].score) {
            curve.push_back({(static_cast<double>(taken) - found) / negatives, found / positives});
        }
    }
    return curve;
}

std::optional<double> areaUnderRoc(const std::vector<ScoredCase>& cases) {
    const std::vector<RocPoint> curve = rocCurve(cases);
    double area = 0;
    for (size_t point = 1; point < curve.size(); ++point) {
        area += (curve[point].falsePositiveRate - curve[point - 1].falsePositiveRate) *
                (curve[point].truePositiveRate + curve[point - 1].truePositiveRate) / 2;
    }
    return curve.empty() ? std::nullopt : std::optional(area);
}

std::vector<RocPoint> meanRocCurve(std::span<const std::vector<RocPoint>> curves) {
    const auto drawn =
        static_cast<double>(std::ranges::count_if(curves, [](const auto& curve) { return !curve.empty(); }));
    std::vector<RocPoint> mean(drawn > 0 ? 1 : 0);
    for (int step = 0; drawn > 0 && step < 100; ++step) {
        RocPoint& point = mean.emplace_back(step / 100.0, 0);
        for (const std::vector<RocPoint>& curve : curves) {
            const auto after =
                std::ranges::upper_bound(curve, point.falsePositiveRate, {}, &RocPoint::falsePositiveRate);
            if (after != curve.end()) {
                const auto [x, y] = *std::prev(after);
                const double along = (point.falsePositiveRate - x) / (after->falsePositiveRate - x);
                point.truePositiveRate += std::lerp(y, after->truePositiveRate, along) / drawn;
            }
        }
    }
    mean.resize(drawn > 0 ? mean.size() + 1 : 0, {1, 1});
    return mean;
}

std::vector<CalibrationBin> calibrationOf(std::span<const ScoredCase> cases) {
    std::vector<CalibrationBin> bins(10);
    for (const auto [probability, positive] : cases) {
        CalibrationBin& bin = bins.at(std::min<size_t>(9, static_cast<size_t>(10 * probability)));
        ++bin.count;
        bin.meanProbability += (probability - bin.meanProbability) / bin.count;
        bin.positiveShare += ((positive ? 1 : 0) - bin.positiveShare) / bin.count;
    }
    std::erase_if(bins, [](const CalibrationBin& bin) { return bin.count == 0; });
    return bins;
}

}  // namespace cathlens
