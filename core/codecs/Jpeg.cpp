#include <array>
#include <cstdio>
#include <memory>

#include "codecs/Codecs.h"

// clang-format off: libjpeg's headers need <cstdio>, and each other in this order.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace cathlens {
namespace {

[[noreturn]] void throwError(j_common_ptr codec) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    codec->err->format_message(codec, message.data());
    throw InputError(message.data());
}

/// libjpeg only warns of these, and fills the rest of the frame with grey. Its other warnings cost no pixel.
void throwIfPixelsAreLost(j_common_ptr codec, int /*level*/) {
    const int code = codec->err->msg_code;
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) {
        throwError(codec);
    }
}

template <typename Sample>
cv::Mat readRows(jpeg_decompress_struct& codec, JDIMENSION (*read)(j_decompress_ptr, Sample**, JDIMENSION)) {
    cv::Mat pixels(static_cast<int>(codec.output_height), static_cast<int>(codec.output_width),
                   CV_MAKETYPE(sizeof(Sample) == 1 ? CV_8U : CV_16U, codec.output_components));
    for (int y = 0; y < pixels.rows; ++y) {
        auto* row = pixels.ptr<Sample>(y);
        read(&codec, &row, 1);
    }
    return pixels;
}

}  // namespace

Samples decodeJpeg(Compressed bytes, const FrameShape& shape) {
    jpeg_error_mgr errors{};
    jpeg_decompress_struct codec{.err = jpeg_std_error(&errors)};
    errors.error_exit = throwError;
    errors.emit_message = throwIfPixelsAreLost;
    jpeg_create_decompress(&codec);
    const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner(&codec, jpeg_destroy_decompress);

    jpeg_mem_src(&codec, bytes.data(), bytes.size());
    jpeg_read_header(&codec, TRUE);
    shape.require(codec.image_width, codec.image_height, codec.num_components);
    // The stream's markers outrank the header; without any, libjpeg only guesses.
    const bool isMarked = codec.saw_JFIF_marker != FALSE || codec.saw_Adobe_marker != FALSE;
    const bool isRgb = isMarked ? codec.jpeg_color_space == JCS_RGB : shape.isRgb;
    codec.out_color_space = codec.jpeg_color_space;
    jpeg_start_decompress(&codec);
    if (codec.data_precision <= 8) {
        return {readRows(codec, jpeg_read_scanlines), isRgb};
    }
    return {
        codec.data_precision <= 12 ? readRows(codec, jpeg12_read_scanlines) : readRows(codec, jpeg16_read_scanlines),
        isRgb};
}

}  // namespace cathlens
