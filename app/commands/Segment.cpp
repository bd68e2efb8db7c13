#include <QString>
#include <opencv2/core.hpp>
#include <set>

#include "Locations.h"
#include "analysis/Eligibility.h"
#include "commands/Opening.h"
#include "errors/InputError.h"
#include "files/Files.h"
#include "imaging/Pictures.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// Our own outputs are passed over, so that they can be written beside their pictures.
bool isPicture(const fs::path& file) {
    const std::string extension = QString::fromStdString(file.extension()).toLower().toStdString();
    const fs::path layer = file.stem().extension();
    return (extension == ".png" || extension == ".jpg" || extension == ".jpeg") && layer != ".segments" &&
           layer != ".stenosis";
}

std::set<fs::path> picturesAt(const fs::path& path) {
    if (!fs::is_directory(path)) {
        return {fs::absolute(path)};
    }
    std::set<fs::path> pictures;
    std::ranges::copy_if(fs::directory_iterator(fs::absolute(path)), std::inserter(pictures, pictures.end()),
                         isPicture);
    if (pictures.empty()) {
        throw InputError(path, "holds no PNG or JPEG picture");
    }
    return pictures;
}

void segment(const AnatomyModel& model, const cv::Mat1b& picture, const std::string& outputStem) {
    const FrameTree tree(model, picture, sideShownIn(model, picture));
    Json lesions = Json::array();
    for (const FrameLesion& lesion : findLesions(tree, std::nullopt)) {
        lesions.push_back({{"x", std::lround(lesion.position.x)},
                           {"y", std::lround(lesion.position.y)},
                           {"segments", numbersOf(lesion.segments)},
                           {"percent", std::lround(lesion.percent)}});
    }
    writePng(outputStem + ".segments.png", tree.segmentPixels());
    writePng(outputStem + ".stenosis.png", tree.suspectPixels());
    writeFile(outputStem + ".lesions.json", lesions.dump() + '\n');
}

std::vector<SkippedFile> segmentAll(const AnatomyModel& model, const std::set<fs::path>& pictures,
                                    const fs::path& out) {
    const Progress progress = terminalProgress();
    std::vector<SkippedFile> skipped;
    std::set<fs::path> stems;
    int done = 0;
    for (const fs::path& file : pictures) {
        progress.report({"Segmenting", done++, static_cast<int>(pictures.size())});
        cv::Mat1b picture;
        try {
            picture = readPicture(file);
            if (!stems.insert(file.stem()).second) {
                throw InputError("another picture has the same name, and its results would be overwritten");
            }
        } catch (const InputError& error) {
            skipped.push_back({file, error.cause()});
            continue;
        }
        segment(model, picture, out / file.stem());
    }
    return skipped;
}

}  // namespace

void runCommand(const SegmentOptions& options) {
    const auto pictures = picturesAt(options.path);
    const Models models = loadModels({packLibraries(), options.models.packs, options.models.device});
    if (const auto objection = objectionTo(models.anatomy, Study{})) {
        throw InputError(objection->reason);
    }
    const auto& [manifest, model, precision] = std::get<Installed<AnatomyModel>>(models.anatomy);
    const auto skipped = segmentAll(model, pictures, options.out);
    const size_t written = pictures.size() - skipped.size();
    if (written == 0) {
        throw InputError(skipped.front().file, skipped.front().reason);
    }
    if (options.json) {
        printJson({{"pictures", written}, {"pack", manifest.name}, {"skipped", skippedJson(skipped)}});
    } else {
        printLine(std::format("Segmented {} of {} into {} with the pack {}", written, pictures.size(),
                              options.out.string(), manifest.name));
        printSkipped(skipped);
    }
}

}  // namespace cathlens
