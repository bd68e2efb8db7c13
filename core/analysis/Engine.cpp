#include "analysis/Engine.h"

#include <malloc.h>

#include "analysis/Deviation.h"

namespace cathlens {
namespace {

constexpr std::array<std::string_view, 4> tasksWithFasterPaths{"selector", "filter", "treatment", "regressor"};

}  // namespace

Engine::Engine(ModelRequest request, SpeedPolicy policy, std::function<void(const std::string&)> onNotice)
    : request_(std::move(request)),
      policy_(std::move(policy)),
      onNotice_(std::move(onNotice)),
      device_(request_.device.value_or(bestDevice())) {
    const Precision wanted = policy_.precision.value_or(Precision::fp32);
    if (wanted != Precision::fp32 && std::ranges::count(fasterPrecisions(device_), wanted) == 0) {
        throw InputError(std::format("This {} has no fast {} arithmetic. Leave the precision at auto.", nameOf(device_),
                                     nameOf(wanted)));
    }
}

Findings Engine::analyse(Case& subject, const Review& review, const Progress& progress,
                         const Analyser::Listener& onPartial) {
    try {
        return analyseOnDevice(subject, review, progress, onPartial);
    } catch (const std::exception& error) {
        giveUpGpu(error);
    }
    return analyseOnDevice(subject, review, progress, onPartial);
}

Findings Engine::analyseOnDevice(Case& subject, const Review& review, const Progress& progress,
                                 const Analyser::Listener& onPartial) {
    const std::shared_ptr<Models> models = loadedFor(subject.study_).models;
    Analyser& analyser = subject.analyser_ && subject.models_.lock() == models
                             ? *subject.analyser_
                             : subject.analyser_.emplace(*models, subject.frames_, subject.study_);
    subject.models_ = models;
    // An ensemble takes seconds to load, and everything else can be shown before that.
    bool hasShownTheRest = false;
    const auto showWithoutRegression = [&](Findings findings) {
        findings.regression = Pending();
        onPartial(findings);
    };
    load(subject.study_, precisionsFor(subject.study_), [&] {
        if (onPartial) {
            showWithoutRegression(analyser.analyse(review, progress, showWithoutRegression));
            hasShownTheRest = true;
            progress.report({"Loading the regressor"});
        }
    });
    return analyser.analyse(review, progress, hasShownTheRest ? nullptr : onPartial);
}

void Engine::holdTrials(Case& subject, const Review& review, const Findings& findings, const Progress& progress) try {
    const Study& study = subject.study_;
    if (subject.models_.lock() != loadedFor(study).models) {
        return;  // The findings are of other packs.
    }
    // After a failure, the next precision and the steps that came after the failed one get their turn.
    for (bool anyFailed = true; std::exchange(anyFailed, false);) {
        const Precisions onTrial = dueForTrial(study, findings);
        if (onTrial.empty()) {
            return;
        }
        Precisions precisions = onTrial;
        precisions.merge(precisionsFor(study));
        load(study, precisions);
        const Findings fast = Analyser(*loadedFor(study).models, subject.frames_, study).analyse(review, progress);
        const auto records = recordsFor(study);
        for (const auto& [task, deviation] : deviationsOf(fast, findings)) {
            if (onTrial.contains(task) && !records.at(task).add(onTrial.at(task), study, deviation.passesTrial())) {
                policy_.trials.clear();
                return;
            }
            anyFailed = anyFailed || (onTrial.contains(task) && !deviation.passesTrial());
        }
    }
} catch (const std::exception& error) {
    giveUpGpu(error);
}

ModelRequest Engine::requestFor(const Study& study) const {
    return {request_.libraries, request_.packs, device_, study.simulated};
}

std::map<std::string_view, TrialRecord> Engine::recordsFor(const Study& study) const {
    std::map<std::string_view, TrialRecord> records;
    if (policy_.precision || policy_.trials.empty()) {
        return records;
    }
    for (const auto& [task, pack] : chosenPacks(requestFor(study))) {
        if (std::ranges::count(tasksWithFasterPaths, task) > 0) {
            records.try_emplace(task, policy_.trials, pack, device_);
        }
    }
    return records;
}

Engine::Precisions Engine::precisionsFor(const Study& study) const {
    const auto records = recordsFor(study);
    Precisions precisions;
    for (const std::string_view task : tasksWithFasterPaths) {
        precisions[task] =
            records.contains(task) ? records.at(task).earned() : policy_.precision.value_or(Precision::fp32);
    }
    return precisions;
}

Engine::Precisions Engine::dueForTrial(const Study& study, const Findings& findings) const {
    auto telling = deviationsOf(findings, findings);
    // A filter or a selector can be chosen and yet be barred from this study, or be damaged.
    if (findings.runSources && !findings.runSources->warnings.empty()) {
        telling.erase("filter");
        telling.erase("selector");
    }
    Precisions due;
    for (const auto& [task, record] : recordsFor(study)) {
        if (const auto precision = telling.contains(task) ? record.toTryOn(study) : std::nullopt) {
            due[task] = *precision;
        }
    }
    return due;
}

Engine::Loaded& Engine::loadedFor(const Study& study) {
    // Another program can change the packs, and a result must name the weights that made it.
    const PackDigests packs = packsFor(study);
    Loaded& loaded = loaded_[study.simulated];
    if (!loaded.models || loaded.packs != packs) {
        loaded = {packs, std::make_shared<Models>()};
    }
    return loaded;
}

void Engine::load(const Study& study, const Precisions& precisions, const std::function<void()>& beforeRegressor) {
    Loaded& loaded = loaded_.at(study.simulated);
    if (loaded.precisions == precisions) {
        return;
    }
    // In place, so that analysers keep what they have computed; and the old go first, as two ensembles would not fit.
    loaded.precisions.reset();
    *loaded.models = {};
    malloc_trim(0);
    ModelRequest request = requestFor(study);
    request.precisions = precisions;
    *loaded.models = {loadRunModels(request), Unavailable(), loadTreatment(request)};
    if (beforeRegressor) {
        beforeRegressor();
    }
    loaded.models->regressor = loadRegressor(request);
    loaded.precisions = precisions;
}

void Engine::giveUpGpu(const std::exception& error) {
    const auto failure = gpuFailureIn(error);
    if (device_ != Device::cuda || !failure) {
        throw;
    }
    device_ = Device::cpu;
    loaded_.clear();
    if (policy_.precision == Precision::fp16) {
        policy_.precision = Precision::fp32;
    }
    if (onNotice_) {
        onNotice_(std::format("The GPU {}, so the analysis goes on with the CPU, which is slower.", *failure));
    }
}

}  // namespace cathlens
