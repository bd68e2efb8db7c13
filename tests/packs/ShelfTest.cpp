#include "packs/Shelf.h"

#include "errors/InputError.h"
#include "files/Files.h"
#include "packs/Pickle.h"
#include "statistics/Chance.h"
#include "support/Support.h"
#include "support/TinyPacks.h"

namespace cathlens::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

class Library : public testing::Test {
protected:
    Library() { writeTinyPacks(elsewhere.path(), TrainedOn::patients); }

    Pack add(const std::string& name) {
        Pack pack = readPack(elsewhere.path() / "tiny-regressor");
        pack.manifest.name = name;
        return addPack(pack, library.path());
    }

    [[nodiscard]] std::string first() const { return readShelf({library.path()}).packs.at(0).folder.filename(); }

    Scratch elsewhere;
    Scratch library;
};

TEST_F(Library, UsesThePackLastChosen) {
    for (const char* name : {"a", "b", "c"}) {
        add(name);
    }
    EXPECT_EQ(first(), "a");
    preferPack("c", {library.path()});
    preferPack("b", {library.path()});
    EXPECT_EQ(first(), "b");
    removePack("b", library.path());
    EXPECT_EQ(first(), "c");
}

TEST_F(Library, NeverOverwritesAPackOrLeavesItsFolder) {
    add("a");
    EXPECT_TRUE(failsWith("installed already", [&] { add("a"); }));
    EXPECT_TRUE(failsWith("no slash", [&] { add("../a"); }));
    EXPECT_TRUE(failsWith("no slash", [&] { removePack("..", library.path()); }));
}

TEST_F(Library, KeepsNothingOfADamagedPack) {
    writeFile(elsewhere.path() / "tiny-regressor/right.safetensors", "damaged");
    EXPECT_TRUE(failsWith("checksum", [&] { add("a"); }));
    EXPECT_TRUE(fs::is_empty(library.path()));
}

TEST_F(Library, RemovesALinkButNotItsTargetNorFilesThatAreNotThePacks) {
    fs::create_directory_symlink(elsewhere.path() / "tiny-regressor", library.path() / "linked");
    removePack("linked", library.path());
    const Pack copy = add("a");
    writeFile(copy.folder / "training/checkpoint.pt", "days of work");
    EXPECT_TRUE(fs::exists(present(removePack("a", library.path())) / "training/checkpoint.pt"));
    writeFile(add("a").folder / "manifest.json", "damaged");
    EXPECT_TRUE(fs::exists(present(removePack("a", library.path())) / "left.safetensors"));
    EXPECT_TRUE(readShelf({library.path()}).unreadable.empty());
    EXPECT_TRUE(readShelf({library.path()}).packs.empty());
}

TEST(Pickle, OnlyNotesACallAndSurvivesDamage) {
    // pickle.dumps({"a": Decimal("1"), "b": (2, 300)}, protocol=2)
    constexpr auto sound =
        "\x80\x02}q\x00(X\x01\x00\x00\x00"
        "aq\x01"
        "cdecimal\nDecimal\nq\x02X\x01\x00\x00\x00"
        "1q\x03\x85q\x04Rq\x05"
        "X\x01\x00\x00\x00"
        "bq\x06K\x02M,\x01\x86q\x07u."sv;
    std::string_view rest = sound;
    const Pickle pickle(rest);
    EXPECT_TRUE(rest.empty());
    EXPECT_EQ(pickle[pickle.root().entries.at(1)].text, "decimal.Decimal");
    EXPECT_EQ(pickle[pickle[pickle.root().entries.at(3)].items.at(1)].number, 300);

    Chance chance{1};
    int refused = 0;
    for (int trial = 0; trial < 5000; ++trial) {
        std::string damaged(sound);
        damaged[chance.below(damaged.size())] = static_cast<char>(chance.below(256));
        rest = damaged;
        try {
            const Pickle read(rest);
        } catch (const InputError&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 1000);
}

}  // namespace
}  // namespace cathlens::test
