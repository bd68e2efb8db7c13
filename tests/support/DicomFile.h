#pragma once

#include <filesystem>
#include <map>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

namespace cathlens::test {

/// An XA file for a test to write.
struct DicomFile {
    enum class Encoding : std::uint8_t { plain, bigEndian, rle, jpegLossless, jpegFragments, jpegLs };

    /// Of 8 or 16 bits, and all of one size.
    std::vector<cv::Mat> frames;
    /// By DCMTK's paths, such as "VOILUTSequence[0].LUTData". They replace the defaults.
    std::map<std::string, std::string> attributes;
    Encoding encoding = Encoding::plain;

    struct Curve {
        std::vector<std::uint16_t> samples;
        int step = 0;
        std::uint16_t group = 0x5000;
    };
    /// An ECG, if it has samples.
    Curve curve;

    std::filesystem::path writeTo(const std::filesystem::path& file) const;  // NOLINT(modernize-use-nodiscard)
};

/// Samples with a narrow peak at each of those indices, and a slow wave after it.
std::vector<std::uint16_t> heartbeatSamples(int count, const std::vector<int>& peaks);

/// Seeded, so that every frame differs from every other.
std::vector<cv::Mat> noiseFrames(int count, int side = 32, int highestValue = 255);

}  // namespace cathlens::test
