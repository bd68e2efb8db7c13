#include "dicom/StoredFrames.h"

#include <dcmtk/dcmdata/dcswap.h>

#include <fstream>
#include <opencv2/core.hpp>

#include "dicom/Attributes.h"
#include "imaging/Limits.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

/// Twice the largest frame, uncompressed.
constexpr std::uint64_t mostFrameBytes = 12ULL * largestFrameSide * largestFrameSide;

auto codecFor(const DcmXfer& syntax) {
    switch (syntax.getXfer()) {
        case EXS_RLELossless:
            return decodeRle;
        case EXS_JPEGProcess1:
        case EXS_JPEGProcess2_4:
        case EXS_JPEGProcess6_8:
        case EXS_JPEGProcess10_12:
        case EXS_JPEGProcess14:
        case EXS_JPEGProcess14SV1:
            return decodeJpeg;
        case EXS_JPEGLSLossless:
        case EXS_JPEGLSLossy:
            return decodeJpegLs;
        case EXS_JPEG2000LosslessOnly:
        case EXS_JPEG2000:
            return decodeJpeg2000;
        default:
            throw InputError(translated("its compression, {}, is not supported", syntax.getXferName()));
    }
}

FrameShape readShape(DcmDataset& dataset) {
    const auto colourModel = textOf(dataset, DCM_PhotometricInterpretation);
    return {.size = {integerOf(dataset, DCM_Columns).value_or(0), integerOf(dataset, DCM_Rows).value_or(0)},
            .channels = integerOf(dataset, DCM_SamplesPerPixel).value_or(1),
            .bytesPerSample = integerOf(dataset, DCM_BitsAllocated) > 8 ? 2 : 1,
            // JPEG 2000 undoes its own colour transforms.
            .isRgb = colourModel == "RGB" || colourModel == "YBR_RCT" || colourModel == "YBR_ICT"};
}

cv::Mat greyOf(const Samples& samples) {
    if (samples.pixels.channels() == 1) {
        return samples.pixels;
    }
    cv::Mat grey;
    cv::transform(samples.pixels, grey, samples.isRgb ? cv::Matx13d(0.299, 0.587, 0.114) : cv::Matx13d(1, 0, 0));
    return grey;
}

}  // namespace

StoredFrames::StoredFrames(DcmDataset& dataset, PixelData pixels)
    : pixels_(std::move(pixels)),
      shape_(readShape(dataset)),
      declaredCount_(integerOf(dataset, DCM_NumberOfFrames).value_or(1)),
      bitsStored_(integerOf(dataset, DCM_BitsStored).value_or(0)),
      unusedLowBits_(std::clamp(
          std::clamp(integerOf(dataset, DCM_HighBit).value_or(0), 0, 15) + 1 - std::clamp(bitsStored_, 0, 16), 0, 15)),
      isSigned_(integerOf(dataset, DCM_PixelRepresentation) == 1),
      mayOvershoot_(DcmXfer(dataset.getOriginalXfer()).isPixelDataLossyCompressed() && !isSigned_),
      inPlanes_(integerOf(dataset, DCM_PlanarConfiguration) == 1),
      inPairs_(shape_.channels == 3 && textOf(dataset, DCM_PhotometricInterpretation) == "YBR_FULL_422"),
      isSwapped_(DcmXfer(dataset.getOriginalXfer()).getPixelDataByteOrder() != gLocalByteOrder &&
                 (pixels_.isWords || shape_.bytesPerSample == 2)) {
    requireWithinLimits(shape_.size.width, shape_.size.height, declaredCount_);
    const int bitsAllocated = integerOf(dataset, DCM_BitsAllocated).value_or(0);
    if (bitsStored_ < 1 || bitsStored_ > 16 || bitsAllocated > 16 || (pixels_.length && bitsAllocated % 8 != 0) ||
        (shape_.channels != 1 && shape_.channels != 3)) {
        throw InputError(translated("its pixels ({} samples of {} bits, in {}) are not supported", shape_.channels,
                                    bitsStored_, bitsAllocated));
    }
    const std::uint64_t fileSize = std::max<std::uint64_t>(std::filesystem::file_size(pixels_.file), pixels_.start);
    if (pixels_.length) {
        const int frameBytes = shape_.size.area() * (inPairs_ ? 2 : shape_.channels) * shape_.bytesPerSample;
        index_ = indexPlainFrames({pixels_.start, *pixels_.length}, fileSize, static_cast<std::uint64_t>(frameBytes),
                                  declaredCount_);
    } else {
        codec_ = codecFor(dataset.getOriginalXfer());
        std::ifstream file(pixels_.file, std::ios::binary);
        index_ = indexFragments(file, {pixels_.start, fileSize - pixels_.start}, declaredCount_, codec_ == decodeRle);
    }
}

unsigned StoredFrames::valueOf(unsigned sample) const {
    const unsigned value = sample >> static_cast<unsigned>(unusedLowBits_);
    const auto highest = static_cast<unsigned>(highestValue());
    return mayOvershoot_ ? std::min(value, highest) : (value & highest) ^ static_cast<unsigned>(shift());
}

cv::Mat StoredFrames::samples(int index) const {
    const std::vector<ByteRange>& ranges = index_.frames.at(static_cast<size_t>(index));
    if (!codec_) {
        return greyOf(readPlain(ranges.front()));
    }
    const cv::Mat1b bytes = read(ranges);
    try {
        return greyOf(codec_({bytes.data, bytes.total()}, shape_));
    } catch (const InputError& error) {
        throw InputError(translated("frame {} is damaged ({})", index + 1, error.what()));
    }
}

cv::Mat1b StoredFrames::read(const std::vector<ByteRange>& ranges) const {
    std::uint64_t length = 0;
    for (const ByteRange& range : ranges) {
        length += range.length;
    }
    if (length == 0 || length > mostFrameBytes) {
        throw InputError(translated("a frame of {} bytes is damaged", length));
    }
    cv::Mat1b bytes(1, static_cast<int>(length));
    std::ifstream file(pixels_.file, std::ios::binary);
    char* next = bytes.ptr<char>();
    for (const ByteRange& range : ranges) {
        file.seekg(static_cast<std::streamoff>(range.start)).read(next, static_cast<std::streamsize>(range.length));
        next += range.length;
    }
    if (!file) {
        throw InputError(translated("the file can no longer be read; is the disc scratched or ejected?"));
    }
    return bytes;
}

Samples StoredFrames::readPlain(ByteRange range) const {
    // Swapping needs whole words, and an 8-bit frame can start or end inside one.
    const std::uint64_t before = isSwapped_ ? (range.start - pixels_.start) % 2 : 0;
    const std::uint64_t after = isSwapped_ ? (before + range.length) % 2 : 0;
    const cv::Mat1b bytes = read({{range.start - before, before + range.length + after}});
    if (isSwapped_) {
        swapBytes(bytes.data, static_cast<Uint32>(bytes.total()), 2);
    }
    const cv::Mat all(1, static_cast<int>(range.length) / shape_.bytesPerSample,
                      shape_.bytesPerSample == 2 ? CV_16U : CV_8U, bytes.data + before);
    if (inPairs_) {
        if (shape_.size.width % 2 != 0) {
            throw InputError(translated("its header does not describe its pixels"));
        }
        return {all.reshape(1, all.cols / 4).colRange(0, 2).clone().reshape(1, shape_.size.height)};
    }
    return {(inPlanes_ ? interleaved(all, shape_) : all.reshape(shape_.channels, shape_.size.height)).clone(),
            shape_.isRgb};
}

}  // namespace cathlens
