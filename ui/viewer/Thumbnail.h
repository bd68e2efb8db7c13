#pragma once

#include <QImage>

#include "imaging/FrameSource.h"

namespace cathlens {

/// Null for a frame that cannot be read; the pane says why. Blocks, so never call it on the GUI thread.
QImage thumbnailOf(FrameSource& frames, const Run& run, int frame, int side, double pixelRatio);

}  // namespace cathlens
