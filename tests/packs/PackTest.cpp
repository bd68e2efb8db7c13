#include "packs/Pack.h"

#include "files/Files.h"
#include "packs/Safetensors.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

class Packs : public testing::Test {
protected:
    Packs() {
        writePack(folder.path(), {.name = "small", .architecture = AnatomyArchitecture{.inputSize = 128}},
                  {{"network", weights}});
    }

    void edit(const std::string& file, const std::string& from, const std::string& to) const {
        std::string bytes = readFile(folder.path() / file, 1);
        writeFile(folder.path() / file, bytes.replace(bytes.find(from), from.size(), to));
    }

    Scratch folder;
    Weights weights{{"layer.weight", {{2, 2}, {1, 2, 3, 4}}}};
};

TEST_F(Packs, ComeBackAsWritten) {
    const Pack pack = readPack(folder.path());
    EXPECT_EQ(std::get<AnatomyArchitecture>(pack.manifest.architecture).inputSize, 128);
    EXPECT_EQ(readWeights(pack, "network"), weights);
}

TEST_F(Packs, WithChangedWeightsAreRefused) {
    edit("network.safetensors", "layer", "Layer");
    EXPECT_TRUE(failsWith("checksum", [&] { readWeights(readPack(folder.path()), "network"); }));
}

TEST_F(Packs, OfANewerFormatAreRefused) {
    edit("manifest.json", "\"format\": 3", "\"format\": 4");
    EXPECT_TRUE(failsWith("another version", [&] { readPack(folder.path()); }));
}

TEST_F(Packs, OfFormatOneOpenAsOneGreyLinearNetwork) {
    writeFile(folder.path() / "manifest.json", R"({"format": 1, "name": "old", "task": "regressor",
        "trained_on": "patients", "training_data": "", "licence": "", "accuracy": "", "sha256": {"left": "", "right": ""},
        "architecture": {"width": 8, "input_size": 64, "clip_length": 16, "frames_per_second": 10, "mean": 0.5,
                         "deviation": 0.25, "score_scale": 60}})");
    const auto network = architectureOf<RegressorArchitecture>(readPack(folder.path()));
    EXPECT_EQ(std::tie(network.means, network.deviations), std::tuple(std::vector{0.5}, std::vector{0.25}));
    EXPECT_EQ(std::tie(network.scoreScale, network.logarithmic, network.folds), std::tuple(60, false, 1));
    EXPECT_EQ(partOf(nameOf(Side::left), 0), "left");
}

TEST_F(Packs, OfAnatomyBeforeFormatThreeOpenWithTheirUNetAlone) {
    writeFile(folder.path() / "manifest.json", R"({"format": 2, "name": "old", "task": "anatomy",
        "trained_on": "patients", "training_data": "", "licence": "", "accuracy": "", "sha256": {"network": ""},
        "architecture": {"input_size": 384, "widths": [32, 64, 96], "filter_share": 0.7}})");
    EXPECT_EQ(architectureOf<AnatomyArchitecture>(readPack(folder.path())).stripWidth, 0);
}

TEST_F(Packs, ThatWouldExhaustMemoryAreRefused) {
    edit("manifest.json", "128", "1000000");
    EXPECT_TRUE(failsWith("input_size must be between", [&] { readPack(folder.path()); }));
}

TEST_F(Packs, CutShortAnywhereAreRefused) {
    const std::string bytes = serializeSafetensors(weights);
    for (size_t length = 0; length < bytes.size(); ++length) {
        EXPECT_TRUE(failsWith(" ", [&] { parseSafetensors(bytes.substr(0, length)); })) << length;
    }
}

}  // namespace
}  // namespace cathlens::test
