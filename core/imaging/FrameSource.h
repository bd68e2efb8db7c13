#pragma once

#include <opencv2/core/mat.hpp>

#include "imaging/Study.h"

namespace cathlens {

class FrameSource {
public:
    virtual ~FrameSource() = default;

    /// One channel of 8 or 16 bits, not to be modified. Blocks, so never call it on the GUI thread. Throws InputError.
    virtual cv::Mat frame(const Run& run, int index) = 0;
};

}  // namespace cathlens
