#pragma once

#include <memory>

#include "imaging/Cine.h"

namespace cathlens {

/// Only containers that hold their own pictures count. A playlist, which names other files or hosts, is no clip.
bool startsLikeClip(std::string_view start);

std::unique_ptr<Cine> openClip(const std::filesystem::path& file);

}  // namespace cathlens
