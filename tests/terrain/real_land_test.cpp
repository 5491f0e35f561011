#include <set>

#include <gmock/gmock.h>

#include "base/files/files.h"
#include "fieldstone/terrain.h"
#include "recipe/asset.h"
#include "support/elevation_files.h"
#include "support/errors.h"
#include "support/process.h"

namespace fieldstone::terrain {
namespace {

using ::testing::HasSubstr;

class RealLand : public ::testing::Test {
protected:
    static double ramp(int x, int /*y*/) { return 1000 + 4 * x; }

    [[nodiscard]] Recipe world_of(const std::string& name, const std::string& bytes) const {
        write_file(folder / name, bytes);
        Recipe recipe = Recipe::load(folder / name);
        recipe.set("woods", "0");
        return recipe;
    }

    static std::uint64_t top_of(const Recipe& recipe, int x, int z) {
        return Terrain(recipe).census({{x, 0, z}, {x, 2047, z}}, 1).solid;
    }

    [[nodiscard]] std::uint64_t top_of(const std::string& formula, int x, int z) const {
        return top_of(Recipe::from_formula(formula, folder.path()), x, z);
    }

    static bool has_block(const Recipe& recipe, const Box& box, std::string_view wanted) {
        bool is_found = false;
        Terrain(recipe).for_each_block(box,
                                       [&](BlockPos, Block block) { is_found = is_found || block.name() == wanted; });
        return is_found;
    }

    testing::TemporaryFolder folder;
};

TEST_F(RealLand, OneRampInFiveFormatsIsOneWorldAndOneFunction) {
    const auto with_hole = [](int x, int y, int) { return x == 9 && y == 9 ? 32'768 : 1000 + 4 * x; };
    const std::map<std::string, std::string> files{{"terrarium.png", testing::terrarium_png(64, ramp)},
                                                   {"mapbox.png", testing::mapbox_png(64, ramp)},
                                                   {"hole.png", testing::png_file({64, 64}, with_hole)},
                                                   {"ramp.r16", testing::raw_square(64, false, ramp)},
                                                   {"ramp.tif", testing::tiff_file({64, 64}, ramp)}};
    std::set<std::uint64_t> hashes;
    for (const auto& [name, bytes] : files) {
        Recipe world = world_of(name, bytes);
        hashes.insert(Terrain(world).census({{0, 0, 0}, {63, 31, 63}}, 1).hash);
        world.set("height", "252");
        for (const int x : {0, 9, 63}) {
            EXPECT_EQ(top_of(world, x, 9), 1 + 4 * x) << name;
            EXPECT_EQ(top_of("y < elevation('" + name + "', x, z)", x, 9), 1000 + 4 * x) << name;
        }
    }
    EXPECT_THAT(hashes, ::testing::SizeIs(1));
}

TEST_F(RealLand, AFileWithAScaleKeepsItsProportions) {
    // The land rises by one in five towards the east, and by one in ten towards the south.
    const Recipe world = world_of("a.tif", testing::tiff_file(testing::mapped_tiff(30, 50, 0, {{1024, 1}}),
                                                              [](int x, int y) { return 500 + 6 * x + 5 * y; }));
    EXPECT_EQ(top_of(world, 60, 10) - top_of(world, 10, 10), 10);
    EXPECT_EQ(top_of(world, 10, 110) - top_of(world, 10, 10), 10);
    EXPECT_EQ(top_of("y < elevation('a.tif', x, z)", 115, 225), 540);
}

TEST_F(RealLand, TheSameBytesAreReadByEachOfTheirNames) {
    const recipe::Asset asset = recipe::Asset::of(testing::raw_square(11, true, [](int x, int) { return 100 * x; }));
    const auto height_in = [&](const std::string& name) {
        recipe::Assets assets;
        assets[name] = asset;
        return top_of(Recipe::from_formula("y < elevation('" + name + "', x, z)").with_assets(assets), 27'830, 0);
    };
    EXPECT_EQ(height_in("N00E000.hgt"), 200);
    EXPECT_EQ(height_in("N59E000.hgt"), 441);
    EXPECT_EQ(height_in("a.r16"), 2048);
}

TEST_F(RealLand, ImageGivesTheBrightnessOfEveryFormat) {
    write_file(folder / "a.png", testing::terrarium_png(8, ramp));
    write_file(folder / "a.r16", testing::raw_square(8, false, ramp));
    write_file(folder / "a.hgt", testing::raw_square(8, true, ramp));
    EXPECT_EQ(top_of("y < 255 * image('a.png', x, z)", 0, 0), 175);  // of the colour 131, 232, 0
    EXPECT_EQ(top_of("y < 65535 * image('a.r16', x, z)", 2, 0), 1008);
    EXPECT_EQ(top_of("y < 70 * image('a.hgt', x, z)", 2, 0), 20);
    EXPECT_EQ(top_of("y < elevation('a.png', x, z) + 255 * image('a.png', x, z)", 0, 0), 1175);
}

TEST_F(RealLand, OnlyACoastHasSeaAndOnlyHighLandHasSnow) {
    const Box all{{-40, -16, -40}, {119, 191, 119}};
    const Recipe inland = world_of("inland.png", testing::mapbox_png(64, ramp));
    EXPECT_FALSE(has_block(inland, all, "water"));
    EXPECT_FALSE(has_block(inland, all, "snow"));
    const Recipe high = world_of("high.png", testing::mapbox_png(64, [](int x, int) { return 3000 + 4 * x; }));
    EXPECT_TRUE(has_block(high, all, "stone"));
    const Recipe peak = world_of("peak.png", testing::mapbox_png(64, [](int x, int) { return 2000 + 40 * x; }));
    EXPECT_TRUE(has_block(peak, {{200, 0, 20}, {255, 127, 40}}, "snow"));

    const Recipe coast = world_of("coast.png", testing::mapbox_png(64, [](int x, int) { return std::max(0, x - 30); }));
    EXPECT_TRUE(has_block(coast, {{10, -1, 10}, {10, -1, 10}}, "water"));
    EXPECT_FALSE(has_block(coast, {{32, -16, 0}, {63, 15, 63}}, "water"));
    const Spawn spawn = Terrain(coast).spawn();
    EXPECT_TRUE(spawn.on_ground && (Box{{31, 0, 0}, {63, 20, 63}}.contains(block_containing(spawn.feet))));
}

TEST_F(RealLand, OddFilesStillMakeARecipe) {
    const std::vector<testing::Heights> lands{[](int, int) { return 0; }, [](int x, int) { return -9e6 + 9e5 * x; },
                                              [](int x, int) { return x * 1e-3 - 400; }};
    for (const testing::Heights& heights : lands) {
        for (const double metres : {0.002, 1.0, 9e5}) {
            const std::string tiff =
                testing::tiff_file(testing::mapped_tiff(metres, 1 / metres + 1, 0, {{1024, 1}}), heights);
            EXPECT_NO_THROW(Terrain(world_of("a.tif", tiff))) << metres << ' ' << heights(1, 0);
        }
    }
    EXPECT_NO_THROW(Terrain(world_of("'\".hgt", testing::raw_square(1, true, ramp))));
}

TEST_F(RealLand, AFileOfNoKnownKindIsNamedWithoutItsBytes) {
    const auto fault_of = [&](const char* name, const std::string& bytes) {
        return testing::error_of([&] { return world_of(name, bytes); });
    };
    EXPECT_THAT(fault_of("a.bin", testing::raw_square(64, false, ramp)),
                HasSubstr("a.bin' is no world: it is neither"));
    EXPECT_THAT(fault_of("a.bin", testing::raw_square(64, false, [](int x, int) { return x + 1; })),
                HasSubstr("is no world"));
    EXPECT_THAT(fault_of("a.hgt.zip", "PK\x03\x04"), HasSubstr("unpack it first"));
    EXPECT_THAT(fault_of("a.raw", "abc"), HasSubstr("a.raw': it has 3 bytes"));
    EXPECT_THAT(fault_of("a.toml", "name = '\xcele'"), HasSubstr("name = '?le'"));
}

TEST_F(RealLand, AnOlderRecipeKeepsItsOwnElevation) {
    EXPECT_EQ(top_of("elevation = 3; y < elevation (1 + 4)", 0, 0), 15);
    EXPECT_EQ(top_of("elevation(a, b, c) = a + b + c; y < elevation(1, 2, 3)", 0, 0), 6);
}

}  // namespace
}  // namespace fieldstone::terrain
