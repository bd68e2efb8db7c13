#include "support/DicomFile.h"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcfilefo.h>
#include <dcmtk/dcmdata/dcpath.h>
#include <dcmtk/dcmdata/dcrleerg.h>
#include <dcmtk/dcmdata/dcuid.h>
#include <dcmtk/dcmjpeg/djencode.h>
#include <dcmtk/dcmjpls/djencode.h>

#include <array>
#include <opencv2/core.hpp>

namespace cathlens::test {
namespace {

void require(const OFCondition& result) {
    if (result.bad()) {
        throw std::runtime_error(result.text());
    }
}

E_TransferSyntax prepareCodecs(DicomFile::Encoding encoding) {
    const bool inFragments = encoding == DicomFile::Encoding::jpegFragments;
    DJEncoderRegistration::cleanup();
    DJEncoderRegistration::registerCodecs(ECC_lossyYCbCr, EUC_never, OFFalse, 0, 0,
                                          /*kilobytes a fragment*/ inFragments ? 1 : 0,
                                          /*offset table*/ !inFragments);
    DJLSEncoderRegistration::registerCodecs();
    DcmRLEEncoderRegistration::registerCodecs();
    constexpr std::array syntaxes{EXS_LittleEndianExplicit, EXS_BigEndianExplicit, EXS_RLELossless,
                                  EXS_JPEGProcess14SV1,     EXS_JPEGProcess14SV1,  EXS_JPEGLSLossless};
    return syntaxes.at(static_cast<size_t>(encoding));
}

void addCurve(DcmDataset& dataset, const DicomFile::Curve& curve) {
    const auto& [samples, step, group] = curve;
    if (samples.empty()) {
        return;
    }
    require(dataset.putAndInsertUint16({group, 0x0005, EVR_US}, 2));
    require(dataset.putAndInsertUint16({group, 0x0010, EVR_US}, static_cast<Uint16>(samples.size())));
    require(dataset.putAndInsertString({group, 0x0020, EVR_CS}, "ECG"));
    require(dataset.putAndInsertString({group, 0x0110, EVR_US}, R"(0\1)"));
    require(dataset.putAndInsertUint16({group, 0x0114, EVR_US}, static_cast<Uint16>(step)));
    require(dataset.putAndInsertUint16Array({group, 0x3000, EVR_OW}, samples.data(), samples.size()));
}

}  // namespace

std::filesystem::path DicomFile::writeTo(const std::filesystem::path& file) const {
    cv::Mat pixels;
    cv::vconcat(frames, pixels);
    const bool deep = pixels.depth() == CV_16U;
    std::array<char, 100> uid{};
    auto all = attributes;
    all.insert({{"SOPClassUID", UID_XRayAngiographicImageStorage},
                {"SOPInstanceUID", dcmGenerateUniqueIdentifier(uid.data())},
                {"StudyInstanceUID", "1.2.3"},
                {"PatientName", "Test^Case"},
                {"Modality", "XA"},
                {"NumberOfFrames", std::to_string(frames.size())},
                {"Rows", std::to_string(frames.front().rows)},
                {"Columns", std::to_string(frames.front().cols)},
                {"SamplesPerPixel", "1"},
                {"PhotometricInterpretation", "MONOCHROME2"},
                {"PixelRepresentation", "0"},
                {"BitsAllocated", deep ? "16" : "8"},
                {"BitsStored", deep ? "12" : "8"},
                {"HighBit", deep ? "11" : "7"}});

    DcmFileFormat format;
    DcmDataset& dataset = *format.getDataset();
    for (const auto& [path, value] : all) {
        std::string assignment = path;
        assignment.append("=").append(value);
        require(DcmPathProcessor().applyPathWithValue(&dataset, assignment.c_str()));
    }
    addCurve(dataset, curve);
    require(deep ? dataset.putAndInsertUint16Array(DCM_PixelData, pixels.ptr<Uint16>(), pixels.total())
                 : dataset.putAndInsertUint8Array(DCM_PixelData, pixels.data, pixels.total()));
    const E_TransferSyntax syntax = prepareCodecs(encoding);
    require(dataset.chooseRepresentation(syntax, nullptr));
    std::filesystem::create_directories(file.parent_path());
    require(format.saveFile(file.c_str(), syntax));
    return file;
}

std::vector<std::uint16_t> heartbeatSamples(int count, const std::vector<int>& peaks) {
    cv::RNG random(5);
    std::vector<std::uint16_t> samples;
    for (int sample = 0; sample < count; ++sample) {
        double value = 1000 + random.gaussian(5);
        for (const int peak : peaks) {
            value += 900 * std::exp(-std::pow((sample - peak) / 3.0, 2)) +
                     350 * std::exp(-std::pow((sample - peak - 70) / 20.0, 2));
        }
        samples.push_back(cv::saturate_cast<std::uint16_t>(value));
    }
    return samples;
}

std::vector<cv::Mat> noiseFrames(int count, int side, int highestValue) {
    cv::RNG random(5);
    std::vector<cv::Mat> frames;
    for (int frame = 0; frame < count; ++frame) {
        random.fill(frames.emplace_back(side, side, highestValue > 255 ? CV_16U : CV_8U), cv::RNG::UNIFORM, 0,
                    highestValue + 1);
    }
    return frames;
}

}  // namespace cathlens::test
