#pragma once

#include "analysis/Findings.h"

namespace cathlens {

/// How often Grad-CAM falls on true lesions, and how often on healthy vessel, pooled over the runs that show a lesion.
/// A pixel is hot at half its map's peak or more.
class HeatOnLesions {
public:
    /// The masks are of the key frame, and are compared with the nearest map in time.
    void add(const HeatSeries& heat, int keyFrame, const cv::Mat1b& lesions, const cv::Mat1b& vessels);

    [[nodiscard]] int runs() const { return runs_; }
    /// The share of each that is hot. Absent with no run.
    [[nodiscard]] std::optional<double> onLesions() const { return lesions_.hotShare(); }
    [[nodiscard]] std::optional<double> onHealthyVessel() const { return healthy_.hotShare(); }

private:
    struct Area {
        double all = 0;
        double hot = 0;

        void add(const cv::Mat& mask, const cv::Mat& isHot);
        [[nodiscard]] std::optional<double> hotShare() const {
            return all > 0 ? std::optional(hot / all) : std::nullopt;
        }
    };

    int runs_ = 0;
    Area lesions_;
    Area healthy_;
};

}  // namespace cathlens
