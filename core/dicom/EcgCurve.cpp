#include "dicom/EcgCurve.h"

#include <dcmtk/dcmdata/dcelem.h>

#include <array>
#include <cmath>
#include <opencv2/core.hpp>
#include <set>

#include "dicom/Attributes.h"

namespace cathlens {
namespace {

constexpr int mostSamples = 1'000'000;

struct Layout {
    /// OpenCV's.
    int depth = CV_16U;
    int samples = 0;
    int columns = 1;
    int column = 0;
};

/// Empty if the element holds fewer than `layout` says.
std::vector<float> readColumn(DcmItem& item, const DcmTagKey& tag, const Layout& layout) {
    DcmElement* element = nullptr;
    if (layout.samples < 2 || layout.samples > mostSamples || layout.columns < 1 || layout.columns > 64 ||
        item.findAndGetElement(tag, element).bad()) {
        return {};
    }
    const auto bytes = static_cast<Uint32>(layout.samples * layout.columns * CV_ELEM_SIZE1(layout.depth));
    if (element->getLength() < bytes) {
        return {};
    }
    cv::Mat table(layout.samples, layout.columns, layout.depth);
    std::vector<float> samples;
    if (element->getPartialValue(table.data, 0, bytes).good()) {
        table.col(layout.column).convertTo(samples, CV_32F);
    }
    return cv::checkRange(samples, /*quiet=*/true, nullptr, -1e12, 1e12) ? samples : std::vector<float>{};
}

/// The step is samples a second in some files, and samples a frame in others. The right reading makes the trace about
/// as long as the run.
double samplesPerSecond(std::optional<double> step, int samples, int frames, double seconds) {
    const double spreadOverRun = samples / seconds;
    if (!step) {
        return spreadOverRun;
    }
    const auto misfit = [&](double rate) { return std::abs(std::log(rate / spreadOverRun)); };
    return std::ranges::min({*step, *step * frames / seconds}, {}, misfit);
}

std::optional<Ecg> readCurve(DcmItem& dataset, Uint16 group, int frames, double seconds) {
    constexpr std::array depths{CV_16U, CV_16S, CV_32F, CV_64F, CV_32S};
    const auto representation = static_cast<size_t>(integerOf(dataset, {group, 0x0103}).value_or(0));
    if (textOf(dataset, {group, 0x0020}) != "ECG" || representation >= depths.size()) {
        return std::nullopt;
    }
    const int samples = integerOf(dataset, {group, 0x0010}).value_or(0);
    // With two dimensions, each sample follows its time, unless the descriptor says that times are evenly spaced.
    const bool hasTimes = integerOf(dataset, {group, 0x0005}) == 2 && integerOf(dataset, {group, 0x0110}) != 0;
    Ecg ecg{
        readColumn(dataset, {group, 0x3000}, {depths.at(representation), samples, hasTimes ? 2 : 1, hasTimes ? 1 : 0})};
    if (ecg.samples.empty()) {
        return std::nullopt;
    }
    const auto step = hasTimes ? std::nullopt : positiveNumberOf(dataset, {group, 0x0114});
    ecg.samplesPerSecond = samplesPerSecond(step, samples, frames, seconds);
    return ecg;
}

/// The first channel, if it is of an ECG: a waveform can also be a pressure.
std::optional<Ecg> readWaveform(DcmItem& waveform) {
    DcmItem* channel = itemOf(waveform, DCM_ChannelDefinitionSequence);
    DcmItem* source = channel ? itemOf(*channel, DCM_ChannelSourceSequence) : nullptr;
    const std::string meaning = source ? textOf(*source, DCM_CodeMeaning) : "";
    const std::string kind = textOf(waveform, DCM_WaveformSampleInterpretation);
    const auto rate = positiveNumberOf(waveform, DCM_SamplingFrequency);
    const bool isLead = meaning.find("Lead") != std::string::npos || meaning.find("ECG") != std::string::npos;
    if (!isLead || !rate || (kind != "SS" && kind != "US")) {
        return std::nullopt;
    }
    const Ecg ecg{
        readColumn(waveform, DCM_WaveformData,
                   {kind == "SS" ? CV_16S : CV_16U, integerOf(waveform, DCM_NumberOfWaveformSamples).value_or(0),
                    integerOf(waveform, DCM_NumberOfWaveformChannels).value_or(0)}),
        *rate};
    return ecg.samples.empty() ? std::nullopt : std::optional(ecg);
}

}  // namespace

std::optional<Ecg> readEcg(DcmItem& dataset, int frames, double seconds) {
    std::optional<Ecg> ecg;
    for (Uint16 group = 0x5000; group <= 0x50FE && !ecg; group += 2) {
        ecg = readCurve(dataset, group, frames, seconds);
    }
    if (DcmItem* waveform = itemOf(dataset, DCM_WaveformSequence); waveform && !ecg) {
        ecg = readWaveform(*waveform);
    }
    return ecg && ecg->samplesPerSecond >= 1 && ecg->samplesPerSecond <= 1e5 ? ecg : std::nullopt;
}

std::vector<int> readRWaveFrames(DcmItem& dataset, int frames) {
    std::set<int> found;
    for (const double number : numbersOf(dataset, DCM_RWavePointer)) {
        if (number >= 1 && number <= frames) {
            found.insert(static_cast<int>(number) - 1);
        }
    }
    return {found.begin(), found.end()};
}

}  // namespace cathlens
