#include "packs/SeenStudies.h"

#include <fstream>
#include <iterator>

#include "files/Files.h"
#include "packs/Checksum.h"
#include "packs/Pack.h"

namespace cathlens {
namespace {

std::string digestOf(const std::string& studyUid) {
    return sha256(studyUid).substr(0, 12);
}

}  // namespace

SeenStudies::SeenStudies(const std::filesystem::path& packFolder, int fold) {
    std::ifstream file(packFolder / fileName(fold));
    digests_.insert(std::istream_iterator<std::string>(file), {});
}

std::string SeenStudies::fileName(int fold) {
    return partOf("seen-studies", fold) + ".txt";
}

bool SeenStudies::contains(const std::string& studyUid) const {
    return digests_.contains(digestOf(studyUid));
}

void SeenStudies::add(const std::string& studyUid) {
    digests_.insert(digestOf(studyUid));
}

void SeenStudies::saveIn(const std::filesystem::path& packFolder, int fold) const {
    std::string text;
    for (const std::string& digest : digests_) {
        text += digest + "\n";
    }
    writeFile(packFolder / fileName(fold), text);
}

}  // namespace cathlens
