#pragma once

#include "commands/Commands.h"
#include "commands/Terminal.h"
#include "decoding/StudyFinder.h"

// What the commands that read studies have in common.
namespace cathlens {

/// Throws InputError, with the files' reasons, when not one run opens.
FoundStudies openStudies(const Paths& paths, Decoder& decoder);

Json skippedJson(const std::vector<SkippedFile>& skipped);
void printSkipped(const std::vector<SkippedFile>& skipped);
void printStudyHeading(const Study& study);

}  // namespace cathlens
