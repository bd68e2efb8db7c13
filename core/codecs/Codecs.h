#pragma once

#include <opencv2/core/mat.hpp>
#include <span>

#include "errors/InputError.h"
#include "language/Translation.h"

// One compressed frame in, and its samples out: 8 or 16 bits, in 1 or 3 channels. Each throws InputError with the bare
// reason, and none makes up pixels that the stream lacks.
namespace cathlens {

/// What the file's header promises.
struct FrameShape {
    cv::Size size;
    int channels = 1;
    int bytesPerSample = 1;
    /// Whether three channels are red, green and blue. Otherwise the first is the brightness.
    bool isRgb = false;

    /// To be called before any memory is spent on what the stream claims.
    void require(std::int64_t columns, std::int64_t rows, std::int64_t streamChannels) const {
        if (columns != size.width || rows != size.height || streamChannels != channels) {
            throw InputError(translated("it is not of the size that the header gives"));
        }
    }
};

struct Samples {
    cv::Mat pixels;
    bool isRgb = false;
};

using Compressed = std::span<const uchar>;

/// Baseline, extended and lossless.
Samples decodeJpeg(Compressed bytes, const FrameShape& shape);
Samples decodeJpegLs(Compressed bytes, const FrameShape& shape);
Samples decodeJpeg2000(Compressed bytes, const FrameShape& shape);
Samples decodeRle(Compressed bytes, const FrameShape& shape);

/// From the planes of a frame, one below the other.
inline cv::Mat interleaved(const cv::Mat& planes, const FrameShape& shape) {
    const cv::Mat byPixel = shape.channels == 1 ? planes : cv::Mat(planes.reshape(1, shape.channels).t());
    return byPixel.reshape(shape.channels, shape.size.height);
}

}  // namespace cathlens
