#pragma once

#include <algorithm>
#include <map>
#include <variant>

#include "analysis/LesionMerging.h"
#include "clinical/Points.h"

namespace cathlens {

/// Grad-CAM from 0 to 1, one coarse map for each frame. A frame that the model did not see has an empty one.
using HeatSeries = std::vector<cv::Mat1f>;

struct RunFindings {
    std::optional<Side> side;
    /// The model's, so absent where a person has overruled it.
    std::optional<double> confidence;
    /// Absent when the run is used.
    std::optional<std::string> reasonNotUsed;
    bool unreadable = false;
    std::optional<int> keyFrame;
    std::optional<double> cabgProbability;
    /// The regressor's estimate of its side's score as it reads this run.
    std::optional<double> scoreEstimate;
    /// The side that `sideHeat` argues for. Absent when the model saw no artery fill.
    std::optional<Side> modelSide;
    HeatSeries sideHeat;
    HeatSeries scoreHeat;
    /// For a regressor that sees a single frame, which one.
    std::optional<int> scoreHeatFrame;
    HeatSeries treatmentHeat;

    [[nodiscard]] bool isUsed() const { return !reasonNotUsed; }
    [[nodiscard]] bool isUsedFor(Side artery) const { return isUsed() && side == artery; }
};

/// The pack behind a result.
struct Source {
    std::string pack;
    std::string accuracy;
};

/// A side with no usable run is absent, and then so is the total.
struct SideScores {
    std::optional<Points> left;
    std::optional<Points> right;

    [[nodiscard]] std::optional<Points> total() const {
        return left && right ? std::optional(*left + *right) : std::nullopt;
    }
    std::optional<Points>& of(Side side) { return side == Side::left ? left : right; }
};

struct Draft {
    static constexpr std::string_view blindSpots =
        "A draft cannot see occlusions, calcium, thrombus, forks, tortuosity or length, so it can be far too low.";

    struct ScoredLesion {
        DraftLesion lesion;
        /// Absent when its segment does not exist under the draft's dominance.
        std::optional<Points> points;
    };

    Source source;
    std::vector<ScoredLesion> lesions;
    SideScores scores;
    Dominance dominance = Dominance::right;
    bool dominanceIsAssumed = true;
    /// Present while dominance is assumed, if left dominance would change the total.
    std::optional<Points> totalIfLeftDominant;
    /// What was not seen.
    std::optional<std::string> incomplete;
};

struct Regression {
    Source source;
    SideScores scores;
    /// The same before rounding to half points.
    std::map<Side, double> unrounded;
    /// Each fold's total. Empty unless the pack is an ensemble and both sides were seen.
    std::vector<Points> foldTotals;
};

/// The lowest and highest of the folds' totals, widened to hold the total where rounding leaves it outside.
inline std::optional<std::pair<Points, Points>> spreadOf(const Regression& regression) {
    const auto total = regression.scores.total();
    if (!total || regression.foldTotals.empty()) {
        return std::nullopt;
    }
    const auto [least, most] = std::ranges::minmax(regression.foldTotals);
    return std::pair(std::min(least, *total), std::max(most, *total));
}

struct TreatmentVote {
    Source source;
    int forPci = 0;
    int forCabg = 0;
    /// The clinical values that the training mean stood in for.
    std::vector<std::string> missingValues;

    /// "PCI", "CABG" or "tie".
    [[nodiscard]] std::string_view choice() const {
        if (forPci == forCabg) {
            return "tie";
        }
        return forPci > forCabg ? "PCI" : "CABG";
    }
};

struct Pending {};

struct Unavailable {
    std::string reason;
    bool needsPack = false;
};

template <typename Result>
using Outcome = std::variant<Pending, Unavailable, Result>;

struct Findings {
    /// In the study's order. While the analysis is under way, only the runs that are done.
    std::vector<RunFindings> runs;
    Outcome<Draft> draft;
    Outcome<Regression> regression;
    Outcome<TreatmentVote> treatment;

    [[nodiscard]] bool isComplete() const {
        return !std::holds_alternative<Pending>(draft) && !std::holds_alternative<Pending>(regression) &&
               !std::holds_alternative<Pending>(treatment);
    }
};

}  // namespace cathlens
