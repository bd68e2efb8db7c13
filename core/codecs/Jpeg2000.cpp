#include <openjpeg.h>

#include <algorithm>
#include <memory>

#include "codecs/Codecs.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

struct Cursor {
    Compressed bytes;
    size_t position = 0;
};

using Stream = std::unique_ptr<opj_stream_t, void (*)(opj_stream_t*)>;

OPJ_SIZE_T readFrom(void* buffer, OPJ_SIZE_T wanted, void* source) {
    auto& [bytes, position] = *static_cast<Cursor*>(source);
    if (position >= bytes.size()) {
        return static_cast<OPJ_SIZE_T>(-1);
    }
    const Compressed piece = bytes.subspan(position, std::min(wanted, bytes.size() - position));
    std::ranges::copy(piece, static_cast<uchar*>(buffer));
    position += piece.size();
    return piece.size();
}

Stream streamOver(Cursor& cursor) {
    Stream stream(opj_stream_default_create(OPJ_TRUE), opj_stream_destroy);
    opj_stream_set_user_data(stream.get(), &cursor, nullptr);
    opj_stream_set_user_data_length(stream.get(), cursor.bytes.size());
    opj_stream_set_read_function(stream.get(), readFrom);
    opj_stream_set_skip_function(stream.get(), [](OPJ_OFF_T length, void* source) {
        static_cast<Cursor*>(source)->position += static_cast<size_t>(length);
        return length;
    });
    opj_stream_set_seek_function(stream.get(), [](OPJ_OFF_T position, void* source) {
        static_cast<Cursor*>(source)->position = static_cast<size_t>(position);
        return OPJ_TRUE;
    });
    return stream;
}

}  // namespace

Samples decodeJpeg2000(Compressed bytes, const FrameShape& shape) {
    // The standard forbids the JP2 wrapper, but some machines write it.
    const bool isWrapped = !bytes.empty() && bytes.front() == 0;
    const std::unique_ptr<opj_codec_t, void (*)(opj_codec_t*)> codec(
        opj_create_decompress(isWrapped ? OPJ_CODEC_JP2 : OPJ_CODEC_J2K), opj_destroy_codec);
    opj_dparameters_t parameters{};
    opj_set_default_decoder_parameters(&parameters);
    opj_setup_decoder(codec.get(), &parameters);
    opj_decoder_set_strict_mode(codec.get(), OPJ_TRUE);

    Cursor cursor{bytes};
    const Stream stream = streamOver(cursor);
    opj_image_t* header = nullptr;
    const bool hasHeader = opj_read_header(stream.get(), codec.get(), &header) == OPJ_TRUE;
    const std::unique_ptr<opj_image_t, void (*)(opj_image_t*)> image(header, opj_image_destroy);
    if (hasHeader) {
        shape.require(image->x1 - image->x0, image->y1 - image->y0, image->numcomps);
    }
    if (!hasHeader || opj_decode(codec.get(), stream.get(), image.get()) != OPJ_TRUE) {
        throw InputError(translated("not a whole JPEG 2000 picture"));
    }

    cv::Mat1w planes(shape.channels, shape.size.area());
    for (int channel = 0; channel < shape.channels; ++channel) {
        const opj_image_comp_t& plane = image->comps[channel];
        shape.require(plane.w, plane.h, plane.data ? image->numcomps : 0);
        // Keeps a signed value's bits, as an uncompressed file holds them.
        std::transform(plane.data, plane.data + planes.cols, planes[channel],
                       [](OPJ_INT32 value) { return static_cast<ushort>(value); });
    }
    return {interleaved(planes, shape), shape.isRgb};
}

}  // namespace cathlens
