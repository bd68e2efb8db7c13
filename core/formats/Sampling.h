#pragma once

#include "imaging/Cine.h"

namespace cathlens {

/// Completes the header with what only the pixels tell, from frames all through the run. Throws InputError if none of
/// those frames can be decoded.
Description describeWithPixels(Cine& cine);

}  // namespace cathlens
