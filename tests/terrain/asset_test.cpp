#include "recipe/asset.h"

#include <set>
#include <utility>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/files/files.h"
#include "formats/model.h"
#include "support/asset_files.h"
#include "support/errors.h"
#include "support/model_files.h"
#include "support/process.h"
#include "terrain/far/far_generator.h"
#include "terrain/vegetation/stamp.h"
#include "terrain/vegetation/tree_finder.h"

namespace fieldstone::terrain {
namespace {

using ::testing::HasSubstr;
using ::testing::SizeIs;

using Blocks = std::map<std::array<int, 3>, std::string>;

class RecipeAssets : public ::testing::Test {
protected:
    [[nodiscard]] Recipe load(const std::string& text) const {
        write_file(folder / "a.toml", "version = 1\n" + text);
        return Recipe::load(folder / "a.toml");
    }

    [[nodiscard]] std::string fault_of(const std::string& text) const {
        return testing::error_of([&] { return Terrain(load(text)); });
    }

    static Blocks blocks_in(const Terrain& terrain, const Box& box) {
        Blocks blocks;
        terrain.for_each_block(box, [&](BlockPos at, Block block) { blocks[{at.x, at.y, at.z}] = block.name(); });
        return blocks;
    }

    static std::uint64_t height_at(const Recipe& recipe, int x, int z) {
        return Terrain(recipe).census({{x, 0, z}, {x, 299, z}}, 1).solid;
    }

    testing::TemporaryFolder folder;
    const std::string heights = "[terrain]\nsolid = \"y < 255 * image('a.png', x, z)\"\n";
    const std::string scatter = "[terrain]\nsolid = 'y < 30'\n[[trees]]\nmodel = 'a.vox'\n";
};

TEST_F(RecipeAssets, ColumnsRunAlongXAndRowsAlongZWithAllSixteenBits) {
    write_file(folder / "a.png", testing::png_file({3, 2}, [](int x, int y, int) { return 30'000 + x + 10 * y; }));
    const Recipe recipe = Recipe::from_formula("y < 65535 * image(\"a.png\", x, z) - 30000", folder.path());
    EXPECT_EQ(height_at(recipe, 2, 0), 2);
    EXPECT_EQ(height_at(recipe, 1, 1), 11);
    EXPECT_EQ(height_at(recipe, -500, 500), 10);
}

TEST(Stamps, TurnTheStatesOfTheirBlocksWithTheCells) {
    formats::ModelBuilder builder({});
    builder.add({0, 0, 0}, 1, blocks::stone);
    builder.add({0, 1, -1}, 1, Block::named("stone_stairs[facing=north]"));
    const Stamp stamp(std::move(builder).build());
    EXPECT_EQ(stamp.at({0, 1, -1}, 0).property("facing"), "north");
    EXPECT_EQ(stamp.at({1, 1, 0}, 1).property("facing"), "east");
    EXPECT_EQ(stamp.at({-1, 1, 0}, 3).property("facing"), "west");
}

TEST_F(RecipeAssets, AnEditKeepsTheFilesAndReadsNewOnesFromTheFolder) {
    write_file(folder / "a.png", testing::noisy_png(40));
    write_file(folder / "b.png", testing::noisy_png(50));
    const Recipe recipe = load(heights);
    std::filesystem::remove(folder / "a.png");
    const Recipe other = recipe.with_text("version = 1\nterrain.solid = \"y < 255 * image('b.png', x, z)\"");
    EXPECT_EQ(height_at(other, 0, 0), 50);
    EXPECT_THAT(other.assets(), SizeIs(1));
    EXPECT_EQ(other.with_text(recipe.text()).assets().at("a.png").data, recipe.assets().at("a.png").data);
}

TEST_F(RecipeAssets, ATextWithNoFolderReadsNoFile) {
    write_file(folder / "a.png", testing::noisy_png(40));
    const std::string formula = fmt::format("y < image('{}', x, z)", folder / "a.png");
    const Recipe recipe = Recipe::from_formula(formula);
    for (const Recipe& any :
         {recipe, Recipe::parse(recipe.text()), Recipe::built_in("flat").with_text(recipe.text())}) {
        EXPECT_THAT(testing::error_of([&] { return Terrain(any); }), HasSubstr("came with this recipe"));
    }
}

TEST_F(RecipeAssets, FaultsNameTheFileThePlaceAndTheCause) {
    EXPECT_THAT(fault_of(heights), HasSubstr("a.toml:3:26: cannot read '" + folder / "a.png"));
    write_file(folder / "a.png", testing::noisy_png(1).substr(0, 50));
    EXPECT_THAT(fault_of(heights), HasSubstr("a.toml:3:26: cannot use 'a.png': it is cut off"));
    std::filesystem::resize_file(folder / "a.png", recipe::most_asset_bytes + 1);
    EXPECT_THAT(fault_of(heights), HasSubstr("limited to 33 MiB"));
    EXPECT_THAT(fault_of("terrain.solid = 'image(1, x, z)'"), HasSubstr("a file's name in quotes"));
    EXPECT_THAT(fault_of("terrain.solid = \"image('.', x, z)\""), HasSubstr("not a plain file"));

    write_file(folder / "a.vox", testing::vox_file({{0, 0, 0, 1}, {128, 0, 0, 1}}));
    EXPECT_THAT(fault_of(scatter), HasSubstr("a.toml:5:10: cannot use 'a.vox': it is too large to scatter"));
    write_file(folder / "a.vox", testing::vox_file({{0, 0, 0, 1}, {99, 0, 0, 1}}));
    EXPECT_THAT(fault_of(scatter + "spacing = 24"), HasSubstr("spacing must be at least 25"));
    EXPECT_THAT(fault_of(scatter + "height = 3"), HasSubstr("the model decides that"));

    std::string sum = "0";
    for (std::size_t i = 0; i <= recipe::most_assets; ++i) {
        write_file(folder / std::to_string(i), testing::noisy_png(1));
        sum += fmt::format(" + image('{}', x, z)", i);
    }
    EXPECT_THAT(fault_of("terrain.solid = \"" + sum + '"'), HasSubstr("limited to 32 files"));
}

TEST_F(RecipeAssets, APictureOfAnyNameIsAWorldWithASpawnOnIt) {
    const std::string png = testing::png_file({90, 60}, [](int x, int y, int) { return 300 * x + 20 * y; });
    std::set<std::uint64_t> hashes;
    for (const char* const name : {"a.png", "it's {x}.DAT", "a \"b\\\" Ö", "'\", x, z) #\n.png", "\xff.png"}) {
        write_file(folder / name, png);
        const Recipe recipe = Recipe::load(folder / name);
        const Terrain terrain(Recipe::parse(recipe.text()).with_assets(recipe.assets()));
        hashes.insert(terrain.census({{0, 0, 0}, {95, 31, 63}}, 1).hash);
    }
    EXPECT_THAT(hashes, SizeIs(1));
    Recipe recipe = Recipe::load(folder / "a.png");
    const Spawn spawn = Terrain(recipe).spawn();
    EXPECT_TRUE(spawn.on_ground && (Box{{10, 0, 10}, {80, 20, 50}}.contains(block_containing(spawn.feet))));
    recipe.set("height", "200");
    recipe.set("woods", "0");
    EXPECT_EQ(height_at(recipe, 0, 0), 1);
    EXPECT_EQ(height_at(recipe, 89, 59), 201);
}

/// A pole of 70 with an arm of 40 along +X at its top, and a tip towards -Z at the end of that.
std::string crane() {
    std::vector<std::array<int, 4>> cells{{40, 1, 69, 3}};
    for (int i = 0; i < 110; ++i) {
        cells.push_back(i < 70 ? std::array{0, 0, i, 1} : std::array{i - 69, 0, 69, 2});
    }
    return testing::vox_file(cells);
}

void add_crane(const Tree& site, const Box& box, Blocks& blocks) {
    const auto put = [&](int x, int y, int z, const char* block) {
        for (int turn = 0; turn < site.turns(); ++turn) {
            x = -std::exchange(z, x);
        }
        if (const BlockPos at{site.ground.x + x, 30 + y, site.ground.z + z}; box.contains(at)) {
            blocks.insert({{at.x, at.y, at.z}, block});
        }
    };
    for (int i = 0; i < 110; ++i) {
        i < 70 ? put(0, i, 0, "#010000") : put(i - 69, 69, 0, "#020000");
    }
    put(40, 69, -1, "#030000");
}

TEST_F(RecipeAssets, AModelStandsWholeOnEachSiteInAllFourTurns) {
    write_file(folder / "a.vox", crane());
    const Terrain terrain(load(scatter + "spacing = 90"));
    const Box box{{-200, 30, -200}, {199, 130, 199}};
    Blocks expected;
    std::set<int> turns;
    for (const Tree& site : sites_near(*terrain.compiled()->formulas(), 0, {{-300, 0, -300}, {300, 0, 300}})) {
        add_crane(site, box, expected);
        turns.insert(site.turns());
    }
    EXPECT_EQ(blocks_in(terrain, box), expected);
    EXPECT_THAT(turns, SizeIs(4));
    EXPECT_THAT(blocks_in(Terrain(load(scatter + "on = 'sand'")), box), SizeIs(0));
    EXPECT_THAT(blocks_in(Terrain(load(scatter + "where = 'x > 300'")), box), SizeIs(0));
}

TEST_F(RecipeAssets, DistantColumnsHaveEveryPartOfAModel) {
    write_file(folder / "a.vox", crane());
    const Terrain terrain(load(scatter + "spacing = 30\nturn = false"));
    for (const int level : {1, 2}) {
        FarColumns columns;
        columns.reset({level, 0, 0}, {0, 128});
        terrain.compiled()->make_far_generator()->generate(columns);
        const Blocks near = blocks_in(terrain, {{0, 30, 0}, {(32 << level) - 1, 127, (32 << level) - 1}});
        ASSERT_FALSE(near.empty());
        for (const auto& entry : near) {
            const std::array<int, 3> at = entry.first;
            for_each_piece(columns.at({at[0] >> level, at[2] >> level}), {at[1], at[1] + 1},
                           [&](Extent, Block block) { ASSERT_NE(block, blocks::air) << level; });
        }
    }
}

}  // namespace
}  // namespace fieldstone::terrain
