#include <opencv2/imgproc.hpp>

#include "Locations.h"
#include "commands/Opening.h"
#include "errors/InputError.h"
#include "imaging/ExportRules.h"
#include "imaging/Look.h"
#include "imaging/Pictures.h"
#include "video/Mp4File.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

using PictureOf = std::function<cv::Mat(int)>;

void writePictures(const Run& run, const PictureOf& picture, const fs::path& folder) {
    // Overwriting would lose the earlier export, and leave its last frames at the end of a shorter run.
    if (fs::exists(folder / "frame-00001.png")) {
        throw InputError(folder, "already holds exported frames; choose another folder");
    }
    for (int frame = 0; frame < run.frameCount; ++frame) {
        writePng(folder / std::format("frame-{:05}.png", frame + 1), picture(frame));
    }
}

void writeVideo(const Run& run, const PictureOf& picture, const fs::path& file) {
    requireNewFile(file);
    writeMp4(file, Timeline(run), [&](int frame) {
        cv::Mat withSquarePixels;
        cv::resize(picture(frame), withSquarePixels, {std::max(1, cvRound(run.columns * run.pixelWidth)), run.rows});
        return withSquarePixels;
    });
}

}  // namespace

void runCommand(const ExportOptions& options) {
    Decoder decoder(decoderProgram());
    const FoundStudies found = openStudies({options.file}, decoder);
    if (found.studies.size() > 1 || found.studies.front().runs.size() > 1) {
        throw InputError(options.file, "holds several runs; name the file of one");
    }
    const Run& run = found.studies.front().runs.front();
    requireNoDetailsUnlessWanted(run, options.patientDetails);

    const Progress progress = terminalProgress();
    const auto picture = [&](int frame) {
        progress.report({"Exporting", frame, run.frameCount});
        try {
            return pictureOf(decoder.frame(run, frame), run, {.window = run.window});
        } catch (const InputError& error) {
            throw InputError(run.file, error.what());
        }
    };
    const bool isVideo =
        options.format ? options.format == ExportOptions::Format::mp4 : options.out.extension() == ".mp4";
    (isVideo ? writeVideo : writePictures)(run, picture, options.out);

    if (options.json) {
        printJson({{"frames", run.frameCount},
                   {"out", fs::absolute(options.out).string()},
                   {"damage", run.damage.empty() ? Json() : Json(run.damage)}});
        return;
    }
    printLine(std::format("Wrote {} frames to {}", run.frameCount, options.out.string()));
    if (!run.damage.empty()) {
        printLine(std::format("{}: {}", run.file.string(), run.damage));
    }
    if (isVideo && run.frameTimesMs.empty()) {
        printLine(
            std::format("The file gives no timing, so {} frames/s is assumed.", Timeline::assumedFramesPerSecond));
    }
}

}  // namespace cathlens
