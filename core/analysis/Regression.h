#pragma once

#include "analysis/Models.h"
#include "imaging/FrameSource.h"
#include "jobs/Progress.h"

namespace cathlens {

/// The run's frames that make SynSeq's clip: brought to the training rate, repeated until there are enough, and the
/// middle ones taken.
std::vector<int> clipFrames(const Run& run, const RegressorArchitecture& architecture);

struct SideRegression {
    SidePrediction prediction;
    /// One for each run, not yet scaled to a peak of 1.
    std::vector<HeatSeries> heat;
};

/// `runs` show one artery and are in acquisition order.
SideRegression regressSide(const RegressorModel& model, std::span<const Run> runs, FrameSource& frames,
                           const Progress& progress);

/// By the run's place in its study, and the side that it was read as.
using ClipLooks = std::map<std::pair<size_t, Side>, std::shared_ptr<const RegressorModel::Look>>;

/// A GPU works through its queue by itself, so this queues the backbones' work for it to do while the CPU does
/// something else. On a CPU it does nothing.
void startOnGpu(const Regressor& regressor, const Study& study, FrameSource& frames,
                const std::vector<RunFindings>& runs, ClipLooks& looks, const Progress& progress);

/// Scores each side from its used runs, and gives those runs their heat maps. The backbones see only the runs that
/// `looks` lacks, which are added to it as they are done.
Regression regress(const Installed<Regressor>& regressor, const Study& study, FrameSource& frames,
                   std::vector<RunFindings>& runs, ClipLooks& looks, const Progress& progress);

}  // namespace cathlens
