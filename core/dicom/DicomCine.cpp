#include "dicom/DicomCine.h"

#include <algorithm>
#include <ranges>

#include "dicom/Header.h"
#include "dicom/Shutter.h"
#include "dicom/Tones.h"

namespace cathlens {
namespace {

template <typename Sample, typename Brightness>
cv::Mat lookedUp(const cv::Mat& samples, const std::vector<ushort>& table) {
    cv::Mat_<Brightness> frame(samples.size());
    std::ranges::transform(
        std::span(samples.ptr<Sample>(), samples.total()), frame[0],
        [entries = table.data()](Sample sample) { return static_cast<Brightness>(entries[sample]); });
    return frame;
}

class DicomCine final : public Cine {
public:
    DicomCine(DcmDataset& dataset, const PixelData& pixels) : stored_(dataset, pixels), brightnessOfSample_(65536) {
        const Tones tones = readTones(dataset, stored_);
        for (unsigned sample = 0; sample < brightnessOfSample_.size(); ++sample) {
            brightnessOfSample_[sample] = tones.brightness[stored_.valueOf(sample)];
        }
        keepsBytes_ = stored_.highestValue() == 255 &&
                      std::ranges::equal(std::span(brightnessOfSample_).first(256), std::views::iota(0, 256));
        header_ = {readHeader(dataset, stored_), tones.window, readShutters(dataset, stored_.size())};
    }

    [[nodiscard]] const Header& header() const override { return header_; }

    cv::Mat frame(int index) override {
        cv::Mat samples = stored_.samples(index);
        if (keepsBytes_ && samples.depth() == CV_8U) {
            return samples;
        }
        if (stored_.highestValue() > 255) {
            return (samples.depth() == CV_8U ? lookedUp<uchar, ushort> : lookedUp<ushort, ushort>)(samples,
                                                                                                   brightnessOfSample_);
        }
        return (samples.depth() == CV_8U ? lookedUp<uchar, uchar> : lookedUp<ushort, uchar>)(samples,
                                                                                             brightnessOfSample_);
    }

private:
    StoredFrames stored_;
    std::vector<ushort> brightnessOfSample_;
    /// Whether an 8-bit sample is its own brightness, as in most files.
    bool keepsBytes_ = false;
    Header header_;
};

}  // namespace

bool startsLikeDicom(std::string_view start) {
    return start.size() >= 132 &&
           (start.substr(128, 4) == "DICM" || ((start[0] == 2 || start[0] == 8) && start[1] == 0));
}

std::unique_ptr<Cine> openDicom(const std::filesystem::path& file) {
    const ParsedFile parsed = parseDicom(file);
    return parsed.pixels ? std::make_unique<DicomCine>(*parsed.header->getDataset(), *parsed.pixels) : nullptr;
}

}  // namespace cathlens
