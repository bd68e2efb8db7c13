#include "imaging/Heartbeats.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace cathlens {
namespace {

constexpr Milliseconds shortestBeat{250};
constexpr Milliseconds longestBeat{3000};
/// A QRS complex climbs most of its height in this time. P and T waves climb little.
constexpr Milliseconds upstroke{24};
constexpr Milliseconds widestComplex{100};

bool isSpacedLikeAHeart(const std::vector<Milliseconds>& times) {
    return std::ranges::adjacent_find(times, [](Milliseconds one, Milliseconds next) {
               return next - one < shortestBeat || next - one > longestBeat;
           }) == times.end();
}

float medianOf(std::vector<float> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

}  // namespace

bool hasSignal(const Ecg& ecg) {
    return std::ranges::adjacent_find(ecg.samples, std::not_equal_to()) != ecg.samples.end();
}

std::vector<Milliseconds> findRPeaks(const Ecg& ecg) {
    const std::span samples(ecg.samples);
    const auto samplesIn = [&](Milliseconds time) {
        return std::max<size_t>(1, static_cast<size_t>(time.count() * ecg.samplesPerSecond / 1000));
    };
    std::vector<float> climbs;
    for (size_t at = 0; at + samplesIn(upstroke) < samples.size(); ++at) {
        climbs.push_back(std::abs(samples[at + samplesIn(upstroke)] - samples[at]));
    }
    // In noise or mains hum, nothing stands out.
    const float threshold = climbs.empty() ? 0 : std::ranges::max(climbs) / 2;
    if (threshold == 0 || threshold < 5 * medianOf(climbs)) {
        return {};
    }
    const float baseline = medianOf(ecg.samples);
    std::vector<Milliseconds> peaks;
    for (size_t at = 0; at < climbs.size(); ++at) {
        if (climbs[at] >= threshold) {
            const auto complex = samples.subspan(at, std::min(samplesIn(widestComplex), samples.size() - at));
            const auto peak =
                std::ranges::max_element(complex, {}, [&](float value) { return std::abs(value - baseline); });
            at += static_cast<size_t>(peak - complex.begin());
            peaks.emplace_back(1000 * static_cast<double>(at) / ecg.samplesPerSecond);
            at += samplesIn(shortestBeat);
        }
    }
    return isSpacedLikeAHeart(peaks) ? peaks : std::vector<Milliseconds>{};
}

std::optional<Heartbeats> Heartbeats::of(const Run& run) {
    const Timeline timeline(run);
    std::vector<Milliseconds> rWaves;
    std::ranges::transform(run.rWaveFrames, std::back_inserter(rWaves),
                           [&](int frame) { return timeline.middleOf(frame); });
    if (rWaves.size() < 2 || !isSpacedLikeAHeart(rWaves)) {
        rWaves = run.ecg ? findRPeaks(*run.ecg) : std::vector<Milliseconds>{};
        std::erase_if(rWaves, [&](Milliseconds time) { return time > timeline.duration(); });
    }
    return rWaves.size() < 2 ? std::nullopt : std::optional(Heartbeats(rWaves));
}

size_t Heartbeats::nearestWholeBeat(double beat) const {
    return static_cast<size_t>(std::clamp(beat, 0.0, static_cast<double>(rWaves_.size() - 2)));
}

double Heartbeats::beatAt(Milliseconds time) const {
    const auto passed = std::ranges::upper_bound(rWaves_, time) - rWaves_.begin();
    const size_t beat = nearestWholeBeat(static_cast<double>(passed - 1));
    return static_cast<double>(beat) + (time - rWaves_[beat]) / (rWaves_[beat + 1] - rWaves_[beat]);
}

Milliseconds Heartbeats::timeOf(double beat) const {
    const size_t whole = nearestWholeBeat(beat);
    return rWaves_[whole] + (beat - static_cast<double>(whole)) * (rWaves_[whole + 1] - rWaves_[whole]);
}

}  // namespace cathlens
