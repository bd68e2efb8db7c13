#pragma once

#include <dcmtk/dcmdata/dcdatset.h>
#include <dcmtk/dcmdata/dcfcache.h>

#include <opencv2/core/mat.hpp>
#include <string>

namespace cathlens {

/// Decodes a data set's frames to one channel, with unused bits masked and signed values shifted to start at 0.
/// Every method throws InputError.
class StoredFrames {
public:
    explicit StoredFrames(DcmDataset& dataset);

    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] cv::Size size() const { return size_; }
    [[nodiscard]] int highestValue() const { return (1 << bitsStored_) - 1; }
    /// What was added to the file's values.
    [[nodiscard]] int shift() const { return isSigned_ ? 1 << (bitsStored_ - 1) : 0; }

    cv::Mat1w frame(int index);

private:
    cv::Mat decode(int index, OFString& colourModel);
    [[nodiscard]] cv::Mat greyOf(const cv::Mat& samples, const OFString& colourModel) const;

    DcmDataset& dataset_;
    DcmElement* pixelData_ = nullptr;
    DcmFileCache openFile_;
    cv::Size size_;
    int count_;
    int samplesPerPixel_;
    int bitsStored_;
    int unusedLowBits_;
    bool isSigned_;
    /// The first fragment of each frame, 0 until known. Without an offset table, only the frame before tells it.
    std::vector<Uint32> firstFragments_;
};

}  // namespace cathlens
