#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

namespace cathlens {

/// Random draws that depend only on the seeds. Seeding each study or step by its number makes it the same whatever
/// was drawn before it, and on whichever thread.
class Chance {
public:
    Chance(std::initializer_list<int> seeds) : Chance(std::seed_seq(seeds)) {}

    double between(double least, double most) { return std::uniform_real_distribution(least, most)(engine_); }
    double around(double mean, double deviation) { return std::normal_distribution(mean, deviation)(engine_); }
    bool happens(double probability) { return between(0, 1) < probability; }
    size_t below(size_t count) { return std::uniform_int_distribution<size_t>(0, count - 1)(engine_); }
    /// An index, each as likely as its weight.
    size_t pick(const std::vector<double>& weights) {
        return std::discrete_distribution<size_t>(weights.begin(), weights.end())(engine_);
    }
    void shuffle(auto& items) { std::ranges::shuffle(items, engine_); }
    std::uint64_t bits() { return engine_(); }

private:
    explicit Chance(std::seed_seq sequence) : engine_(sequence) {}

    std::mt19937_64 engine_;
};

}  // namespace cathlens
