#pragma once

#include <dcmtk/dcmdata/dcitem.h>

#include <opencv2/core/mat.hpp>

namespace cathlens {

/// Non-zero where the display shutters hide the frame, and empty if they hide nothing. A shutter that is malformed, or
/// would hide all, is ignored.
cv::Mat1b readShutters(DcmItem& dataset, cv::Size size);

}  // namespace cathlens
