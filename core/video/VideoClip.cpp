#include "video/VideoClip.h"

#include <numeric>
#include <opencv2/core.hpp>

#include "imaging/Limits.h"
#include "language/Translation.h"
#include "video/FFmpeg.h"

extern "C" {
#include <libavutil/avstring.h>
#include <libavutil/display.h>
}

namespace cathlens {
namespace {

using ffmpeg::Owned;
using Input = std::unique_ptr<AVFormatContext, void (*)(AVFormatContext*)>;

constexpr const char* containers = "mov,avi,matroska,mpeg,mpegts,asf,flv,ogg";

const char* damaged() {
    return translated("the video clip is damaged or cut short");
}

Input openInput(const std::filesystem::path& file) {
    AVDictionary* options = nullptr;
    av_dict_set(&options, "format_whitelist", containers, 0);
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    AVFormatContext* opened = nullptr;
    const int result = avformat_open_input(&opened, ffmpeg::urlOf(file).c_str(), nullptr, &options);
    av_dict_free(&options);
    ffmpeg::require(result, damaged());
    Input input(opened, [](AVFormatContext* context) { avformat_close_input(&context); });
    ffmpeg::require(avformat_find_stream_info(input.get(), nullptr), damaged());
    return input;
}

/// Clockwise, as a phone records that it was held.
int quarterTurnsOf(const AVCodecParameters& video) {
    const AVPacketSideData* matrix =
        av_packet_side_data_get(video.coded_side_data, video.nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    const double degrees = matrix ? av_display_rotation_get(reinterpret_cast<const std::int32_t*>(matrix->data)) : 0;
    return std::isfinite(degrees) ? (4 - cvRound(degrees / 90)) % 4 : 0;
}

/// A Matroska file that is cut short ends as quietly as a whole one, but its header knows how long it was.
bool endsTooSoon(const AVFormatContext& input, double secondsRead) {
    return av_match_name("matroska", input.iformat->name) != 0 && input.duration > 0 &&
           secondsRead + 0.25 < static_cast<double>(input.duration) / AV_TIME_BASE;
}

/// Holds the packets in memory, because no container's seeking is exact to the frame.
class VideoClip final : public Cine {
public:
    explicit VideoClip(const std::filesystem::path& file) {
        const Input input = openInput(file);
        const int index = av_find_best_stream(input.get(), AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
        if (index < 0) {
            throw InputError(std::string(foreignFile));
        }
        AVStream& stream = *input->streams[index];
        requireWithinLimits(stream.codecpar->width, stream.codecpar->height, 1);
        size_ = {stream.codecpar->width, stream.codecpar->height};
        quarterTurns_ = quarterTurnsOf(*stream.codecpar);
        const bool endsWell = readPackets(*input, index);
        openCodec(*stream.codecpar);
        header_.window = GreyWindow{};
        header_.description.study.runs.push_back(describe(*input, stream, endsWell));
    }

    [[nodiscard]] const Header& header() const override { return header_; }

    cv::Mat frame(int index) override {
        const std::int64_t wanted = stamps_.at(static_cast<size_t>(index));
        if (const size_t key = keyPacketFor(wanted); wanted <= lastStamp_ || key > nextPacket_) {
            avcodec_flush_buffers(codec_.get());
            nextPacket_ = key;
            lastStamp_ = beforeFirst();
        }
        while (lastStamp_ < wanted && decodeNext()) {
        }
        if (lastStamp_ != wanted || decoded_->decode_error_flags != 0 ||
            cv::Size(decoded_->width, decoded_->height) != size_) {
            throw InputError(translated("frame {} is damaged", index + 1));
        }
        return greyOf(*decoded_);
    }

private:
    [[nodiscard]] std::int64_t beforeFirst() const { return isStamped_ ? AV_NOPTS_VALUE : -1; }

    bool readPackets(AVFormatContext& input, int stream) {
        double secondsRead = 0;
        while (true) {
            Owned<AVPacket> packet(av_packet_alloc());
            const int result = av_read_frame(&input, packet.get());
            const auto flags = static_cast<unsigned>(packet->flags);
            if (result < 0 || (flags & unsigned{AV_PKT_FLAG_CORRUPT}) != 0) {
                return result == AVERROR_EOF && !endsTooSoon(input, secondsRead);
            }
            secondsRead =
                std::max(secondsRead, (static_cast<double>(packet->pts) + static_cast<double>(packet->duration)) *
                                          av_q2d(input.streams[packet->stream_index]->time_base));
            if (packet->stream_index != stream) {
                continue;
            }
            if (packets_.size() == mostFramesInRun) {
                throw InputError(translated("it has more than the limit of {} frames", mostFramesInRun));
            }
            // An edit list discards the pictures that it needs only in order to decode others.
            if ((flags & unsigned{AV_PKT_FLAG_DISCARD}) == 0) {
                isStamped_ = isStamped_ && packet->pts != AV_NOPTS_VALUE;
                stamps_.push_back(packet->pts);
            }
            packets_.push_back(std::move(packet));
        }
    }

    void openCodec(const AVCodecParameters& video) {
        const AVCodec* kind = avcodec_find_decoder(video.codec_id);
        if (!kind) {
            throw InputError(translated("its compression, {}, is not supported", avcodec_get_name(video.codec_id)));
        }
        codec_.reset(avcodec_alloc_context3(kind));
        ffmpeg::require(avcodec_parameters_to_context(codec_.get(), &video), damaged());
        codec_->max_pixels = std::int64_t{2} * largestFrameSide * largestFrameSide;
        ffmpeg::require(avcodec_open2(codec_.get(), kind, nullptr), damaged());
    }

    Run describe(AVFormatContext& input, AVStream& stream, bool endsWell) {
        const bool isSideways = quarterTurns_ % 2 == 1;
        Run run{.rows = isSideways ? size_.width : size_.height,
                .columns = isSideways ? size_.height : size_.width,
                .frameCount = static_cast<int>(stamps_.size()),
                .format = FileFormat::clip};
        if (stamps_.empty()) {
            throw InputError(std::string(damaged()));
        }
        if (!endsWell) {
            run.damage = translated("{}; its first {} frames are whole", damaged(), run.frameCount);
        }
        if (const double shape = av_q2d(av_guess_sample_aspect_ratio(&input, &stream, nullptr));
            shape >= 0.25 && shape <= 4) {
            run.pixelWidth = isSideways ? 1 / shape : shape;
        }

        std::ranges::sort(stamps_);
        isStamped_ = isStamped_ && std::ranges::adjacent_find(stamps_) == stamps_.end();
        if (!isStamped_) {
            std::iota(stamps_.begin(), stamps_.end(), 0);
        }
        lastStamp_ = beforeFirst();
        const double tickMs =
            1000 * av_q2d(isStamped_ ? stream.time_base : av_inv_q(av_guess_frame_rate(&input, &stream, nullptr)));
        std::ranges::transform(stamps_, std::back_inserter(run.frameTimesMs), [&](std::int64_t stamp) {
            return tickMs * (static_cast<double>(stamp) - static_cast<double>(stamps_.front()));
        });
        if (const double last = run.frameTimesMs.back();
            !std::isfinite(last) || last < run.frameCount - 1 || last > 1e9) {
            run.frameTimesMs.clear();
        }
        return run;
    }

    /// Without stamps, a frame's number is known only by counting from the first.
    [[nodiscard]] size_t keyPacketFor(std::int64_t stamp) const {
        size_t key = 0;
        for (size_t index = 0; isStamped_ && index < packets_.size(); ++index) {
            const AVPacket& packet = *packets_[index];
            key = (static_cast<unsigned>(packet.flags) & unsigned{AV_PKT_FLAG_KEY}) != 0 && packet.pts <= stamp ? index
                                                                                                                : key;
        }
        return key;
    }

    bool decodeNext() {
        while (avcodec_receive_frame(codec_.get(), decoded_.get()) < 0) {
            if (nextPacket_ > packets_.size()) {
                lastStamp_ = std::numeric_limits<std::int64_t>::max();
                return false;
            }
            // Null, after the last, asks for the pictures that the codec has held back.
            const AVPacket* packet = nextPacket_ < packets_.size() ? packets_[nextPacket_].get() : nullptr;
            const bool isLost = avcodec_send_packet(codec_.get(), packet) < 0;
            lastStamp_ += isLost && !isStamped_ ? 1 : 0;
            ++nextPacket_;
        }
        lastStamp_ = isStamped_ ? decoded_->pts : lastStamp_ + 1;
        return true;
    }

    cv::Mat greyOf(const AVFrame& picture) {
        const Owned<AVFrame> grey(av_frame_alloc());
        grey->format = AV_PIX_FMT_GRAY8;
        grey->width = size_.width;
        grey->height = size_.height;
        grey->color_range = AVCOL_RANGE_JPEG;
        grey->color_primaries = picture.color_primaries;
        grey->color_trc = picture.color_trc;
        ffmpeg::require(sws_scale_frame(converter_.get(), grey.get(), &picture),
                        translated("its pixels are not supported"));
        cv::Mat frame = cv::Mat(size_, CV_8U, grey->data[0], static_cast<size_t>(grey->linesize[0])).clone();
        if (quarterTurns_ != 0) {
            cv::rotate(frame.clone(), frame, quarterTurns_ - 1);
        }
        return frame;
    }

    Header header_;
    cv::Size size_;
    int quarterTurns_ = 0;
    std::vector<Owned<AVPacket>> packets_;
    /// Each frame's presentation stamp or, where the container has none, its number.
    std::vector<std::int64_t> stamps_;
    bool isStamped_ = true;

    Owned<AVCodecContext> codec_;
    Owned<AVFrame> decoded_{av_frame_alloc()};
    Owned<SwsContext> converter_{sws_alloc_context()};
    size_t nextPacket_ = 0;
    std::int64_t lastStamp_ = 0;
};

}  // namespace

bool startsLikeClip(std::string_view start) {
    std::vector<uchar> padded(start.begin(), start.end());
    padded.resize(start.size() + AVPROBE_PADDING_SIZE);
    const AVProbeData data{.filename = "", .buf = padded.data(), .buf_size = static_cast<int>(start.size())};
    int score = AVPROBE_SCORE_RETRY;
    const AVInputFormat* format = av_probe_input_format2(&data, /*is_opened=*/1, &score);
    return format != nullptr && av_match_list(format->name, containers, ',') > 0;
}

std::unique_ptr<Cine> openClip(const std::filesystem::path& file) {
    return std::make_unique<VideoClip>(file);
}

}  // namespace cathlens
