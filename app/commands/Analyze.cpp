#include <iostream>

#include "Locations.h"
#include "analysis/Engine.h"
#include "analysis/Journal.h"
#include "analysis/KeptFindings.h"
#include "commands/FindingsOutput.h"
#include "commands/Opening.h"
#include "documents/ReviewJson.h"
#include "files/JsonFile.h"
#include "imaging/FrameCache.h"

namespace cathlens {
namespace {

Review reviewFor(const AnalyzeOptions& options, size_t studyCount) {
    if (!options.clinical) {
        return {};
    }
    if (studyCount > 1) {
        throw InputError(*options.clinical,
                         std::format("holds one patient's values, but the paths hold {} studies", studyCount));
    }
    return {.clinical = readJsonFile(*options.clinical, 1, parseClinicalValues)};
}

Journal journalFor(const AnalyzeOptions& options, Device device) {
    std::string command = std::format("{} {}", nameOf(device), options.precision ? nameOf(*options.precision) : "auto");
    for (const auto& path : options.paths) {
        command += '\n' + std::filesystem::absolute(path).string();
    }
    return {journalsFolder(), command};
}

/// In a cohort, each step also says which study it is of.
Progress progressOf(size_t study, size_t studyCount) {
    const std::string place = studyCount > 1 ? std::format("Study {}/{}: ", study + 1, studyCount) : "";
    return {{}, [place, line = terminalProgress()](const ProgressStep& step) {
                line.report({place + step.activity, step.done, step.total});
            }};
}

/// Prints each study as it comes, so that a cohort's findings are never all in memory.
class Output {
public:
    explicit Output(bool json) : json_(json) {}

    void add(const Study& study, const Findings& findings) {
        if (json_) {
            std::cout << (std::exchange(isEmpty_, false) ? "{\"studies\": [\n" : ",\n");
            printJson(findingsJson(study, findings));
        } else {
            printFindings(study, findings);
        }
        std::cout.flush();
    }

    void finish(const std::vector<SkippedFile>& skipped, Device device) const {
        if (json_) {
            std::cout << std::format("],\n\"device\": \"{}\",\n\"skipped\": {}}}\n",
                                     device == Device::cuda ? "cuda" : "cpu", textOf(skippedJson(skipped)));
        } else {
            printSkipped(skipped);
            printLine("Research software, not a medical device.");
        }
    }

private:
    bool json_;
    bool isEmpty_ = true;
};

Findings failedFor(const Study& study, std::string_view message) {
    const Unavailable failure{.reason = std::format("The analysis failed: {}", message.substr(0, message.find('\n'))),
                              .mayPass = true};
    return {.runs = std::vector<RunFindings>(study.runs.size(), {.reasonNotUsed = "Not analysed"}),
            .draft = failure,
            .regression = failure,
            .treatment = failure};
}

/// Nothing that goes wrong in one study stops the others. A bad pack that was asked for would spoil them all.
Findings analyse(const Study& study, const Review& review, Engine& engine, Decoder& decoder, const Progress& progress,
                 size_t& failures) {
    FrameCache frames(decoder, Engine::bytesOfFramesToKeep);
    Engine::Case subject(study, frames);
    std::optional<Findings> findings;
    try {
        findings = engine.analyse(subject, review, progress);
        engine.holdTrials(subject, review, *findings, progress);
        return *findings;
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        failures += findings ? 0 : 1;
        return findings.value_or(failedFor(study, error.what()));
    }
}

}  // namespace

void runCommand(const AnalyzeOptions& options) {
    Engine engine({packLibraries(), options.models.packs, options.models.device}, {trialsFolder(), options.precision},
                  printNotice);
    Decoder decoder(decoderProgram());
    FoundStudies found = openStudies(options.paths, decoder);
    if (options.joinClips) {
        joinClips(found.studies);
    }
    const Review review = reviewFor(options, found.studies.size());
    const Journal journal = journalFor(options, engine.device());

    Output output(options.json);
    size_t resumed = 0;
    size_t failures = 0;
    for (size_t index = 0; index < found.studies.size(); ++index) {
        const Study& study = found.studies[index];
        const std::string inputs = inputsOf(study, review, engine.packsFor(study));
        auto findings = journal.find(study, inputs);
        resumed += findings ? 1 : 0;
        if (!findings) {
            findings = analyse(study, review, engine, decoder, progressOf(index, found.studies.size()), failures);
            journal.add(study, inputs, *findings);
        }
        output.add(study, *findings);
    }
    output.finish(found.skipped, engine.device());
    if (failures > 0) {
        throw std::runtime_error(
            std::format("The analysis of {} of {} studies failed.", failures, found.studies.size()));
    }
    journal.erase();
    if (resumed > 0) {
        printNotice(std::format("Resumed: {} of {} studies had been analysed before.", resumed, found.studies.size()));
    }
}

}  // namespace cathlens
