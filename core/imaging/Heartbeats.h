#pragma once

#include "imaging/Timeline.h"

namespace cathlens {

/// False for a flat line, which is what a machine records when no leads are on.
bool hasSignal(const Ecg& ecg);

/// The times of the R peaks. Empty unless their spacing is a heart's.
std::vector<Milliseconds> findRPeaks(const Ecg& ecg);

/// Time counted in beats: 0 at the first R wave, 1 at the second, and 1.5 halfway to the third. Before the first and
/// after the last, the nearest beat's length goes on.
class Heartbeats {
public:
    /// By the R waves that the file marks, or else by its ECG. Absent with fewer than two.
    static std::optional<Heartbeats> of(const Run& run);

    [[nodiscard]] double beatAt(Milliseconds time) const;
    [[nodiscard]] Milliseconds timeOf(double beat) const;

private:
    explicit Heartbeats(std::vector<Milliseconds> rWaves) : rWaves_(std::move(rWaves)) {}

    [[nodiscard]] size_t nearestWholeBeat(double beat) const;

    std::vector<Milliseconds> rWaves_;
};

}  // namespace cathlens
