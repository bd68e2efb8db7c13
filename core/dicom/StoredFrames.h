#pragma once

#include "codecs/Codecs.h"
#include "dicom/FrameIndex.h"
#include "dicom/ParsedFile.h"

namespace cathlens {

/// A file's frames, in any order. It keeps no file open, so that a disc can be ejected. Every method throws InputError.
class StoredFrames {
public:
    StoredFrames(DcmDataset& dataset, PixelData pixels);

    /// Those that are whole.
    [[nodiscard]] int count() const { return static_cast<int>(index_.frames.size()); }
    [[nodiscard]] int declaredCount() const { return declaredCount_; }
    [[nodiscard]] const std::string& damage() const { return index_.damage; }
    [[nodiscard]] cv::Size size() const { return shape_.size; }
    [[nodiscard]] int highestValue() const { return (1 << bitsStored_) - 1; }
    /// What `valueOf` adds to the file's values, so that signed ones start at 0.
    [[nodiscard]] int shift() const { return isSigned_ ? 1 << (bitsStored_ - 1) : 0; }
    /// Without the sample's unused bits.
    [[nodiscard]] unsigned valueOf(unsigned sample) const;

    /// One channel of 8 or 16 bits.
    [[nodiscard]] cv::Mat samples(int index) const;

private:
    using Codec = Samples (*)(Compressed, const FrameShape&);

    [[nodiscard]] cv::Mat1b read(const std::vector<ByteRange>& ranges) const;
    [[nodiscard]] Samples readPlain(ByteRange range) const;

    PixelData pixels_;
    FrameShape shape_;
    int declaredCount_;
    int bitsStored_;
    int unusedLowBits_;
    bool isSigned_;
    /// Lossy compression overshoots the brightest value.
    bool mayOvershoot_;
    bool inPlanes_;
    /// Two pixels share their colour: Y Y Cb Cr.
    bool inPairs_;
    bool isSwapped_;
    /// Null for plain pixels.
    Codec codec_ = nullptr;
    FrameIndex index_;
};

}  // namespace cathlens
