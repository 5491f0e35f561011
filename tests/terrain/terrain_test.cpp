#include "fieldstone/terrain.h"

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "base/coordinates.h"
#include "support/errors.h"

namespace fieldstone {
namespace {

using ::testing::HasSubstr;

Terrain terrain_of(std::string_view formula) {
    return Terrain(Recipe::from_formula(formula));
}

Block block_at(const Terrain& terrain, BlockPos position) {
    return Block::named(terrain.census({position, position}).blocks.begin()->first);
}

TEST(Census, CountsBlocksByTheirCentres) {
    const Census ball = terrain_of("x² + y² + z² = 100").census({{-10, -10, -10}, {9, 9, 9}});
    std::uint64_t inside = 0;
    for_each_position({{-10, -10, -10}, {9, 9, 9}}, [&](BlockPos p) {
        inside +=
            (2 * p.x + 1) * (2 * p.x + 1) + (2 * p.y + 1) * (2 * p.y + 1) + (2 * p.z + 1) * (2 * p.z + 1) < 400 ? 1 : 0;
    });
    EXPECT_EQ(ball.cells, 8000);
    EXPECT_EQ(ball.solid, inside);
    EXPECT_EQ(ball.blocks, (std::map<std::string, std::uint64_t>{{"air", 8000 - inside}, {"stone", inside}}));
}

TEST(Census, TheHashFollowsTheBlocksAndNotThePlace) {
    const Terrain tiled = terrain_of("x % 7 + y % 5 < z % 3 + 4");
    const auto hash_at = [&](BlockPos corner) { return tiled.census({corner, corner + glm::ivec3(40, 9, 35)}).hash; };
    EXPECT_EQ(hash_at({0, 0, 0}), hash_at({-7'000'000, 1'000'000'000, 33}));
    EXPECT_NE(hash_at({0, 0, 0}), hash_at({1, 0, 0}));

    const auto hash_of_one = [](const char* where) { return terrain_of(where).census({{0, 0, 0}, {63, 63, 63}}).hash; };
    EXPECT_NE(hash_of_one("x < 1 and y < 1 and 1 < z < 2"), hash_of_one("z < 1 and y < 1 and 1 < x < 2"));
}

TEST(Census, AHugeBoxIsRefusedAndTheWorldsEdgeIsNot) {
    const Terrain flat(Recipe::built_in("flat"));
    constexpr BlockPos lowest{-world_limit, -world_limit, -world_limit};
    constexpr BlockPos highest{world_limit, world_limit, world_limit};
    EXPECT_THAT(testing::error_of([&] { return flat.census({lowest, highest}); }), HasSubstr("too large"));
    EXPECT_THAT(testing::error_of([&] {
                    return flat.census({highest, highest + glm::ivec3(1)});
                }),
                HasSubstr("outside the world"));
    const Terrain overworld(Recipe::built_in("overworld"));
    EXPECT_GT(overworld.census({lowest, lowest + glm::ivec3(63)}).solid, 0);
    EXPECT_EQ(overworld.census({highest + glm::ivec3(-63), highest}).solid, 0);
}

TEST(Census, UndefinedValuesGiveDefinedBlocks) {
    const auto solid = [](const char* formula) { return terrain_of(formula).census({{-2, -2, -2}, {1, 1, 1}}).solid; };
    EXPECT_EQ(solid("y < 1 / (x - x)"), 64);
    EXPECT_EQ(solid("y / 0"), 32);
    EXPECT_EQ(solid("sqrt(y) >= 0"), 32);
    EXPECT_EQ(solid("perlin3(x / 0, y, z) < 9"), 0);
    EXPECT_EQ(solid("fbm3(x * 1e300, y * 1e300, z, 16) < 9"), 64);
}

TEST(Overworld, HasEveryLandscape) {
    const Terrain terrain(Recipe::built_in("overworld"));
    Census transect = terrain.census({{-1700, -70, -380}, {1700, 430, -365}});
    transect.blocks.merge(terrain.census({{-1100, -70, -900}, {-400, 60, -885}}).blocks);
    for (const char* name : {"water", "sand", "gravel", "sandstone", "grass", "dirt", "stone", "snow", "log",
                             "birch_log", "pine_log", "cactus"}) {
        EXPECT_GT(transect.blocks[name], 0) << name;
    }
    EXPECT_GT(terrain.census({{0, 300, -800}, {600, 300, 0}}).solid, 0) << "peaks";
    const Census deep = terrain.census({{0, -100'000, 0}, {127, -99'873, 127}});
    EXPECT_THAT(static_cast<double>(deep.solid) / static_cast<double>(deep.cells),
                ::testing::AllOf(::testing::Gt(0.8), ::testing::Lt(0.995)))
        << "caves";
}

TEST(Overworld, HasOverhangsEvenWithoutCaves) {
    Recipe recipe = Recipe::built_in("overworld");
    recipe.set("caves", "false");
    std::set<std::array<int, 3>> ground;
    Terrain(recipe).for_each_block({{230, 269, -520}, {360, 400, -380}}, [&](BlockPos p, Block block) {
        if (block.is_solid() && block.name().find("leaves") == std::string::npos && block.name() != "blossom") {
            ground.insert({p.x, p.y, p.z});
        }
    });
    EXPECT_GT(std::ranges::count_if(ground,
                                    [&](auto p) {
                                        return p[1] >= 270 && !ground.contains({p[0], p[1] - 1, p[2]});
                                    }),
              100);
}

TEST(Overworld, ARaisedSeaFloodsUnderOverhangsToo) {
    Recipe recipe = Recipe::built_in("overworld");
    recipe.set("sea", "128");
    recipe.set("caves", "false");
    EXPECT_EQ(Terrain(recipe).census({{-500, 0, -200}, {-200, 127, 100}}).blocks["air"], 0);
}

TEST(Spawn, IsOnDryGroundWithRoomToStand) {
    Recipe recipe = Recipe::built_in("overworld");
    for (int seed = 0; seed < 4; ++seed) {
        recipe.set_seed(seed);
        const Terrain terrain(recipe);
        const Spawn spawn = terrain.spawn();
        const BlockPos feet = block_containing(spawn.feet);
        EXPECT_TRUE(spawn.on_ground);
        EXPECT_TRUE(block_at(terrain, feet + glm::ivec3(0, -1, 0)).is_solid());
        const Census room = terrain.census({feet, feet + glm::ivec3(0, 1, 0)});
        EXPECT_EQ(room.solid + room.blocks.count("water"), 0);
    }
}

TEST(Spawn, IsOnGroundThatAThinShapeCovers) {
    const Terrain terrain(Recipe::parse(R"toml(version = 2
        terrain.solid = "y < 30"
        plants = [{ block = "snow_layer", on = "stone", chance = 1 }])toml"));
    EXPECT_TRUE(terrain.spawn().on_ground);
    EXPECT_EQ(terrain.spawn().feet.y, 30);
}

TEST(Spawn, OnAShoreDoesNotFaceTheOpenSea) {
    const Terrain island(Recipe::parse(R"toml(version = 1
        terrain = { solid = "y < max(-20, 40 - hypot(x, z) / 2)", water = "y < 0" }
        spawn.where = "y < 6")toml"));
    const Spawn spawn = island.spawn();
    const glm::dvec3 ahead = spawn.feet + 20.0 * spawn.look.direction();
    EXPECT_LT(std::hypot(ahead.x, ahead.z), 80);
}

TEST(Spawn, SuitsWorldsOfAnyShape) {
    EXPECT_EQ(Terrain(Recipe::built_in("flat")).spawn().feet, glm::dvec3(0.5, 0, 0.5));
    EXPECT_FALSE(Terrain(Recipe::built_in("void")).spawn().on_ground);
    EXPECT_FALSE(terrain_of("true").spawn().on_ground);
    EXPECT_EQ(terrain_of("3 < x < 5 and y < 7 and 2 < z < 4").spawn().feet.y, 7);
    EXPECT_EQ(terrain_of("y < 100 or y > 1000").spawn().feet.y, 100);
    const Spawn labyrinth = terrain_of("cos(x / 4) + cos(y / 4) + cos(z / 4)").spawn();
    EXPECT_TRUE(labyrinth.on_ground);
    EXPECT_LT(std::abs(labyrinth.feet.y), 64);
}

}  // namespace
}  // namespace fieldstone
