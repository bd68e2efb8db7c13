#pragma once

#include <memory>

#include "imaging/Cine.h"

namespace cathlens {

/// The marker after the preamble or, in a bare data set, a first tag of group 2 or 8.
bool startsLikeDicom(std::string_view start);

/// Null for a DICOMDIR.
std::unique_ptr<Cine> openDicom(const std::filesystem::path& file);

}  // namespace cathlens
