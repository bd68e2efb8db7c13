#include "training/AnatomyCourse.h"

#include "training/StripTraining.h"

namespace cathlens {

AnatomyWeights trainAnatomyPack(const std::filesystem::path& arcade, const Weights& start,
                                const std::filesystem::path& workFolder, AnatomyRecipe recipe, Device device,
                                const Progress& progress) {
    AnatomyLessons lessons = readLessons(arcade, recipe, progress);
    AnatomyArchitecture uNetAlone = recipe.architecture;
    uNetAlone.stripWidth = 0;
    Weights network = start;
    for (const char* round : {"round-1", "round-2"}) {
        network = trainAnatomy(lessons, network, workFolder / round, recipe, device, progress);
        nameArteries(lessons.stenoses, AnatomyModel(uNetAlone, network, {}, device), progress);
        ++recipe.seed;
    }
    return {network, trainStrips(lessons, workFolder / "strips", recipe, device, progress)};
}

}  // namespace cathlens
