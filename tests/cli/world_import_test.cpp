#include <gmock/gmock.h>

#include "base/files/files.h"
#include "support/process.h"
#include "support/region_files.h"

namespace fieldstone {
namespace {

/// A Minecraft world far from its origin, with gold under a layer of air, and a damaged chunk beside that.
class WorldImport : public ::testing::Test {
protected:
    WorldImport() {
        namespace mca = testing::region;
        const std::string section = mca::section(mca::v1_21, -1, {"minecraft:air", "minecraft:gold_block"},
                                                 [](BlockPos at) { return at.y == 14; });
        make_folder(world + "/region");
        write_file(world + "/region/r.-20000.1.mca",
                   mca::file({mca::chunk(mca::v1_21, -640'000, 32, {section}), {-639'999, 32, "junk", 2}}));
        std::ignore = testing::run_fieldstone({"new", save, "--from", "void"});
    }

    [[nodiscard]] testing::Outcome import_with(std::vector<std::string> options) const {
        options.insert(options.begin(), {"import", save, world});
        return testing::run_fieldstone(options);
    }

    [[nodiscard]] std::string blocks_in(const std::string& box) const {
        return testing::run_fieldstone({"probe", save, "--list", "--box=" + box}).output;
    }

    testing::TemporaryFolder folder;
    std::string world = folder / "world";
    std::string save = folder / "a.fsw";
};

TEST_F(WorldImport, NeedsABoxAndKeepsMinecraftsCoordinatesByItsAnchor) {
    const testing::Outcome refused = import_with({"--at", "0,0,0"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.errors, ::testing::HasSubstr("2 chunks span -10240000,-64,512:-10239969,319,527. Add --box"));
    EXPECT_EQ(import_with({"--box=-10240009,-9,0:-10239999,9,512", "--anchor", "--at", "0,0,0"}).output,
              "ok import: 2 blocks in -10240000,-2,512:-10239999,-2,512\nleft out biomes\n");
    EXPECT_EQ(blocks_in("-10240009,-9,500:-10239990,9,520"), "-10240000 -2 512 gold\n-10239999 -2 512 gold\n");
}

TEST_F(WorldImport, SkipsADamagedChunkOnlyIfAskedAndLeavesItsPlaceAlone) {
    std::ignore = testing::run_fieldstone({"edit", save, "fill 0,100,0:2,101,0 sand"});
    std::vector<std::string> options{"--box=-10239985,-2,512:-10239984,-1,512", "--with-air", "--at", "0,100,0"};
    const testing::Outcome refused = import_with(options);
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.errors, ::testing::HasSubstr("chunk -639999,32 of r.-20000.1.mca"));
    options.emplace_back("--skip-damaged");
    EXPECT_THAT(import_with(options).output, ::testing::HasSubstr("left out 1 damaged chunk:\n  chunk -639999,32"));
    EXPECT_EQ(blocks_in("0,100,0:1,101,0"), "0 100 0 gold\n1 100 0 sand\n1 101 0 sand\n");
}

}  // namespace
}  // namespace fieldstone
