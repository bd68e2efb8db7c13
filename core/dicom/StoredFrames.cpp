#include "dicom/StoredFrames.h"

#include <dcmtk/dcmdata/dccodec.h>
#include <dcmtk/dcmdata/dcelem.h>
#include <dcmtk/dcmdata/dcrledrg.h>
#include <dcmtk/dcmjpeg/djdecode.h>
#include <dcmtk/dcmjpls/djdecode.h>

#include <format>
#include <mutex>
#include <opencv2/core.hpp>
#include <span>

#include "dicom/Attributes.h"
#include "errors/InputError.h"
#include "imaging/Limits.h"

namespace cathlens {
namespace {

void requireCodecFor(DcmDataset& dataset) {
    static std::once_flag registered;
    std::call_once(registered, [] {
        DJDecoderRegistration::registerCodecs();
        DJLSDecoderRegistration::registerCodecs();
        DcmRLEDecoderRegistration::registerCodecs();
    });
    const DcmXfer syntax(dataset.getOriginalXfer());
    if (syntax.usesEncapsulatedFormat() && !DcmCodecList::canChangeCoding(syntax.getXfer(), EXS_LittleEndianExplicit)) {
        throw InputError(std::format("its compression, {}, is not supported", syntax.getXferName()));
    }
}

}  // namespace

StoredFrames::StoredFrames(DcmDataset& dataset)
    : dataset_(dataset),
      size_(integerOf(dataset, DCM_Columns).value_or(0), integerOf(dataset, DCM_Rows).value_or(0)),
      count_(integerOf(dataset, DCM_NumberOfFrames).value_or(1)),
      samplesPerPixel_(integerOf(dataset, DCM_SamplesPerPixel).value_or(1)),
      bitsStored_(integerOf(dataset, DCM_BitsStored).value_or(0)),
      unusedLowBits_(std::clamp(integerOf(dataset, DCM_HighBit).value_or(0) + 1 - bitsStored_, 0, 15)),
      isSigned_(integerOf(dataset, DCM_PixelRepresentation) == 1) {
    if (dataset.findAndGetElement(DCM_PixelData, pixelData_).bad()) {
        throw InputError("a DICOM file that holds no image");
    }
    if (size_.empty() || std::max(size_.width, size_.height) > largestFrameSide) {
        throw InputError(std::format("its frames are {} × {} pixels; the limit is {} a side", size_.width, size_.height,
                                     largestFrameSide));
    }
    if (count_ < 1 || count_ > mostFramesInRun) {
        throw InputError(std::format("it has {} frames; a run has from 1 to {}", count_, mostFramesInRun));
    }
    const auto colourModel = textOf(dataset, DCM_PhotometricInterpretation);
    if (bitsStored_ < 1 || bitsStored_ > 16 || integerOf(dataset, DCM_BitsAllocated) > 16 ||
        (samplesPerPixel_ != 1 && samplesPerPixel_ != 3) || colourModel == "PALETTE COLOR") {
        throw InputError(std::format("its pixels ({}, {} bits) are not supported", colourModel, bitsStored_));
    }
    requireCodecFor(dataset);
    firstFragments_.resize(static_cast<size_t>(count_) + 1);
}

cv::Mat1w StoredFrames::frame(int index) {
    if (index < 0 || index >= count_) {
        throw InputError(std::format("it has no frame {}", index + 1));
    }
    OFString colourModel;
    const cv::Mat samples = decode(index, colourModel);
    cv::Mat1w values = greyOf(samples, colourModel);
    const auto mask = static_cast<unsigned>(highestValue());
    const auto signBit = static_cast<unsigned>(shift());
    for (ushort& value : std::span(values[0], values.total())) {
        value = static_cast<ushort>(((unsigned{value} >> static_cast<unsigned>(unusedLowBits_)) & mask) ^ signBit);
    }
    return values;
}

cv::Mat StoredFrames::decode(int index, OFString& colourModel) {
    const bool isNative = !DcmXfer(dataset_.getOriginalXfer()).usesEncapsulatedFormat();
    const size_t sampleCount = static_cast<size_t>(size_.area()) * static_cast<size_t>(samplesPerPixel_);
    Uint32 bytes = 0;
    OFCondition result = pixelData_->getUncompressedFrameSize(&dataset_, bytes, isNative);
    if (result.bad() || (bytes != sampleCount && bytes != 2 * sampleCount)) {
        throw InputError("its header does not describe its pixels");
    }
    // One sample to spare, because DCMTK wants a buffer of even length.
    cv::Mat buffer = cv::Mat::zeros(1, static_cast<int>(sampleCount) + 1, bytes == sampleCount ? CV_8U : CV_16U);
    const auto decodeInto = [&](size_t frame) {
        Uint32 fragment = firstFragments_[frame];
        result = pixelData_->getUncompressedFrame(&dataset_, static_cast<Uint32>(frame), fragment, buffer.data,
                                                  bytes + bytes % 2, colourModel, &openFile_);
        firstFragments_[frame + 1] = result.good() ? fragment : 0;
        return result.good();
    };
    const auto wanted = static_cast<size_t>(index);
    if (!decodeInto(wanted) && !isNative && firstFragments_[wanted] == 0) {
        size_t frame = wanted;
        while (frame > 0 && firstFragments_[frame] == 0) {
            --frame;
        }
        while (decodeInto(frame) && frame < wanted) {
            ++frame;
        }
    }
    if (result.bad()) {
        throw InputError(std::format("frame {} is damaged or missing ({})", index + 1, result.text()));
    }
    return buffer.colRange(0, static_cast<int>(sampleCount));
}

cv::Mat StoredFrames::greyOf(const cv::Mat& samples, const OFString& colourModel) const {
    if (samplesPerPixel_ == 1) {
        return samples.reshape(1, size_.height);
    }
    const bool inPlanes = integerOf(dataset_, DCM_PlanarConfiguration) == 1;
    const cv::Mat pixels = inPlanes ? cv::Mat(samples.reshape(1, 3).t()) : samples;
    cv::Mat grey;
    cv::transform(pixels.reshape(3, size_.height), grey,
                  colourModel == "RGB" ? cv::Matx13d(0.299, 0.587, 0.114) : cv::Matx13d(1, 0, 0));
    return grey;
}

}  // namespace cathlens
