#pragma once

#include <QString>

#include "decoding/StudyFinder.h"

namespace cathlens {

/// A line break before each, with those that cost a picture first.
QString firstFew(std::vector<SkippedFile> files);

/// A notice that names the damaged and unreadable files. Empty when there are none.
QString faultsIn(const FoundStudies& found);

}  // namespace cathlens
