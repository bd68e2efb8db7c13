#pragma once

#include <map>

#include "archive/Archive.h"
#include "archive/Reader.h"
#include "imaging/Measurement.h"

namespace cathlens {

/// By run id. The reader's own come last, so that their catheter sets the scale, and the last saved last of all.
using StudyMeasurements = std::map<std::string, std::vector<Measurement>>;

/// With `onlyOwn`, those that the reader made in their present round: where others measured tells what they thought.
StudyMeasurements measurementsOf(Archive& archive, const StudyIdentity& study, const Reader& reader, bool onlyOwn);

/// Adds it, or replaces the one with its id.
void saveMeasurement(Archive& archive, StudyId study, const std::string& run, const Reader& reader,
                     const Measurement& measurement);
void deleteMeasurement(Archive& archive, StudyId study, const std::string& id);

}  // namespace cathlens
