#include "Locations.h"

#include <QStandardPaths>

namespace cathlens {
namespace {

namespace fs = std::filesystem;

fs::path programFolder() {
    return fs::read_symlink("/proc/self/exe").parent_path();
}

fs::path folderIn(QStandardPaths::StandardLocation location) {
    return fs::path(QStandardPaths::writableLocation(location).toStdString()) / "cathlens";
}

fs::path dataFolder() {
    return folderIn(QStandardPaths::GenericDataLocation);
}

}  // namespace

fs::path decoderProgram() {
    return programFolder() / "cathlens-decoder";
}

fs::path dicomProgram() {
    return programFolder() / "cathlens-dicom";
}

fs::path archiveFile() {
    return dataFolder() / "archive.sqlite";
}

fs::path preferencesFile() {
    return folderIn(QStandardPaths::GenericConfigLocation) / "preferences.ini";
}

fs::path pacsFile() {
    return preferencesFile().replace_filename("pacs.json");
}

fs::path retrievedFolder() {
    return dataFolder() / "retrieved";
}

fs::path demonstrationFolder() {
    return folderIn(QStandardPaths::GenericCacheLocation) / "demonstration";
}

fs::path trialsFolder() {
    return folderIn(QStandardPaths::GenericCacheLocation) / "trials";
}

fs::path journalsFolder() {
    return folderIn(QStandardPaths::GenericCacheLocation) / "unfinished";
}

fs::path translationsFolder() {
    return dataFolder() / "translations";
}

std::vector<fs::path> packLibraries() {
    return {dataFolder() / "models", programFolder().parent_path() / "share/cathlens/models"};
}

}  // namespace cathlens
