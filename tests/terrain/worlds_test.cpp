// What the built-in recipes in worlds/ promise.

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <gmock/gmock.h>

#include "base/coordinates.h"
#include "fieldstone/terrain.h"
#include "support/rounds.h"

namespace fieldstone {
namespace {

using ::testing::AllOf;
using ::testing::Ge;
using ::testing::Le;

using Settings = std::vector<std::pair<std::string, std::string>>;

constexpr std::array<glm::ivec3, 4> sides{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
constexpr glm::ivec3 up{0, 1, 0};

Terrain world(std::string_view name, const Settings& settings = {}, std::optional<int> seed = {}) {
    Recipe recipe = Recipe::built_in(name);
    for (const auto& [parameter, value] : settings) {
        recipe.set(parameter, value);
    }
    recipe.set_seed(seed ? *seed : recipe.seed());
    return Terrain(recipe);
}

Box cube(BlockPos corner, int side) {
    return {corner, corner + glm::ivec3(side - 1)};
}

/// The blocks of a box, to look up in any order.
class Snapshot {
public:
    Snapshot(const Terrain& terrain, const Box& box) : box_(box), blocks_(index(box.max) + 1) {
        terrain.for_each_block(box, [this](BlockPos p, Block block) { blocks_[index(p)] = block; });
    }

    [[nodiscard]] Block at(BlockPos p) const { return blocks_.at(index(p)); }

private:
    [[nodiscard]] std::size_t index(BlockPos p) const {
        const std::size_t width = box_.max.x - box_.min.x + 1;
        const std::size_t length = box_.max.z - box_.min.z + 1;
        return ((p.y - box_.min.y) * length + (p.z - box_.min.z)) * width + (p.x - box_.min.x);
    }

    Box box_;
    std::vector<Block> blocks_;
};

// Every world

/// The ends of a number's range, or every value of a boolean or a choice.
std::vector<std::string> extremes_of(const Parameter& parameter) {
    if (parameter.type == Parameter::Type::choice) {
        return parameter.choices;
    }
    if (parameter.type == Parameter::Type::boolean) {
        return {"false", "true"};
    }
    return {fmt::format("{}", parameter.min), fmt::format("{}", parameter.max)};
}

TEST(BuiltInWorlds, HaveGroundAndAirAtTheExtremesOfEachParameter) {
    for (const std::string& name : Recipe::built_in_names()) {
        const Recipe recipe = Recipe::built_in(name);
        for (const Parameter& parameter : recipe.parameters()) {
            for (const std::string& value : extremes_of(parameter)) {
                SCOPED_TRACE(fmt::format("{} with {}={}", name, parameter.name, value));
                Settings settings{{parameter.name, value}};
                if (parameter.name == "sheet") {
                    settings.emplace_back("thickness", "0.3");
                }
                const Census slice = world(name, settings).census({{-128, -64, 0}, {127, 1535, 3}});
                EXPECT_GT(slice.solid, 0);
                EXPECT_TRUE(slice.blocks.contains("air"));
            }
        }
    }
}

TEST(BuiltInWorlds, FitTheMenuAndGiveEachKeyOneMeaning) {
    for (const std::string& name : Recipe::built_in_names()) {
        const Recipe recipe = Recipe::built_in(name);
        EXPECT_THAT(recipe.description().size(), AllOf(Ge(1), Le(70))) << name;
        std::set<std::string> keys;
        for (const Parameter& parameter : recipe.parameters()) {
            for (const std::string& key : parameter.keys) {
                EXPECT_TRUE(keys.insert(key).second) << name << " uses " << key << " twice";
            }
        }
    }
}

TEST(BuiltInWorlds, StartThePlayerInTheOpenWhateverTheSeed) {
    for (const std::string& name : Recipe::built_in_names()) {
        for (int seed = 0; seed < testing::rounds(3); ++seed) {
            const Terrain terrain = world(name, {}, seed);
            const BlockPos feet = block_containing(terrain.spawn().feet);
            EXPECT_EQ(terrain.census({feet, feet + up}).solid, 0) << name << " with seed " << seed;
        }
    }
}

// Surfaces

constexpr std::array surface_names{"gyroid", "schwarz-p", "schwarz-d", "neovius", "lidinoid"};
constexpr Box one_period{{0, 0, 0}, {23, 23, 23}};

Terrain surface(const std::string& name, Settings settings = {}) {
    settings.insert(settings.begin(), {{"surface", name}, {"period", "24"}});
    return world("surfaces", settings);
}

TEST(Surfaces, HaveTheirKnownSolidCounts) {
    const auto solid = [](const char* name) { return surface(name).census(one_period).solid; };
    EXPECT_EQ(solid("gyroid"), 6912);
    EXPECT_EQ(solid("schwarz-d"), 6912);
    EXPECT_EQ(solid("neovius"), 6912);
    EXPECT_EQ(solid("lidinoid"), 6976);
    EXPECT_THAT(solid("schwarz-p"), AllOf(Ge(6816), Le(6816 + 192))) << "192 cells lie exactly on the surface";
}

TEST(Surfaces, TheLidinoidOfTheLiteratureHasUnequalSides) {
    const auto percent_solid = [](int period) {
        const Census census =
            surface("lidinoid", {{"thickness", "-0.15"}, {"period", std::to_string(period)}}).census(cube({}, period));
        return 100 * static_cast<double>(census.solid) / static_cast<double>(census.cells);
    };
    EXPECT_NEAR(percent_solid(24), 36.57, 0.005);
    EXPECT_NEAR(percent_solid(160), 38.5, 0.2);
}

TEST(Surfaces, InvertGivesTheExactComplement) {
    for (const char* name : surface_names) {
        for (Settings settings :
             std::vector<Settings>{{}, {{"thickness", "0.4"}}, {{"thickness", "0.4"}, {"sheet", "true"}}}) {
            const Snapshot plain(surface(name, settings), one_period);
            settings.emplace_back("invert", "true");
            const Snapshot inverted(surface(name, settings), one_period);
            int alike = 0;
            for_each_position(
                one_period, [&](BlockPos p) { alike += plain.at(p).is_solid() == inverted.at(p).is_solid() ? 1 : 0; });
            EXPECT_EQ(alike, 0) << name;
        }
    }
}

TEST(Surfaces, ASheetIsWhatLiesBetweenTwoLevels) {
    for (const char* name : surface_names) {
        const Snapshot sheet(surface(name, {{"thickness", "0.35"}, {"sheet", "true"}}), one_period);
        const Snapshot thick(surface(name, {{"thickness", "0.35"}}), one_period);
        const Snapshot thin(surface(name, {{"thickness", "-0.35"}}), one_period);
        int wall = 0;
        for_each_position(one_period, [&](BlockPos p) {
            ASSERT_EQ(sheet.at(p).is_solid(), thick.at(p).is_solid() && !thin.at(p).is_solid()) << name;
            wall += sheet.at(p).is_solid() ? 1 : 0;
        });
        EXPECT_GT(wall, 1000) << name;
    }
}

TEST(Surfaces, RepeatExactlyABillionBlocksAway) {
    constexpr std::array periods{8, 37, 24, 64, 100, 251, 256};
    for (const char* name : surface_names) {
        for (const int period : std::span(periods).first(testing::rounds(periods.size()))) {
            const Terrain terrain = surface(name, {{"period", std::to_string(period)}});
            const int far = 1'000'000'000 / period * period;
            const auto hash_of_slab = [&](BlockPos corner) {
                return terrain.census({corner, corner + glm::ivec3(period + 8, period + 8, 7)}).hash;
            };
            SCOPED_TRACE(fmt::format("{} with period {}", name, period));
            EXPECT_EQ(hash_of_slab({far - 4, -far - 4, far - 4}), hash_of_slab({-4, -4, -4}));
            EXPECT_NE(hash_of_slab({far - 3, -far - 4, far - 4}), hash_of_slab({-4, -4, -4}));
        }
    }
}

/// How many face-connected pieces the solid or the open cells of one period form, with opposite faces joined.
int pieces(const Terrain& terrain, bool of_solid) {
    const Snapshot blocks(terrain, one_period);
    std::set<std::array<int, 3>> left;
    for_each_position(one_period, [&](BlockPos p) {
        if (blocks.at(p).is_solid() == of_solid) {
            left.insert({p.x, p.y, p.z});
        }
    });
    int count = 0;
    for (; !left.empty(); ++count) {
        std::vector frontier{left.extract(left.begin()).value()};
        while (!frontier.empty()) {
            const std::array<int, 3> cell = frontier.back();
            frontier.pop_back();
            for (int face = 0; face < 6; ++face) {
                const glm::ivec3 next =
                    (glm::ivec3(cell[0], cell[1], cell[2]) + normal_of(static_cast<Face>(face)) + 24) % 24;
                if (left.erase({next.x, next.y, next.z}) > 0) {
                    frontier.push_back({next.x, next.y, next.z});
                }
            }
        }
    }
    return count;
}

TEST(Surfaces, EachSideOfTheGyroidIsOnePiece) {
    EXPECT_EQ(pieces(surface("gyroid"), true), 1);
    EXPECT_EQ(pieces(surface("gyroid"), false), 1);
    EXPECT_EQ(pieces(surface("gyroid", {{"sheet", "true"}, {"thickness", "0.4"}}), false), 2) << "a wall parts them";
}

// Island

struct Trunk {
    BlockPos foot;
    int height = 0;
};

/// The trees in the middle of an island.
class Woods {
public:
    static constexpr int widest_crown = 4;

    Woods(int seed, int sea)
        : blocks_(world("island", {{"sea", std::to_string(sea)}}, seed), around(3 * widest_crown)) {
        for_each_position(around(widest_crown), [&](BlockPos p) {
            if (is_log(p) && !is_log(p + -up)) {
                Trunk& trunk = trunks_.emplace_back(Trunk{.foot = p});
                while (is_log(p + up * trunk.height)) {
                    ++trunk.height;
                }
            }
        });
    }

    /// The part that is checked, and a margin.
    [[nodiscard]] static Box around(int margin) {
        return {{-128 - margin, 6 - margin, -128 - margin}, {127 + margin, 90 + margin, 127 + margin}};
    }

    [[nodiscard]] Block at(BlockPos p) const { return blocks_.at(p); }
    [[nodiscard]] bool is_log(BlockPos p) const { return std::ranges::count(logs_, at(p)) > 0; }
    [[nodiscard]] bool is_leaves(BlockPos p) const { return std::ranges::count(leaves_, at(p)) > 0; }
    [[nodiscard]] const std::vector<Trunk>& trunks() const { return trunks_; }

    /// The trunks whose crowns could reach a column.
    [[nodiscard]] std::vector<Trunk> trunks_near(BlockPos p) const {
        std::vector<Trunk> near;
        std::ranges::copy_if(trunks_, std::back_inserter(near), [&](const Trunk& trunk) {
            return std::max(std::abs(trunk.foot.x - p.x), std::abs(trunk.foot.z - p.z)) <= widest_crown;
        });
        return near;
    }

private:
    std::array<Block, 2> logs_{Block::named("log"), Block::named("pine_log")};
    std::array<Block, 3> leaves_{Block::named("leaves"), Block::named("pine_leaves"), Block::named("blossom")};
    Snapshot blocks_;
    std::vector<Trunk> trunks_;
};

struct SeedAndSea {
    int seed = 0;
    int sea = 0;
};

class IslandTrees : public ::testing::TestWithParam<SeedAndSea> {
protected:
    Woods woods{GetParam().seed, GetParam().sea};
};

TEST_P(IslandTrees, StandOnFlatGrassAboveTheWater) {
    EXPECT_GT(woods.trunks().size(), 10);
    for (const auto& [foot, height] : woods.trunks()) {
        SCOPED_TRACE(fmt::format("the trunk at {},{},{}", foot.x, foot.y, foot.z));
        EXPECT_EQ(woods.at(foot + -up).name(), "grass");
        EXPECT_GT(foot.y, GetParam().sea);
        for (const glm::ivec3 side : sides) {
            EXPECT_FALSE(woods.at(foot + side).is_liquid());
            EXPECT_TRUE(woods.at(foot + side + up * -3).is_solid()) << "the ground falls away";
        }
    }
}

TEST_P(IslandTrees, HaveWholeTrunksThatEndInLeaves) {
    int across_borders = 0;
    for (const auto& [foot, height] : woods.trunks()) {
        EXPECT_GE(height, 4);
        EXPECT_TRUE(woods.is_leaves(foot + up * height)) << foot.x << "," << foot.y << "," << foot.z;
        across_borders += chunk_of(foot) != chunk_of(foot + up * height) ? 1 : 0;
    }
    EXPECT_GT(across_borders, 0);
}

// A crown is symmetrical about its trunk but for nibbles one block deep, so a part that a chunk left out shows as
// leaves with nothing opposite them.
TEST_P(IslandTrees, HaveCrownsThatNoChunkBorderCuts) {
    int across_borders = 0;
    for_each_position(Woods::around(0), [&](BlockPos leaf) {
        if (!woods.is_leaves(leaf)) {
            return;
        }
        const std::vector<Trunk> near = woods.trunks_near(leaf);
        ASSERT_FALSE(near.empty()) << "leaves with no trunk at " << leaf.x << "," << leaf.y << "," << leaf.z;
        if (near.size() == 1) {
            const glm::ivec3 to_trunk{near[0].foot.x - leaf.x, 0, near[0].foot.z - leaf.z};
            const BlockPos opposite = leaf + (2 * to_trunk - glm::sign(to_trunk));
            ASSERT_NE(woods.at(opposite), blocks::air) << opposite.x << "," << opposite.y << "," << opposite.z;
            across_borders += chunk_of(leaf) != chunk_of(opposite) ? 1 : 0;
        }
    });
    EXPECT_GT(across_borders, 10);
}

INSTANTIATE_TEST_SUITE_P(SeedsAndSeaLevels, IslandTrees,
                         ::testing::Values(SeedAndSea{5, 32}, SeedAndSea{1, 8}, SeedAndSea{2, 24}, SeedAndSea{3, 38},
                                           SeedAndSea{4, 44}),
                         [](const auto& test) { return fmt::format("seed{}_sea{}", test.param.seed, test.param.sea); });

/// The height of the ground, trees apart, in each column of the middle of an island, row by row.
std::vector<int> heights_of(const Terrain& island) {
    constexpr int side = 160;
    const std::array ground{blocks::stone, Block::named("grass"), Block::named("sand"), Block::named("snow")};
    std::vector<int> heights(std::size_t{side} * side);
    island.for_each_block({{-side / 2, 0, -side / 2}, {side / 2 - 1, 200, side / 2 - 1}}, [&](BlockPos p, Block block) {
        if (std::ranges::count(ground, block) > 0) {
            int& height = heights[(p.z + side / 2) * side + p.x + side / 2];
            height = std::max(height, p.y);
        }
    });
    return heights;
}

double mean_difference(const std::vector<int>& a, const std::vector<int>& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        sum += std::abs(a[i] - b[i]);
    }
    return sum / static_cast<double>(a.size());
}

/// How much the ground bends within a few blocks.
int roughness(const std::vector<int>& heights) {
    int sum = 0;
    for (std::size_t i = 3; i + 3 < heights.size(); ++i) {
        sum += std::abs(heights[i - 3] - 2 * heights[i] + heights[i + 3]);
    }
    return sum;
}

TEST(Island, AnotherOctaveRoughensTheSameIsland) {
    const auto heights = [](int octaves, int seed) {
        return heights_of(world("island", {{"octaves", std::to_string(octaves)}}, seed));
    };
    for (int octaves = 2; octaves < 5; ++octaves) {
        const std::vector<int> before = heights(octaves, 1);
        const std::vector<int> after = heights(octaves + 1, 1);
        EXPECT_GT(roughness(after), roughness(before)) << octaves;
        EXPECT_LT(mean_difference(before, after), 2) << octaves;
        EXPECT_GT(mean_difference(before, heights(octaves, 2)), 5) << "another seed is another island";
    }
}

TEST(Island, TheSeaRisesAndTheLandStays) {
    const Terrain flooded = world("island", {{"sea", "50"}});
    EXPECT_EQ(heights_of(flooded), heights_of(world("island")));
    EXPECT_FALSE(flooded.census({{-200, 49, -200}, {200, 49, 200}}).blocks.contains("air"));
    EXPECT_FALSE(flooded.census({{-200, 50, -200}, {200, 50, 200}}).blocks.contains("water"));
}

TEST(Island, TheSeaIsOpenFarAwayEvenAtItsShallowest) {
    const Terrain island = world("island", {{"sea", "8"}, {"height", "110"}});
    for (const BlockPos corner : {BlockPos{600, 7, 0}, {-900, 7, 700}, {0, 7, -1'000'000'000}}) {
        EXPECT_EQ(island.census({corner, corner + glm::ivec3(99, 0, 99)}).blocks["water"], 100 * 100);
        EXPECT_EQ(island.census({corner, corner + glm::ivec3(99, 200, 99)}).solid, 0);
    }
}

TEST(Island, AnySeedHasEveryBandAndADryPlaceToStart) {
    for (int seed = 0; seed < 8; ++seed) {
        const Terrain island = world("island", {}, seed);
        Census census = island.census({{-160, 32, -160}, {159, 191, 159}});
        for (const char* name : {"sand", "grass", "stone", "snow", "leaves", "pine_leaves"}) {
            EXPECT_GT(census.blocks[name], 100) << name << " with seed " << seed;
        }
        const Spawn spawn = island.spawn();
        EXPECT_TRUE(spawn.on_ground);
        EXPECT_GT(spawn.feet.y, 32);
    }
}

// Floating island

TEST(FloatingIsland, HasVoidAroundAndUnderIt) {
    for (const Settings& settings : std::vector<Settings>{{}, {{"exaggeration", "2"}, {"frequency", "8"}}}) {
        const Terrain island = world("floating-island", settings);
        const auto filled = [&](const Box& box) {
            Census census = island.census(box);
            return census.cells - census.blocks["air"];
        };
        EXPECT_EQ(filled({{-300, -600, -300}, {299, 400, 299}}), filled({{-80, -200, -80}, {79, 200, 79}}));
        EXPECT_EQ(filled(cube({1'000'000, -64, 1'000'000}, 128)), 0);
        EXPECT_GT(island.census({{-80, -200, -80}, {79, -30, 79}}).blocks["stone"], 100'000) << "a rocky underside";
    }
}

TEST(FloatingIsland, FallsOffToALevelRimThatHoldsItsLakes) {
    const Terrain island = world("floating-island");
    EXPECT_GT(island.census({{-80, -60, -80}, {79, 0, 79}}).blocks["water"], 0);
    for (const glm::ivec3 side : sides) {
        const glm::ivec3 along = glm::ivec3(side.z, 0, side.x) * 78;
        const BlockPos middle = block_containing(glm::dvec3(side) * 79.5 + glm::dvec3(0, -2, 0));
        const Census rim = island.census(Box::between(middle + along, middle + -along));
        EXPECT_EQ(rim.solid, rim.cells);
        EXPECT_EQ(island.census(Box::between(middle + along + up * 3, middle + -along + up * 3)).solid, 0);
    }
}

}  // namespace
}  // namespace fieldstone
