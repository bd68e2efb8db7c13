#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>
}

#include <array>
#include <format>
#include <memory>

#include "errors/InputError.h"

// FFmpeg's objects, owned, and its errors, thrown.
namespace cathlens::ffmpeg {

struct Free {
    void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
    void operator()(AVFrame* frame) const { av_frame_free(&frame); }
    void operator()(AVPacket* packet) const { av_packet_free(&packet); }
    void operator()(SwsContext* converter) const { sws_freeContext(converter); }
};

template <typename Object>
using Owned = std::unique_ptr<Object, Free>;

inline void require(int result, std::string_view failure) {
    if (result < 0) {
        std::array<char, AV_ERROR_MAX_STRING_SIZE> cause{};
        av_strerror(result, cause.data(), cause.size());
        throw InputError(std::format("{} ({})", failure, cause.data()));
    }
}

/// So that no name is ever taken for an address.
inline std::string urlOf(const std::filesystem::path& file) {
    return "file:" + file.string();
}

}  // namespace cathlens::ffmpeg
