#pragma once

#include "imaging/Study.h"

// Which runs and studies belong side by side.
namespace cathlens {

/// Whether they are the two planes of one biplane acquisition.
bool areBiplanePair(const Run& one, const Run& other);

/// The loop whose beam points most nearly the same way. Absent when the angles are not known.
std::optional<size_t> nearestProjection(const Run& run, const std::vector<Run>& among);

/// True only when the files say so: by ID or by name and birth date, with nothing against it.
bool areOfOnePatient(const Study& one, const Study& other);

}  // namespace cathlens
