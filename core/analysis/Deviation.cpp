#include "analysis/Deviation.h"

#include <opencv2/core.hpp>

namespace cathlens {
namespace {

/// Errors grow with the score, and at 0 they are clamped away.
constexpr double leastTellingScore = 5;
/// An overlay this cool cannot be seen.
constexpr double faintestHeat = 0.05;

/// Pearson's, over the frames that have a map in both. Not a number if either holds one.
double correlationOf(const HeatSeries& fast, const HeatSeries& exact) {
    cv::Mat1f first;
    cv::Mat1f second;
    for (size_t frame = 0; frame < std::min(fast.size(), exact.size()); ++frame) {
        if (!fast[frame].empty() && !exact[frame].empty()) {
            first.push_back(fast[frame]);
            second.push_back(exact[frame]);
        }
    }
    const auto isFaint = [](const cv::Mat1f& heat) { return cv::checkRange(heat, true, nullptr, -1, faintestHeat); };
    if (first.empty() || (isFaint(first) && isFaint(second)) || cv::norm(first, second) == 0) {
        return 1;
    }
    first -= cv::mean(first);
    second -= cv::mean(second);
    return first.dot(second) / (cv::norm(first) * cv::norm(second));
}

void addHeat(Deviation& deviation, const HeatSeries& fast, const HeatSeries& exact) {
    const double correlation = correlationOf(fast, exact);
    deviation.heatCorrelation = std::min(deviation.heatCorrelation, std::isnan(correlation) ? 0 : correlation);
}

Deviation ofRunHeat(const Findings& fast, const Findings& exact, HeatSeries RunFindings::* heat) {
    Deviation deviation;
    for (size_t run = 0; run < exact.runs.size(); ++run) {
        addHeat(deviation, fast.runs[run].*heat, exact.runs[run].*heat);
    }
    return deviation;
}

Deviation ofVotes(const TreatmentVote& fast, const TreatmentVote& exact) {
    Deviation deviation{std::ranges::equal(fast.views, exact.views, {}, &ViewVote::isForCabg, &ViewVote::isForCabg)};
    for (size_t view = 0; deviation.sameChoices && view < exact.views.size(); ++view) {
        addHeat(deviation, {fast.views[view].heat}, {exact.views[view].heat});
    }
    return deviation;
}

double pointsBetween(const Regression& fast, const Regression& exact) {
    double most = 0;
    double total = 0;
    for (const auto& [side, score] : exact.unrounded) {
        const double difference = fast.unrounded.at(side) - score;
        most = std::max(most, std::abs(difference));
        total += difference;
    }
    return std::max(std::abs(total), most);
}

bool showsDisease(const Regression& regression) {
    return std::ranges::any_of(regression.unrounded, [](const auto& side) { return side.second >= leastTellingScore; });
}

}  // namespace

std::map<std::string_view, Deviation> deviationsOf(const Findings& fast, const Findings& exact) {
    const auto agreeOn = [&](const auto& choice) {
        return std::ranges::equal(fast.runs, exact.runs, {}, choice, choice);
    };
    std::map<std::string_view, Deviation> deviations;
    if (std::ranges::none_of(exact.runs, &RunFindings::isUsed) || !agreeOn(&RunFindings::unreadable)) {
        return deviations;
    }
    if (deviations["selector"].sameChoices = agreeOn(&RunFindings::keyFrame); !deviations["selector"].sameChoices) {
        return deviations;
    }
    Deviation& filter = deviations["filter"] = ofRunHeat(fast, exact, &RunFindings::sideHeat);
    filter.sameChoices =
        agreeOn([](const RunFindings& run) { return std::tuple(run.side, run.modelSide, run.isUsed()); });
    if (!filter.sameChoices) {
        return deviations;
    }
    const auto* fastVote = std::get_if<TreatmentVote>(&fast.treatment);
    if (const auto* vote = std::get_if<TreatmentVote>(&exact.treatment); vote && fastVote) {
        deviations["treatment"] = ofVotes(*fastVote, *vote);
    }
    const auto* fastScores = std::get_if<Regression>(&fast.regression);
    if (const auto* scores = std::get_if<Regression>(&exact.regression);
        scores && fastScores && showsDisease(*scores)) {
        Deviation& regressor = deviations["regressor"] = ofRunHeat(fast, exact, &RunFindings::scoreHeat);
        regressor.points = pointsBetween(*fastScores, *scores);
    }
    return deviations;
}

}  // namespace cathlens
