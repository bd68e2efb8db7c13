#pragma once

#include "analysis/Analyser.h"
#include "analysis/TrialRecord.h"

namespace cathlens {

/// The anatomy pack always runs in fp32: a draft turns on whether a narrowing reaches 50%, so no trial could vouch for
/// the next study.
inline constexpr std::array<std::string_view, 4> tasksWithFasterPaths{"selector", "filter", "treatment", "regressor"};

struct SpeedPolicy {
    /// Keeps the trial records. Without it nothing is tried, and every pack runs in fp32.
    std::filesystem::path trials;
    /// Used untried, in place of what each pack has earned.
    std::optional<Precision> precision;
    /// A narrower network is not tried. It has little to gain, and too few channels to average out rounding errors.
    int leastWidth = 32;
};

/// Keeps the models loaded, each in the fastest precision that it has earned. For one thread at a time.
class Engine {
public:
    using Precisions = decltype(ModelRequest::precisions);

    /// A cache of this size lets a study of 1,500 frames at 512 × 512 be decoded only once.
    static constexpr size_t bytesOfFramesToKeep = size_t{384} << 20U;

    /// A study, and what has been computed for it. `frames` must outlive it.
    class Case {
    public:
        Case(Study study, FrameSource& frames) : study_(std::move(study)), frames_(frames) {}

    private:
        friend Engine;

        Study study_;
        FrameSource& frames_;
        /// Those that the analyser works with. They expire when the packs or the device change.
        std::weak_ptr<Models> models_;
        Precisions precisions_;
        std::optional<Analyser> analyser_;
    };

    /// `onNotice` hears when the GPU or the faster precisions are given up. Throws InputError for a precision that the
    /// device does not have.
    Engine(ModelRequest request, SpeedPolicy policy, std::function<void(const std::string&)> onNotice = {});

    [[nodiscard]] Device device() const { return device_; }
    [[nodiscard]] PackDigests packsFor(const Study& study) const { return packsInUse(request_, study.simulated); }

    /// As Analyser::analyse.
    Findings analyse(Case& subject, const Review& review, const Progress& progress = {},
                     const Analyser::Listener& onPartial = {});

    /// Analyses the study again in the precisions that are on trial, if any, and records how they compare with
    /// `findings`, which `analyse` has just given. Throws Cancelled.
    void holdTrials(Case& subject, const Review& review, const Findings& findings, const Progress& progress = {});

private:
    struct Loaded {
        PackDigests packs;
        std::shared_ptr<Models> models;
        /// Absent until all are loaded.
        std::optional<Precisions> precisions;
    };

    [[nodiscard]] ModelRequest requestFor(const Study& study) const;
    [[nodiscard]] std::map<std::string_view, TrialRecord> recordsFor(const Study& study) const;
    [[nodiscard]] Precisions precisionsFor(const Study& study) const;
    [[nodiscard]] Precisions dueForTrial(const Study& study, const Findings& findings) const;
    Loaded& loadedFor(const Study& study);
    /// `beforeRegressor` is called if that has to be loaded, once the others are.
    void load(const Study& study, const Precisions& precisions, const Progress& progress,
              const std::function<void()>& beforeRegressor = {});
    Findings analyseAsSetUp(Case& subject, const Review& review, const Progress& progress,
                            const Analyser::Listener& onPartial);
    /// By task, for those on trial of which the study showed something.
    std::map<std::string_view, bool> verdictsOn(const Precisions& onTrial, Case& subject, const Review& review,
                                                const Findings& exact, const Progress& progress);
    /// Gives up the GPU or the faster precisions. Call it while handling `error`, which is thrown on if it is not
    /// theirs.
    void retreatFrom(const std::exception& error);

    ModelRequest request_;
    SpeedPolicy policy_;
    std::function<void(const std::string&)> onNotice_;
    Device device_;
    /// By whether they are for simulated studies.
    std::map<bool, Loaded> loaded_;
};

}  // namespace cathlens
