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

    std::filesystem::path writeTo(const std::filesystem::path& file) const;  // NOLINT(modernize-use-nodiscard)
};

/// Seeded, so that every frame differs from every other.
std::vector<cv::Mat> noiseFrames(int count, int side = 32, int highestValue = 255);

}  // namespace cathlens::test
