#include <dcmtk/dcmdata/dcrledec.h>

#include <array>
#include <cstring>
#include <opencv2/core.hpp>

#include "codecs/Codecs.h"
#include "language/Translation.h"

namespace cathlens {

// A segment holds one byte of one channel of every pixel, the most significant byte first.
Samples decodeRle(Compressed bytes, const FrameShape& shape) {
    std::array<std::uint32_t, 16> header{};
    const auto segments = static_cast<size_t>(shape.channels) * static_cast<size_t>(shape.bytesPerSample);
    std::memcpy(header.data(), bytes.data(), std::min(bytes.size(), sizeof header));
    if (header[0] != segments) {
        throw InputError(translated("its RLE segments do not fit the header"));
    }
    const auto area = static_cast<size_t>(shape.size.area());
    cv::Mat pixels(shape.size, CV_MAKETYPE(shape.bytesPerSample == 2 ? CV_16U : CV_8U, shape.channels));
    for (size_t segment = 0; segment < segments; ++segment) {
        const size_t start = header.at(segment + 1);
        const size_t end = segment + 1 < segments ? header.at(segment + 2) : bytes.size();
        DcmRLEDecoder codec(area);
        if (start < end && end <= bytes.size()) {
            std::vector<uchar> packed(bytes.data() + start, bytes.data() + end);
            codec.decompress(packed.data(), packed.size());
        }
        if (codec.size() < area) {
            throw InputError(translated("an RLE segment ends early"));
        }
        const cv::Mat plane(shape.size, CV_8U, codec.getOutputBuffer());
        cv::Mat pixelBytes(shape.size, CV_8UC(static_cast<int>(segments)), pixels.data);
        cv::insertChannel(plane, pixelBytes, static_cast<int>(shape.bytesPerSample == 2 ? segment ^ 1U : segment));
    }
    return {pixels, shape.isRgb};
}

}  // namespace cathlens
