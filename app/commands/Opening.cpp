#include "commands/Opening.h"

#include <ranges>

#include "errors/InputError.h"
#include "imaging/Labels.h"

namespace cathlens {

FoundStudies openStudies(const Paths& paths, Decoder& decoder) {
    FoundStudies found = findStudies(paths, decoder, terminalProgress());
    if (found.studies.empty()) {
        std::string message = "No image could be opened.";
        for (const auto& [file, reason] : found.skipped | std::views::take(20)) {
            message += std::format("\n{}: {}", file.string(), reason);
        }
        throw InputError(message);
    }
    return found;
}

Json skippedJson(const std::vector<SkippedFile>& skipped) {
    Json list = Json::array();
    for (const auto& [file, reason] : skipped) {
        list.push_back({{"file", file.string()}, {"reason", reason}});
    }
    return list;
}

void printSkipped(const std::vector<SkippedFile>& skipped) {
    for (const auto& [file, reason] : skipped) {
        printLine(std::format("Skipped {}: {}", file.string(), reason));
    }
}

void printStudyHeading(const Study& study) {
    printLine(studyLabel(study) + (study.simulated ? " (simulated)" : ""));
}

}  // namespace cathlens
