#pragma once

#include <dcmtk/dcmdata/dcitem.h>

#include <optional>
#include <vector>

namespace cathlens {

/// In milliseconds from the first frame. Empty when the file does not say.
std::vector<double> readFrameTimes(DcmItem& dataset, int frameCount);

/// Seconds since midnight, from a time such as Content Time.
std::optional<double> readTimeOfDay(DcmItem& dataset, const DcmTagKey& tag);

}  // namespace cathlens
