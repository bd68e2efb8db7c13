#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <variant>

#include "analysis/LesionMerging.h"
#include "clinical/ClinicalValues.h"
#include "clinical/Points.h"
#include "language/Translation.h"
#include "networks/Device.h"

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
    /// How well each frame shows the artery, from 0 to 1.
    std::vector<double> quality;
    /// The regressor's estimate of its side's score as it reads this run.
    std::optional<double> scoreEstimate;
    /// The side that `sideHeat` argues for. Absent when the model saw no artery fill.
    std::optional<Side> modelSide;
    HeatSeries sideHeat;
    HeatSeries scoreHeat;
    /// For a regressor that sees a single frame, which one.
    std::optional<int> scoreHeatFrame;
    /// By frame, for those that the draft measured.
    std::map<int, std::vector<NamedStretch>> segments;

    [[nodiscard]] bool isUsed() const { return !reasonNotUsed; }
    [[nodiscard]] bool isUsedFor(Side artery) const { return isUsed() && side == artery; }
};

/// The pack behind a result.
struct Source {
    std::string pack;
    std::string accuracy;
    Precision precision = Precision::fp32;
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

/// Where a main vessel stops, inside the picture, although no view shows the segment that should follow.
struct EarlyEnd {
    Segment segment{};
    size_t run = 0;
    int frame = 0;
    /// In pixels from the picture's top left corner.
    cv::Point2f position;
};

struct Draft {
    static constexpr std::string_view blindSpots =
        translatable("A draft scores no occlusion, calcium, thrombus or tortuosity, so it can be far too low.");

    struct ScoredLesion {
        DraftLesion lesion;
        /// Absent when it is borderline, or its segment does not exist under the draft's dominance.
        std::optional<Points> points;
        /// The used runs that show its segment, whether or not they show it narrowed.
        size_t views = 0;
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
    /// Main segments that no view showed, of the arteries that were seen.
    std::set<Segment> unseen;
    /// For the reader to answer. They are not scored.
    std::vector<EarlyEnd> possibleOcclusions;

    /// Absent also when it found nothing, which does not show that the score is 0.
    [[nodiscard]] std::optional<Points> totalToShow() const {
        return scores.total() > Points() ? scores.total() : std::nullopt;
    }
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

struct ViewVote {
    size_t run = 0;
    int keyFrame = 0;
    double cabgProbability = 0;
    /// What spoke for its vote, from 0 to 1. Empty for a classifier that sees no frames.
    cv::Mat1f heat;

    [[nodiscard]] bool isForCabg() const { return cabgProbability > 0.5; }
};

struct TreatmentVote {
    Source source;
    std::vector<ViewVote> views;
    /// Those that the training mean stood in for.
    std::vector<ClinicalField> missingValues;
    /// Those that are known, but that the classifier does not take.
    std::vector<ClinicalField> unusedValues;

    [[nodiscard]] std::ptrdiff_t forCabg() const { return std::ranges::count_if(views, &ViewVote::isForCabg); }
    [[nodiscard]] std::ptrdiff_t forPci() const { return std::ssize(views) - forCabg(); }

    /// "PCI", "CABG" or "tie".
    [[nodiscard]] std::string_view choice() const {
        if (forPci() == forCabg()) {
            return "tie";
        }
        return forPci() > forCabg() ? "PCI" : "CABG";
    }
};

/// The packs that sorted the runs.
struct RunSources {
    std::string sides;
    std::string keyFrames;
    /// Why a pack that the user chose for one of those was passed over.
    std::vector<std::string> warnings;
    Precision ofSides = Precision::fp32;
    Precision ofKeyFrames = Precision::fp32;
};

struct Ballot;

struct Pending {};

struct Unavailable {
    std::string reason;
    bool needsPack = false;
    /// A file failed, so the same analysis may succeed another time.
    bool mayPass = false;
};

template <typename Result>
using Outcome = std::variant<Pending, Unavailable, Result>;

struct Findings {
    /// In the study's order. While the analysis is under way, only the runs that are done.
    std::vector<RunFindings> runs;
    std::optional<RunSources> runSources;
    Outcome<Draft> draft;
    Outcome<Regression> regression;
    Outcome<TreatmentVote> treatment;
    /// For voting again with other clinical values. Null until there is a vote.
    std::shared_ptr<const Ballot> ballot;

    /// Null for a run that has not voted.
    [[nodiscard]] const ViewVote* voteOf(size_t run) const {
        const auto* vote = std::get_if<TreatmentVote>(&treatment);
        if (!vote) {
            return nullptr;
        }
        const auto view = std::ranges::find(vote->views, run, &ViewVote::run);
        return view == vote->views.end() ? nullptr : &*view;
    }

    [[nodiscard]] bool isComplete() const {
        return !std::holds_alternative<Pending>(draft) && !std::holds_alternative<Pending>(regression) &&
               !std::holds_alternative<Pending>(treatment);
    }
};

}  // namespace cathlens
