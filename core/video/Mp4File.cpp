#include "video/Mp4File.h"

#include <opencv2/imgproc.hpp>
#include <utility>

#include "language/Translation.h"
#include "video/FFmpeg.h"

extern "C" {
#include <libavutil/imgutils.h>
}

namespace cathlens {
namespace {

using ffmpeg::Owned;

constexpr AVRational tick{1, 90'000};
const char* unwritable() {
    return translated("the video cannot be written");
}

std::int64_t ticksIn(Milliseconds time) {
    return std::llround(time.count() * tick.den / 1000);
}

cv::Size evenSize(cv::Size size) {
    constexpr int smallestSide = 16;  // The encoder's.
    return {std::max(smallestSide, size.width + size.width % 2), std::max(smallestSide, size.height + size.height % 2)};
}

Owned<AVCodecContext> newEncoder(cv::Size size, double framesPerSecond) {
    const AVCodec* kind = avcodec_find_encoder_by_name("libopenh264");
    ffmpeg::require(kind ? 0 : AVERROR_ENCODER_NOT_FOUND, unwritable());
    Owned<AVCodecContext> encoder(avcodec_alloc_context3(kind));
    encoder->width = size.width;
    encoder->height = size.height;
    encoder->pix_fmt = AV_PIX_FMT_YUV420P;
    encoder->color_range = AVCOL_RANGE_MPEG;
    encoder->colorspace = AVCOL_SPC_SMPTE170M;  // What OpenCV converts to.
    encoder->time_base = tick;
    encoder->framerate = av_d2q(framesPerSecond, 1'000'000);
    encoder->gop_size = 15;
    // Fine enough to keep the noise, and so the smallest vessels.
    encoder->qmin = 14;
    encoder->qmax = 18;
    encoder->bit_rate = std::llround(2 * size.area() * framesPerSecond);
    encoder->flags = AV_CODEC_FLAG_GLOBAL_HEADER;
    ffmpeg::require(avcodec_open2(encoder.get(), kind, nullptr), translated("H.264 cannot hold frames of this size"));
    return encoder;
}

void closeOutput(AVFormatContext* output) {
    avio_closep(&output->pb);
    avformat_free_context(output);
}

class Mp4Writer {
public:
    Mp4Writer(const std::filesystem::path& file, cv::Size size, double framesPerSecond)
        : size_(evenSize(size)), encoder_(newEncoder(size_, framesPerSecond)) {
        AVFormatContext* output = nullptr;
        ffmpeg::require(avformat_alloc_output_context2(&output, nullptr, "mp4", ffmpeg::urlOf(file).c_str()),
                        unwritable());
        output_.reset(output);
        AVStream& stream = *avformat_new_stream(output, nullptr);
        stream.time_base = tick;
        ffmpeg::require(avcodec_parameters_from_context(stream.codecpar, encoder_.get()), unwritable());
        ffmpeg::require(avio_open(&output->pb, output->url, AVIO_FLAG_WRITE), unwritable());
        ffmpeg::require(avformat_write_header(output, nullptr), unwritable());
    }

    void add(cv::Mat picture, std::int64_t start, std::int64_t end) {
        if (picture.channels() == 1) {
            cv::cvtColor(picture, picture, cv::COLOR_GRAY2RGB);
        }
        cv::copyMakeBorder(picture, picture, 0, size_.height - picture.rows, 0, size_.width - picture.cols,
                           cv::BORDER_REPLICATE);
        cv::Mat planes;
        cv::cvtColor(picture, planes, cv::COLOR_RGB2YUV_I420);
        const Owned<AVFrame> frame(av_frame_alloc());
        frame->format = AV_PIX_FMT_YUV420P;
        frame->width = size_.width;
        frame->height = size_.height;
        frame->pts = start;
        av_image_fill_arrays(frame->data, frame->linesize, planes.data, AV_PIX_FMT_YUV420P, size_.width, size_.height,
                             1);

        // This encoder holds no frame back.
        const Owned<AVPacket> packet(av_packet_alloc());
        ffmpeg::require(avcodec_send_frame(encoder_.get(), frame.get()), unwritable());
        ffmpeg::require(avcodec_receive_packet(encoder_.get(), packet.get()), unwritable());
        packet->duration = end - start;
        ffmpeg::require(av_write_frame(output_.get(), packet.get()), unwritable());
    }

    void finish() {
        ffmpeg::require(av_write_trailer(output_.get()), unwritable());
        ffmpeg::require(avio_closep(&output_->pb), unwritable());
    }

private:
    cv::Size size_;
    Owned<AVCodecContext> encoder_;
    std::unique_ptr<AVFormatContext, void (*)(AVFormatContext*)> output_{nullptr, closeOutput};
};

}  // namespace

void writeMp4(const std::filesystem::path& file, const Timeline& timeline,
              const std::function<cv::Mat(int)>& pictureOf) {
    av_log_set_level(AV_LOG_QUIET);  // Its messages name files, and names can be patients'.
    const cv::Mat first = pictureOf(0);
    std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
    const auto partial = std::filesystem::path(file) += ".partial";
    try {
        Mp4Writer writer(partial, first.size(), timeline.framesPerSecond());
        std::int64_t end = 0;
        for (int frame = 0; frame < timeline.frameCount(); ++frame) {
            // Two frames may share a time in DICOM, but not in MP4.
            const std::int64_t start = std::exchange(end, std::max(end + 1, ticksIn(timeline.endOf(frame))));
            writer.add(frame == 0 ? first : pictureOf(frame), start, end);
        }
        writer.finish();
        std::filesystem::rename(partial, file);
    } catch (...) {
        std::error_code neverCreated;
        std::filesystem::remove(partial, neverCreated);
        throw;
    }
}

}  // namespace cathlens
