#include "Locations.h"

#include <QStandardPaths>

namespace cathlens {
namespace {

namespace fs = std::filesystem;

fs::path programFolder() {
    return fs::read_symlink("/proc/self/exe").parent_path();
}

fs::path dataFolder() {
    return fs::path(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString()) / "cathlens";
}

}  // namespace

fs::path decoderProgram() {
    return programFolder() / "cathlens-decoder";
}

fs::path archiveFile() {
    return dataFolder() / "archive.sqlite";
}

std::vector<fs::path> packLibraries() {
    return {dataFolder() / "models", programFolder().parent_path() / "share/cathlens/models"};
}

}  // namespace cathlens
