#include "imaging/NpyFile.h"

#include <format>
#include <fstream>
#include <regex>

#include "errors/InputError.h"
#include "files/Files.h"
#include "imaging/Limits.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

using namespace std::string_view_literals;

/// Version 1.0, the one that NumPy writes for any plain array. The header's length follows in two bytes.
constexpr auto signature = "\x93NUMPY\x01\x00"sv;

std::string readHeader(std::istream& stream) {
    std::string start(signature.size(), '\0');
    if (!stream.read(start.data(), std::ssize(start)) || start != signature) {
        throw InputError(stream.bad() || stream.gcount() == 0 ? translated("missing, empty or unreadable")
                                                              : translated("not a NumPy array"));
    }
    const int low = stream.get();
    std::string header(static_cast<size_t>(std::clamp(low + 256 * stream.get(), 0, 1024)), '\0');
    stream.read(header.data(), std::ssize(header));
    return header;
}

}  // namespace

Run describeNpy(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    const std::string header = readHeader(stream);
    static const std::regex video(
        R"('descr': '[|<]u1', 'fortran_order': False, 'shape': \(([1-9]\d{0,5}), ([1-9]\d{0,5}), ([1-9]\d{0,5})\))");
    std::smatch shape;
    if (!std::regex_search(header, shape, video)) {
        throw InputError(translated("not a uint8 array of frames × rows × columns"));
    }
    Run run{.file = file,
            .id = file.stem(),
            .rows = std::stoi(shape[2]),
            .columns = std::stoi(shape[3]),
            .frameCount = std::stoi(shape[1])};
    requireWithinLimits(run.columns, run.rows, run.frameCount);
    const auto size = static_cast<std::int64_t>(std::filesystem::file_size(file));
    const std::int64_t whole = stream ? (size - stream.tellg()) / run.rows / run.columns : 0;
    if (whole < run.frameCount) {
        run.damage = cutShort(whole, run.frameCount);
        run.frameCount = static_cast<int>(whole);
    }
    return run;
}

cv::Mat1b readNpyFrame(const Run& run, int index) {
    std::ifstream stream(run.file, std::ios::binary);
    readHeader(stream);
    cv::Mat1b frame(run.rows, run.columns);
    const auto bytes = static_cast<std::streamsize>(frame.total());
    if (!stream.seekg(index * bytes, std::ios::cur).read(frame.ptr<char>(), bytes)) {
        throw InputError(translated("frame {} cannot be read", index + 1));
    }
    return frame;
}

void writeNpy(const std::filesystem::path& file, const std::vector<cv::Mat1b>& frames) {
    constexpr char headerLength = 118;  // So that the pixels start at a multiple of 64.
    const auto header = std::format("{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, {}, {}), }}",
                                    frames.size(), frames.front().rows, frames.front().cols);
    std::string bytes = std::format("{}{}{}{:<{}}\n", signature, headerLength, '\0', header, headerLength - 1);
    for (const cv::Mat1b& frame : frames) {
        bytes.append(frame.ptr<char>(), frame.total());
    }
    writeFile(file, bytes);
}

}  // namespace cathlens
