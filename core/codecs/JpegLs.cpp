#include <charls/charls.h>

#include "codecs/Codecs.h"

namespace cathlens {

Samples decodeJpegLs(Compressed bytes, const FrameShape& shape) {
    try {
        const charls::jpegls_decoder codec(bytes.data(), bytes.size());
        const charls::frame_info& frame = codec.frame_info();
        shape.require(frame.width, frame.height, frame.component_count);
        cv::Mat pixels(shape.size, CV_MAKETYPE(frame.bits_per_sample > 8 ? CV_16U : CV_8U, shape.channels));
        const bool inPlanes = codec.interleave_mode() == charls::interleave_mode::none;
        codec.decode(pixels.data, pixels.total() * pixels.elemSize());
        return {inPlanes ? interleaved(pixels, shape) : pixels, shape.isRgb};
    } catch (const charls::jpegls_error& error) {
        throw InputError(error.what());
    }
}

}  // namespace cathlens
