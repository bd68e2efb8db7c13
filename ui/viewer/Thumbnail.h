#pragma once

#include <QImage>

#include "imaging/FrameSource.h"

namespace cathlens {

/// Null for a frame that cannot be read; the pane says why. Blocks, so never call it on the GUI thread. With
/// `closeUp`, it shows only what lies around that pixel, at full contrast.
QImage thumbnailOf(FrameSource& frames, const Run& run, int frame, int side, double pixelRatio,
                   std::optional<cv::Point2d> closeUp = std::nullopt);

}  // namespace cathlens
