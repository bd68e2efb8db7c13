#pragma once

#include <opencv2/core/mat.hpp>

#include "imaging/Description.h"

namespace cathlens {

/// An open image file, of any format. Only the decoding helper makes one. Throws InputError with the bare reason.
class Cine {
public:
    struct Header {
        /// Its study has one run, whose `id` and `window` are not yet complete.
        Description description;
        /// Absent when the file leaves it to the viewer.
        std::optional<GreyWindow> window;
        /// Non-zero behind the shutters. Empty when there are none.
        cv::Mat1b hidden;
    };

    virtual ~Cine() = default;

    [[nodiscard]] virtual const Header& header() const = 0;
    /// Brighter is higher. `index` is that of a frame in the header's run.
    virtual cv::Mat frame(int index) = 0;
};

}  // namespace cathlens
