#include "formats/FileReader.h"

#include <strings.h>

#include <algorithm>
#include <format>
#include <fstream>

#include "dicom/DicomCine.h"
#include "errors/InputError.h"
#include "files/Files.h"
#include "formats/Sampling.h"
#include "imaging/NpyFile.h"
#include "language/Translation.h"
#include "video/VideoClip.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// Six panes, and two to spare.
constexpr size_t mostOpenFiles = 8;

std::string stampOf(const fs::path& path) {
    try {
        const fs::path file = archiveHolding(path).value_or(path);
        return std::format("{} {}", fs::file_size(file), fs::last_write_time(file).time_since_epoch().count());
    } catch (const fs::filesystem_error& error) {
        throw InputError(
            translated("the file can no longer be read ({}); was the disc ejected?", error.code().message()));
    }
}

std::string startOf(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw InputError(translated("cannot be read; check its permissions"));
    }
    std::string start(4096, '\0');
    start.resize(static_cast<size_t>(file.read(start.data(), std::ssize(start)).gcount()));
    if (start.empty()) {
        throw InputError(translated("the file is empty"));
    }
    return start;
}

/// By its name too, because workbooks, documents and programs are also ZIP archives.
bool isZip(const fs::path& name, std::string_view start) {
    return start.starts_with("PK") && !startsLikeDicom(start) &&
           (!name.has_extension() || strcasecmp(name.extension().c_str(), ".zip") == 0);
}

class NpyCine final : public Cine {
public:
    explicit NpyCine(const fs::path& file) : header_{.window = GreyWindow{}} {
        Run& run = header_.description.study.runs.emplace_back(describeNpy(file));
        run.id.clear();
        run.format = FileFormat::array;
    }

    [[nodiscard]] const Header& header() const override { return header_; }
    cv::Mat frame(int index) override { return readNpyFrame(header_.description.study.runs.front(), index); }

private:
    Header header_;
};

std::unique_ptr<Cine> openCine(const fs::path& file, const fs::path& name) {
    const std::string start = startOf(file);
    if (startsLikeDicom(start)) {
        return openDicom(file);
    }
    if (start.starts_with("\x93NUMPY")) {
        return std::make_unique<NpyCine>(file);
    }
    if (isZip(name, start)) {
        throw InputError(translated("a ZIP archive inside another; unpack the outer one first"));
    }
    if (startsLikeClip(start)) {
        return openClip(file);
    }
    throw InputError(std::string(foreignFile));
}

}  // namespace

Description FileReader::describe(const fs::path& path) {
    const std::string stamp = stampOf(path);
    if (!archiveHolding(path) && isZip(path, startOf(path))) {
        return {.members = zipAt(path, stamp).members()};
    }
    Cine* cine = open(path, stamp);
    if (!cine) {
        return {};
    }
    Description description = describeWithPixels(*cine);
    description.study.runs.front().fileStamp = stamp;
    return description;
}

cv::Mat FileReader::frame(const fs::path& path, const std::string& stamp, int index, bool shuttered) {
    Cine* cine = stampOf(path) == stamp ? open(path, stamp) : nullptr;
    if (!cine) {
        throw InputError(translated("the file has changed since it was opened; open the study again"));
    }
    if (index < 0 || index >= cine->header().description.study.runs.front().frameCount) {
        throw InputError(translated("it has no frame {}", index + 1));
    }
    cv::Mat frame = cine->frame(index);
    if (shuttered && !cine->header().hidden.empty()) {
        frame.setTo(0, cine->header().hidden);
    }
    return frame;
}

Cine* FileReader::open(const fs::path& path, const std::string& stamp) {
    const auto held = std::ranges::find_if(
        newestFirst_, [&](const OpenFile& file) { return file.path == path && file.stamp == stamp; });
    if (held != newestFirst_.end()) {
        newestFirst_.splice(newestFirst_.begin(), newestFirst_, held);
    } else {
        OpenFile file{path, stamp};
        if (const auto archive = archiveHolding(path)) {
            file.unpacked = zipAt(*archive, stamp).unpack(path.lexically_relative(*archive));
        }
        file.cine = openCine(file.unpacked ? file.unpacked->path() : path, path);
        newestFirst_.push_front(std::move(file));
        newestFirst_.resize(std::min(newestFirst_.size(), mostOpenFiles));
    }
    return newestFirst_.front().cine.get();
}

const StudyZip& FileReader::zipAt(const fs::path& path, const std::string& stamp) {
    if (zip_ && zipPathAndStamp_ == std::pair(path, stamp)) {
        return *zip_;
    }
    zipPathAndStamp_ = {path, stamp};
    return zip_.emplace(path);
}

}  // namespace cathlens
