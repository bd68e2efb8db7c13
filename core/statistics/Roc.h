#pragma once

#include <optional>
#include <span>
#include <vector>

// How well scores tell two classes apart.
namespace cathlens {

struct ScoredCase {
    double score = 0;
    bool positive = false;
};

struct RocPoint {
    double falsePositiveRate = 0;
    double truePositiveRate = 0;
};

/// From (0, 0) to (1, 1), with a point for each distinct score. Empty unless both classes occur.
std::vector<RocPoint> rocCurve(std::vector<ScoredCase> cases);
std::optional<double> areaUnderRoc(const std::vector<ScoredCase>& cases);

/// The mean true positive rate at every hundredth of the other axis. Passes over empty curves.
std::vector<RocPoint> meanRocCurve(std::span<const std::vector<RocPoint>> curves);

struct CalibrationBin {
    double meanProbability = 0;
    double positiveShare = 0;
    int count = 0;
};

/// For scores that are probabilities: the tenths from 0 to 1 that hold any.
std::vector<CalibrationBin> calibrationOf(std::span<const ScoredCase> cases);

}  // namespace cathlens
