#include "analysis/Engine.h"

#include <malloc.h>

#include <ranges>

#include "analysis/Deviation.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

int widthOf(const AnatomyArchitecture& anatomy) {
    return anatomy.widths.front();
}

int widthOf(const RegressorArchitecture& regressor) {
    return regressor.width;
}

int widthOf(const auto& classifier) {
    return classifier.network.channels > 0 ? classifier.network.width : 0;
}

}  // namespace

Engine::Engine(ModelRequest request, SpeedPolicy policy, std::function<void(const std::string&)> onNotice)
    : request_(std::move(request)),
      policy_(std::move(policy)),
      onNotice_(std::move(onNotice)),
      device_(request_.device.value_or(bestDevice())) {
    const Precision wanted = policy_.precision.value_or(Precision::fp32);
    if (wanted != Precision::fp32 && std::ranges::count(fasterPrecisions(device_), wanted) == 0) {
        throw InputError(translated("This {} has no fast {} arithmetic. Leave the precision at auto.", nameOf(device_),
                                    nameOf(wanted)));
    }
}

Findings Engine::analyse(Case& subject, const Review& review, const Progress& progress,
                         const Analyser::Listener& onPartial) {
    while (true) {
        try {
            return analyseAsSetUp(subject, review, progress, onPartial);
        } catch (const std::exception& error) {
            retreatFrom(error);
        }
    }
}

Findings Engine::analyseAsSetUp(Case& subject, const Review& review, const Progress& progress,
                                const Analyser::Listener& onPartial) {
    const std::shared_ptr<Models> models = loadedFor(subject.study_).models;
    const Precisions precisions = precisionsFor(subject.study_);
    const bool stillHolds = subject.models_.lock() == models && subject.precisions_ == precisions;
    Analyser& analyser = subject.analyser_ && stillHolds
                             ? *subject.analyser_
                             : subject.analyser_.emplace(*models, subject.frames_, subject.study_);
    subject.models_ = models;
    subject.precisions_ = precisions;
    // An ensemble takes seconds to load, and everything else can be shown before that.
    bool hasShownTheRest = false;
    const auto showWithoutRegression = [&](Findings findings) {
        findings.regression = Pending();
        onPartial(findings);
    };
    load(subject.study_, precisions, progress, [&] {
        if (onPartial) {
            showWithoutRegression(analyser.analyse(review, progress, showWithoutRegression));
            hasShownTheRest = true;
            progress.report({translated("Loading the regressor")});
        }
    });
    return analyser.analyse(review, progress, hasShownTheRest ? nullptr : onPartial);
}

void Engine::holdTrials(Case& subject, const Review& review, const Findings& findings, const Progress& progress) try {
    const Study& study = subject.study_;
    const auto records = recordsFor(study);
    // After a failure, the next precision and the steps that it hid get their turn.
    for (bool anyFailed = true; std::exchange(anyFailed, false);) {
        const Precisions onTrial = dueForTrial(study, findings);
        if (onTrial.empty() || subject.models_.lock() != loadedFor(study).models) {
            return;
        }
        for (const auto& [task, passed] : verdictsOn(onTrial, subject, review, findings, progress)) {
            if (!records.at(task).add(onTrial.at(task), study, passed)) {
                policy_.trials.clear();
                return;
            }
            anyFailed = anyFailed || !passed;
        }
    }
} catch (const std::exception& error) {
    retreatFrom(error);
}

std::map<std::string_view, bool> Engine::verdictsOn(const Precisions& onTrial, Case& subject, const Review& review,
                                                    const Findings& exact, const Progress& progress) {
    Precisions precisions = onTrial;
    const Loaded& loaded = loaded_.at(subject.study_.simulated);
    // A regressor that is not on trial is not run, so it may stay as it is.
    if (loaded.precisions) {
        precisions.try_emplace("regressor", loaded.precisions->at("regressor"));
    }
    precisions.merge(precisionsFor(subject.study_));
    load(subject.study_, precisions, progress);
    Models models = *loaded.models;
    if (!onTrial.contains("regressor")) {
        models.regressor = Unavailable();
    }
    std::map<std::string_view, bool> verdicts;
    try {
        Analyser analyser(models, subject.frames_, subject.study_);
        for (const auto& [task, deviation] : deviationsOf(analyser.analyse(review, progress), exact)) {
            verdicts[task] = deviation.passesTrial();
        }
    } catch (const std::overflow_error&) {
        std::ranges::for_each(std::views::keys(onTrial), [&](std::string_view task) { verdicts[task] = false; });
    }
    // The selector chooses the filter's frames, so it is not cleared until the filter's answers hold.
    if (verdicts.contains("filter") && !verdicts["filter"]) {
        if (onTrial.contains("filter")) {
            verdicts.erase("selector");
        } else {
            verdicts["selector"] = false;
        }
    }
    std::erase_if(verdicts, [&](const auto& verdict) { return !onTrial.contains(verdict.first); });
    return verdicts;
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
        const int width = std::visit([](const auto& network) { return widthOf(network); }, pack.manifest.architecture);
        if (std::ranges::count(tasksWithFasterPaths, task) > 0 && width >= policy_.leastWidth) {
            records.try_emplace(task, policy_.trials, pack, device_, study.simulated);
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

void Engine::load(const Study& study, const Precisions& precisions, const Progress& progress,
                  const std::function<void()>& beforeRegressor) {
    Loaded& loaded = loaded_.at(study.simulated);
    if (loaded.precisions == precisions) {
        return;
    }
    const auto before = std::exchange(loaded.precisions, std::nullopt);
    const bool keepsRegressor = before && before->at("regressor") == precisions.at("regressor");
    // In place, so that analysers keep what they have computed; and the old go first, as two ensembles would not fit.
    Models& models = *loaded.models;
    models = {{}, keepsRegressor ? std::move(models.regressor) : Unavailable(), Unavailable()};
    malloc_trim(0);
    ModelRequest request = requestFor(study);
    request.precisions = precisions;
    request.progress = progress;
    static_cast<RunModels&>(models) = loadRunModels(request);
    models.treatment = loadTreatment(request);
    if (!keepsRegressor) {
        models.regressor = loadRegressor(request, beforeRegressor);
    }
    loaded.precisions = precisions;
}

void Engine::retreatFrom(const std::exception& error) {
    std::string notice;
    if (const auto failure = gpuFailureIn(error); failure && device_ == Device::cuda) {
        device_ = Device::cpu;
        loaded_.clear();
        policy_.precision = policy_.precision ? std::optional(Precision::fp32) : std::nullopt;
        notice = translated("The GPU {}, so the analysis goes on with the CPU, which is slower.", *failure);
    } else if (dynamic_cast<const std::overflow_error*>(&error) != nullptr && policy_.precision != Precision::fp32) {
        policy_.precision = Precision::fp32;
        notice = translated("A network's numbers overflowed, so the analysis goes on in fp32.");
    } else {
        throw;
    }
    if (onNotice_) {
        onNotice_(notice);
    }
}

}  // namespace cathlens
