#pragma once

#include "commands/Commands.h"
#include "commands/Terminal.h"

// `evaluate`, by task. Each writes its own files into the output folder, and returns the figures.
namespace cathlens {

Json evaluateRegressors(const EvaluateOptions& options, std::span<const Pack> packs, Device device);
Json evaluateTreatment(const EvaluateOptions& options, std::span<const Pack> packs, Device device);
/// Filters or selectors, and perhaps anatomy packs beside them.
Json evaluateRunPacks(const EvaluateOptions& options, std::span<const Pack> packs, Device device);

/// Throws InputError when one may not be run on such a study.
void requireFitFor(const Study& study, std::span<const Pack> packs);

}  // namespace cathlens
