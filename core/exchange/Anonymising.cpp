#include "exchange/Anonymising.h"

#include <format>
#include <opencv2/core.hpp>

#include "decoding/FileListing.h"
#include "errors/InputError.h"
#include "files/Files.h"
#include "imaging/Pairing.h"
#include "imaging/Timeline.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// On a made-up clock, on which each run begins at the first whole minute that is free, and a biplane pair together.
double startOf(const Study& study, size_t index) {
    constexpr double minuteMs = 60'000;
    double start = 0;
    for (size_t run = 0; run < index; ++run) {
        if (!areBiplanePair(study.runs[run], study.runs[run + 1])) {
            start += minuteMs * (std::ceil(Timeline(study.runs[run]).duration().count() / minuteMs + 0.1));
        }
    }
    return start;
}

void addCopies(DeidentifyErrand& errand, const RunToShare& shared, const fs::path& folder) {
    const Study& study = *shared.study;
    const Run& run = study.runs.at(shared.run);
    if (const auto objection = objectionToSharing(run)) {
        throw InputError(run.file, *objection);
    }
    // Without a name or an ID, nothing shows that two studies are of one patient.
    const auto& [uid, id, name] = study.identity;
    const std::string patient =
        std::format("{}\n{}\n{}\n{}\n{}", id, name, study.birthDate, study.sex, (id + name).empty() ? uid : "");
    const std::string stem = folder / shared.name;
    std::vector<double> clock = run.frameTimesMs;
    clock.resize(static_cast<size_t>(run.frameCount));
    std::ranges::for_each(clock, [start = startOf(study, shared.run)](double& time) { time += start; });
    if (run.frameFiles.empty()) {
        errand.copies.push_back({run.file, stem + ".dcm", patient, clock});
    }
    for (size_t frame = 0; frame < run.frameFiles.size(); ++frame) {
        errand.copies.push_back(
            {run.frameFiles[frame].file, std::format("{}-{:05}.dcm", stem, frame + 1), patient, {clock[frame]}});
    }
}

}  // namespace

std::optional<std::string> objectionToSharing(const Run& run) {
    if (run.format != FileFormat::dicom) {
        return translated("it is not a DICOM file");
    }
    if (run.hasBurnedInDetails) {
        return translated("its file says that patient details are burned into the pixels");
    }
    return run.damage.empty() ? std::nullopt : std::optional(run.damage);
}

bool isStillBesideLoops(const Run& run, const Study& study) {
    return run.frameCount == 1 &&
           std::ranges::any_of(study.runs, [](const Run& other) { return other.frameCount > 1; });
}

cv::Mat1b sheetOf(const Run& run, FrameSource& frames, const Progress& progress) {
    Run bare = run;
    bare.shuttered = false;
    std::vector<cv::Mat> views{frames.frame(bare, run.frameCount / 2)};
    cv::Mat darkest = views.front().clone();
    cv::Mat brightest = views.front().clone();
    for (int index = 0; index < run.frameCount; ++index) {
        progress.report({translated("Looking through the frames"), index, run.frameCount});
        const cv::Mat frame = frames.frame(bare, index);
        cv::min(darkest, frame, darkest);
        cv::max(brightest, frame, brightest);
    }
    if (run.frameCount > 1) {
        views.insert(views.end(), {darkest, brightest});
    }
    // The whole range, since text can lie outside the run's window.
    cv::Mat all;
    cv::hconcat(views, all);
    cv::Mat1b sheet;
    cv::normalize(all, sheet, 0, 255, cv::NORM_MINMAX, CV_8U);
    return sheet;
}

void requireEmptyFolder(const fs::path& folder) {
    if (fs::exists(folder) && (!fs::is_directory(folder) || !fs::is_empty(folder))) {
        throw InputError(folder, translated("is not an empty folder; choose a new one"));
    }
}

size_t anonymise(const Courier& courier, std::span<const RunToShare> runs, const fs::path& folder,
                 const Progress& progress) {
    DeidentifyErrand errand;
    for (const RunToShare& shared : runs) {
        addCopies(errand, shared, folder);
    }
    for (const DeidentifyErrand::Copy& copy : errand.copies) {
        if (fs::exists(copy.target)) {
            throw InputError(copy.target, translated("already exists; choose another folder"));
        }
    }
    try {
        courier.run(errand, progress);
    } catch (const std::exception&) {
        std::error_code ignored;
        std::ranges::for_each(errand.copies, [&](const auto& copy) { fs::remove(copy.target, ignored); });
        throw;
    }
    for (const DeidentifyErrand::Copy& copy : errand.copies) {
        if (const fs::path mark = fs::path(copy.source).replace_filename(partialTransferMark); fs::exists(mark)) {
            writeFile(fs::path(copy.target).replace_filename(partialTransferMark),
                      "This is a copy of a partial study.\n");
        }
    }
    return errand.copies.size();
}

}  // namespace cathlens
