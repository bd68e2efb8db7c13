#include "dicom/DicomReader.h"

#include <dcmtk/dcmdata/dcfilefo.h>
#include <dcmtk/dcmdata/dcmetinf.h>
#include <dcmtk/dcmdata/dcuid.h>

#include <algorithm>
#include <format>
#include <fstream>
#include <span>

#include "dicom/Attributes.h"
#include "dicom/Header.h"
#include "dicom/Shutter.h"
#include "dicom/Tones.h"
#include "errors/InputError.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// Six panes, the analysis and a thumbnail.
constexpr size_t mostOpenFiles = 8;

std::string stampOf(const fs::path& path) {
    try {
        return std::format("{} {}", fs::file_size(path), fs::last_write_time(path).time_since_epoch().count());
    } catch (const fs::filesystem_error& error) {
        throw InputError(
            std::format("the file can no longer be read ({}); was the disc ejected?", error.code().message()));
    }
}

/// The marker after the preamble or, in a bare data set, a first tag of group 2 or 8.
void requireDicomContent(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw InputError("cannot be read; check its permissions");
    }
    std::string start(132, '\0');
    file.read(start.data(), std::ssize(start));
    const bool isBare = (start[0] == 2 || start[0] == 8) && start[1] == 0;
    if (!start.ends_with("DICM") && !isBare) {
        throw InputError("not a DICOM file");
    }
}

/// Null for a DICOMDIR.
std::unique_ptr<DcmFileFormat> load(const fs::path& path) {
    requireDicomContent(path);
    auto file = std::make_unique<DcmFileFormat>();
    const OFCondition result = file->loadFile(path.c_str());
    if (textOf(*file->getMetaInfo(), DCM_MediaStorageSOPClassUID) == UID_MediaStorageDirectoryStorage) {
        return nullptr;
    }
    if (result.bad()) {
        throw InputError(std::format("the file is damaged or cut short ({})", result.text()));
    }
    return file;
}

/// Clips a twentieth of a percent at each end: the darkest pixels are the arteries, and they are few.
GreyWindow windowAround(std::vector<ushort>& values) {
    const auto rank = [&](size_t position) {
        std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(position));
        return static_cast<double>(values[position]);
    };
    const size_t clipped = values.size() / 2000;
    const double black = rank(clipped);
    return {black, std::max(black + 1, rank(values.size() - 1 - clipped))};
}

}  // namespace

class DicomReader::Cine {
public:
    Cine(fs::path path, std::string stamp, std::unique_ptr<DcmFileFormat> file)
        : path_(std::move(path)),
          stamp_(std::move(stamp)),
          file_(std::move(file)),
          stored_(*file_->getDataset()),
          tones_(readTones(*file_->getDataset(), stored_)),
          hidden_(readShutters(*file_->getDataset(), stored_.size())) {}

    [[nodiscard]] bool is(const fs::path& path, const std::string& stamp) const {
        return path == path_ && stamp == stamp_;
    }

    cv::Mat frame(int index) {
        cv::Mat frame = brightness(index).setTo(0, hidden_);
        frame.convertTo(frame, stored_.highestValue() > 255 ? CV_16U : CV_8U);
        return frame;
    }

    Study describe() {
        Study study = readStudyHeader(*file_->getDataset());
        Run& run = study.runs.emplace_back(readRunHeader(*file_->getDataset(), stored_.count()));
        run.fileStamp = stamp_;
        run.rows = stored_.size().height;
        run.columns = stored_.size().width;
        run.brightestValue = stored_.highestValue();
        auto sample = sampleOfValues();
        // Anonymisers can leave a UID empty or give all runs the same one; the pixels tell such runs apart.
        std::uint64_t digest = 0;
        for (const ushort value : sample) {
            digest = digest * 1'099'511'628'211 + value;
        }
        run.id += std::format("/{:x}", digest);
        run.window = tones_.window ? *tones_.window : windowAround(sample);

        return study;
    }

private:
    cv::Mat1w brightness(int index) {
        cv::Mat1w values = stored_.frame(index);
        for (ushort& value : std::span(values[0], values.total())) {
            value = tones_.brightness[value];
        }
        return values;
    }

    /// From frames all through the run. Decoding them also proves that the run can be played.
    std::vector<ushort> sampleOfValues() {
        const int frames = std::min(8, stored_.count());
        const size_t stride = 1 + 2 * (hidden_.total() >> 17U);
        std::vector<ushort> sample;
        for (int taken = 0; taken < frames; ++taken) {
            const cv::Mat1w values = brightness(taken * (stored_.count() - 1) / std::max(1, frames - 1));
            for (size_t pixel = 0; pixel < values.total(); pixel += stride) {
                if (hidden_.data[pixel] == 0) {
                    sample.push_back(values[0][pixel]);
                }
            }
        }
        if (sample.empty()) {
            throw InputError("its shutters hide the whole image");
        }
        return sample;
    }

    fs::path path_;
    std::string stamp_;
    std::unique_ptr<DcmFileFormat> file_;
    StoredFrames stored_;
    Tones tones_;
    cv::Mat1b hidden_;
};

DicomReader::DicomReader() = default;
DicomReader::~DicomReader() = default;

Study DicomReader::describe(const fs::path& path) {
    Cine* cine = open(path, stampOf(path));
    return cine ? cine->describe() : Study{};
}

cv::Mat DicomReader::frame(const fs::path& path, const std::string& stamp, int index) {
    Cine* cine = stampOf(path) == stamp ? open(path, stamp) : nullptr;
    if (!cine) {
        throw InputError("the file has changed since it was opened; open the study again");
    }
    return cine->frame(index);
}

DicomReader::Cine* DicomReader::open(const fs::path& path, const std::string& stamp) {
    const auto held = std::ranges::find_if(newestFirst_, [&](const auto& cine) { return cine->is(path, stamp); });
    if (held != newestFirst_.end()) {
        newestFirst_.splice(newestFirst_.begin(), newestFirst_, held);
    } else if (auto file = load(path)) {
        newestFirst_.push_front(std::make_unique<Cine>(path, stamp, std::move(file)));
        newestFirst_.resize(std::min(newestFirst_.size(), mostOpenFiles));
    } else {
        return nullptr;
    }
    return newestFirst_.front().get();
}

}  // namespace cathlens
