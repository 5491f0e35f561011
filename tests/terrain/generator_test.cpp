#include <fmt/format.h>
#include <gtest/gtest.h>

#include "fieldstone/terrain.h"
#include "support/grids.h"
#include "support/random_formula.h"
#include "support/rounds.h"
#include "support/tree_walker.h"
#include "terrain/chunk_generator.h"
#include "terrain/vegetation/tree_finder.h"

namespace fieldstone::terrain {
namespace {

using testing::have_same_blocks;

/// Generates with all skipping, and expects the same from a generator that evaluates everything.
void expect_skipping_changes_nothing(const Terrain& terrain, const std::vector<ChunkPos>& positions) {
    ChunkGenerator skipping(*terrain.compiled());
    ChunkGenerator thorough(*terrain.compiled(), formula::Skipping::off);
    for (const ChunkPos p : positions) {
        ASSERT_TRUE(have_same_blocks(*skipping.generate(p), *thorough.generate(p))) << p.x << "," << p.y << "," << p.z;
    }
}

TEST(Generator, SkippingChangesNoBlockOfRandomRecipes) {
    for (int trial = 0; trial < testing::rounds(120) && !HasFailure(); ++trial) {
        testing::Random random(trial);
        const auto condition = [&] { return testing::random_condition(random, 3); };
        std::string text =
            fmt::format("version = 1\n[terrain]\n{}solid = 'y < 9 * {} or ", trial % 4 == 0 ? "period = 48\n" : "",
                        testing::random_number_formula(random, 3));
        text += condition() + " and y < 20'\nwater = '";
        text += condition() + "'\n[[paint]]\nblock = 'sand'\nwhere = 'depth < 3 and ";
        text += condition() + "'\n[[paint]]\nblock = 'dirt'\nwhere = 'depth == 8 or ";
        text += condition() + "'\n[[trees]]\nwhere = '";
        text += condition() + "'\n[[plants]]\nblock = 'fern'\non = ['stone', 'sand']\nchance = 0.5\nwhere = '";
        text += condition() + "'\n";
        SCOPED_TRACE(text);
        const int x = random.pick(std::array{0, -1, 3, 1 << 24});
        expect_skipping_changes_nothing(Terrain(Recipe::parse(text)),
                                        {{x, -1, 0}, {x, 0, 0}, {-2, random.integer(-9, 9), x}});
    }
}

TEST(Generator, SkippingChangesNoBlockWhereRulesCalculateWithTheDepth) {
    const Terrain terrain(Recipe::parse(R"toml(
        version = 2
        terrain.solid = "y < 30 + 12 * perlin3(x / 19, y / 7, z / 19)"
        paint = [{ block = "sand", where = "depth * 5 < x" }, { block = "dirt", where = "2 < depth <= 4.5 or 1 > depth" },
                 { block = "gravel", where = "(depth + z) % 3 < 1" }, { colour = "rgb(depth / 8, 0, 0)" }]
    )toml"));
    expect_skipping_changes_nothing(terrain, {{0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 0}, {1, -1, 0}});
}

TEST(Generator, SkippingChangesNoBlockOfTheOverworld) {
    testing::Random random(1);
    std::vector<ChunkPos> positions;
    for (int column = 0; column < 16; ++column) {
        const ChunkPos base{random.integer(-20, 50), -3, random.integer(-40, 10)};
        for (int y = 0; y < 9; ++y) {
            positions.push_back(base + glm::ivec3(0, y, 0));
        }
    }
    expect_skipping_changes_nothing(Terrain(Recipe::built_in("overworld")), positions);
}

TEST(Generator, AskingWhatIsEmptyChangesNoBlock) {
    const Terrain terrain(Recipe::parse(R"toml(
        version = 2
        terrain = { solid = "y < 0 or 190 < y < 200 and x > 32", water = "70 < y < 80" }
        trees = [{ on = "stone", where = "x > 64" }]
        plants = [{ block = "fern", on = "stone", chance = 0.5 }]
    )toml"));
    ChunkGenerator asked(*terrain.compiled());
    ChunkGenerator thorough(*terrain.compiled(), formula::Skipping::off);
    int empty_chunks = 0;
    for (const int x : {0, 1, 2, -1}) {
        for (int y = 8; y >= -1; --y) {
            empty_chunks += asked.is_surely_empty({{x, y, 0}, y}) ? 1 : 0;
            for (const ChunkPos p : {ChunkPos{x, y, 0}, ChunkPos{x, y + 1, 0}, ChunkPos{x + 1, y, 0}}) {
                ASSERT_TRUE(have_same_blocks(*asked.generate(p), *thorough.generate(p))) << p.x << "," << p.y;
            }
        }
    }
    EXPECT_GT(empty_chunks, 20);
}

TEST(Generator, BlocksFollowTheRecipeCellByCell) {
    const std::string solid = "perlin3(x / 9, y / 14, z / 9) < 0.1";
    const Terrain terrain(
        Recipe::parse("version = 1\nterrain = { solid = '" + solid + "', water = 'y < -9' }\n" +
                      "paint = [{ block = 'grass', where = 'depth == 0' }, { block = 'sand', where = 'x < -20' },"
                      "{ block = 'dirt', where = 'depth < 8' }]"));
    const testing::TreeWalker walker(solid, 0);
    const auto is_solid = [&](BlockPos p) { return walker.holds_at(corner_of(p) + 0.5); };
    const auto expected = [&](BlockPos p) {
        int depth = 0;
        while (depth < 8 && is_solid(p + glm::ivec3(0, depth + 1, 0))) {
            ++depth;
        }
        const char* const deep = depth < 8 ? "dirt" : "stone";
        const char* const covered = p.x < -20 ? "sand" : deep;
        const char* const open = p.y < -9 ? "water" : "air";
        const char* const ground = depth == 0 ? "grass" : covered;
        return is_solid(p) ? ground : open;
    };
    const ChunkRef chunk = ChunkGenerator(*terrain.compiled()).generate({-1, -1, 2});
    EXPECT_EQ(chunk->palette().size(), 6);
    for_each_position({{-32, -32, 64}, {-1, -1, 66}},
                      [&](BlockPos p) { ASSERT_EQ(chunk->at(local_of(p)).name(), expected(p)); });
}

TEST(Generator, UniformChunksAreSharedAndHaveNoArray) {
    const Terrain terrain(Recipe::built_in("flat"));
    ChunkGenerator generator(*terrain.compiled());
    EXPECT_TRUE(generator.generate({0, -2, 0})->is_uniform());
    EXPECT_EQ(generator.generate({0, 5, 0}), generator.generate({7, 0, -3}));
}

TEST(Generator, TheOrderOfRequestsChangesNothing) {
    const Terrain terrain(Recipe::built_in("overworld"));
    ChunkGenerator reused(*terrain.compiled());
    testing::Random random(2);
    for (int i = 0; i < 40; ++i) {
        const ChunkPos position{random.integer(-27, -26), random.integer(-1, 2), -27};
        ASSERT_TRUE(
            have_same_blocks(*reused.generate(position), *ChunkGenerator(*terrain.compiled()).generate(position)));
    }
}

class EachShape : public ::testing::TestWithParam<std::string> {};

/// A tree's shape does not depend on its height above zero, so on level ground at any height the counts are equal
/// unless a chunk border cuts something off. Sideways, every chunk is compared with all trees drawn into it.
TEST_P(EachShape, TreesAreWholeAcrossChunkBorders) {
    const auto forest_on = [](int ground) {
        return Terrain(
            Recipe::parse(fmt::format("version = 1\nterrain.solid = 'y < {}'\n[[trees]]\nshape = '{}'\n"
                                      "height = [3, 40]\nradius = [1, 8]\nspacing = 7",
                                      ground, GetParam())));
    };
    const auto hash_above = [&](int ground) {
        return forest_on(ground).census({{-40, ground, -8}, {8, ground + 60, 8}}).hash;
    };
    for (const int ground : {1, 17, 31, -33}) {
        EXPECT_EQ(hash_above(ground), hash_above(0)) << ground;
    }

    const Terrain terrain = forest_on(0);
    TreeFinder finder(*terrain.compiled()->formulas(), formula::Skipping::on);
    std::vector<Tree> all;
    for_each_neighbour_offset(
        [&](glm::ivec3 offset) { std::ranges::copy(finder.trees_near(ChunkPos() + offset), std::back_inserter(all)); });
    ChunkBuilder builder;
    ChunkMask air;
    air.fill(full_row);
    draw_trees(all, {0, 0, 0}, air, builder);
    EXPECT_TRUE(have_same_blocks(*builder.build(), *ChunkGenerator(*terrain.compiled()).generate({0, 0, 0})));
    EXPECT_FALSE(builder.build()->is_uniform());
}

INSTANTIATE_TEST_SUITE_P(Trees, EachShape, ::testing::Values("round", "cone", "umbrella", "palm", "column"),
                         [](const auto& shape) { return shape.param; });

TEST(Trees, GrowOnlyOnTheGroundTheyAskForAndNeverInWater) {
    const Terrain terrain(Recipe::parse(R"toml(version = 1
        terrain = { solid = "y < 0 or 100 < y < 101", water = "y < 1 and z < 0" }
        paint = [{ block = "sand", where = "x < 0" }]
        trees = [{ shape = "column", trunk = "cactus", height = 1, spacing = 4, on = "sand", where = "x > -16" }])toml"));
    const auto cacti = [&](const Box& box) { return terrain.census(box).blocks["cactus"]; };
    EXPECT_EQ(cacti({{-16, 0, 0}, {-1, 0, 31}}), 32);
    EXPECT_EQ(cacti({{-16, 101, -32}, {-1, 101, 31}}), 64);
    EXPECT_EQ(cacti({{-64, -9, -32}, {63, 120, 31}}), 96);
}

}  // namespace
}  // namespace fieldstone::terrain
