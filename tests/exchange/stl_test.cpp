#include <numbers>

#include <fmt/format.h>

#include "exchange/manifold.h"
#include "support/random.h"
#include "support/shaped_blocks.h"

namespace fieldstone::exchange {
namespace {

using ::testing::Contains;
using testing::flaw_of;
using ::testing::HasSubstr;
using testing::Triangle;
using testing::value_at;
using testing::volume_within;

constexpr ExportOptions smooth{.is_smooth = true};

class Stl : public testing::MeshExport {
protected:
    /// The triangles of a file that must be fit to print.
    std::vector<Triangle> print(const Region& region, ExportOptions options = {}) {
        const std::string bytes = write(region, "print.stl", options);
        EXPECT_EQ(bytes.size(), 84 + std::size_t{50} * value_at<std::uint32_t>(bytes, 80));
        std::vector<Triangle> triangles;
        int wrong_normals = 0;
        for (std::size_t offset = 84; offset < bytes.size(); offset += 50) {
            const auto [normal, a, b, c] = value_at<std::array<glm::vec3, 4>>(bytes, offset);
            triangles.push_back({a, b, c});
            const glm::dvec3 true_normal = glm::normalize(testing::area_of(triangles.back()));
            wrong_normals += glm::distance(true_normal, glm::dvec3(normal)) < 1e-4 ? 0 : 1;  // NaN for no area
        }
        EXPECT_EQ(wrong_normals, 0);
        EXPECT_EQ(flaw_of(triangles), "");
        return triangles;
    }

    /// A box of an empty world, with some blocks in it.
    Region holding(const edit::SetBlocks& blocks, const Box& box) {
        const std::shared_ptr save = store::Save::begin(Recipe::built_in("void"), saves.path());
        std::ignore = edit::Editor(save, "Ada").apply(blocks, progress);
        return {Terrain(save->recipe()), box, save};
    }
};

TEST_F(Stl, ABlockStandsInMillimetresWithZUpAndIsNotMirrored) {
    const Region region =
        region_of("hypot(x - 1000001.5, y - 2.5, z + 9.5) < 0.1", {{1000000, 0, -10}, {1000003, 3, -6}});
    const std::vector<Triangle> triangles = print(region, {.millimetres = 2});
    EXPECT_EQ(triangles.size(), 12);
    EXPECT_DOUBLE_EQ(volume_within(triangles), 8);
    for (const Triangle& triangle : triangles) {
        EXPECT_EQ(glm::abs(triangle[0] - glm::dvec3(3, 9, 5)), glm::dvec3(1));
    }
}

TEST_F(Stl, EveryArrangementOfEightBlocksIsAManifold) {
    // Arrangement n is at x = 3n and the block after it.
    const Region region =
        region_of("x % 3 < 2 and floor(floor(x / 3) / 2^(floor(x % 3) + 2 * floor(y) + 4 * floor(z)) + 1e-4) % 2 > 0.5",
                  {{0, 0, 0}, {767, 1, 1}});
    EXPECT_NEAR(volume_within(print(region)), 1024, 0.5);
    EXPECT_THAT(notes, Contains(HasSubstr("1/1024 of a block")));
    EXPECT_GT(volume_within(print(region, smooth)), 0);
}

TEST_F(Stl, RandomBlocksAreAManifoldOfTheirOwnVolume) {
    for (const double share : {0.2, 0.5, 0.8}) {
        const Region region = region_of(fmt::format("hash(x, y, z) < {}", share), {{-7, -7, -7}, {6, 6, 6}});
        const auto blocks = static_cast<double>(region.terrain.census(region.box).solid);
        EXPECT_NEAR(volume_within(print(region, {.millimetres = 0.1})) * 1000, blocks, 0.002 * blocks) << share;
    }
}

TEST_F(Stl, TheLongestBoxIsAManifoldToItsFarEnd) {
    const Region region = region_of("x > 16360 and hash(x, y, z) < 0.5", {{0, 0, 0}, {16383, 5, 5}});
    EXPECT_GT(volume_within(print(region, {.millimetres = 0.3})), 0);
    EXPECT_GT(volume_within(print(region, {.is_smooth = true, .millimetres = 0.3})), 0);
}

TEST_F(Stl, WaterAndPlantsAreLeftOut) {
    const Region region =
        built("void", {"fill 0,0,0:1,0,0 glass", "set 0,1,0 water", "set 1,1,0 poppy"}, {{}, {3, 3, 3}});
    EXPECT_DOUBLE_EQ(volume_within(print(region)), 2);
    EXPECT_THAT(notes, Contains(HasSubstr("water and plants")));
}

TEST_F(Stl, AShapeHasItsOwnVolume) {
    for (const auto& [name, volume] : {std::pair("stone_stairs", 0.75),
                                       {"stone_slope[half=top]", 0.5},
                                       {"stone_slope[shape=inner_left]", 2.0 / 3},
                                       {"glass_pane[north=true]", 18 / 256.0}}) {
        EXPECT_NEAR(volume_within(print(holding({{{{}, Block::named(name)}}}, {}))) / volume, 1, 0.02) << name;
    }
    EXPECT_THAT(notes, Contains(HasSubstr("shell")));
}

TEST_F(Stl, EveryStateOfEveryShapeIsAManifoldAmongCubesAndShapes) {
    testing::Random random(1);
    const std::vector<Block> states = testing::every_state_of(blocks::stone);
    for (const int start : {0, 16'370}) {
        edit::SetBlocks blocks;
        std::size_t next = 0;
        for_each_position({{start, 0, 0}, {start + 11, 11, 11}}, [&](BlockPos at) {
            const Block cube = random.chance(0.5) ? blocks::stone : blocks::air;
            blocks.cells.push_back({at, random.chance(0.5) ? cube : states[next++ * 101 % states.size()]});
        });
        ASSERT_GT(next, states.size());
        EXPECT_GT(volume_within(print(holding(blocks, {{}, {start + 11, 11, 11}}), {.millimetres = 0.3})), 0);
    }
}

TEST_F(Stl, EveryShapeBesideEveryOtherIsAManifold) {
    std::map<std::string_view, std::vector<Block>> states;
    for (const Block block : testing::every_state_of(blocks::stone)) {
        states[block.shape()].push_back(block);
    }
    testing::Random random(2);
    edit::SetBlocks blocks;
    for (int x = 0; const auto& first : states) {
        for (int z = 0; const auto& second : states) {
            const BlockPos at{3 * x, 0, 3 * z++};
            blocks.cells.push_back({at, random.pick(first.second)});
            blocks.cells.push_back({at + normal_of(face_on(z % 3, true)), random.pick(second.second)});
        }
        ++x;
    }
    EXPECT_GT(volume_within(print(holding(blocks, {{}, {99, 1, 99}}))), 0);
}

TEST_F(Stl, SmoothSpheresHaveTheirTrueVolume) {
    for (const double radius : {5.0, 8.0, 10.0, 30.0}) {
        const Region region = region_of(fmt::format("x^2 + y^2 + z^2 < {}^2", radius), grown({}, 32));
        const double volume = 4 * std::numbers::pi / 3 * radius * radius * radius;
        EXPECT_NEAR(volume_within(print(region, smooth)) / volume, 1, radius < 8 ? 0.015 : 0.006) << radius;
    }
}

TEST_F(Stl, ASmoothSurfaceIsCutOffExactlyAtTheBox) {
    for (const int side : {1, 28, 29, 30, 58}) {
        const Box box{{world_limit - side, 0, -2}, {world_limit - 1, 19, side - 3}};
        EXPECT_NEAR(volume_within(print(region_of("y < 7.25", box), smooth)), 7.25 * side * side, 1e-6) << side;
        EXPECT_NEAR(volume_within(print(region_of("y < 20", box), smooth)), 20 * side * side, 1e-6) << side;
    }
}

TEST_F(Stl, ASmoothGyroidFillsHalfOfItsPeriod) {
    const Region region{Terrain(Recipe::built_in("surfaces")), {{-20, -20, -20}, {43, 43, 43}}};
    EXPECT_NEAR(volume_within(print(region, smooth)) / (64 * 64 * 64), 0.5, 0.001);
}

TEST_F(Stl, EvenNoiseHasASmoothManifold) {
    const Region region = region_of("hash(x, y, z) < 0.5", {{0, 0, 0}, {34, 9, 9}});
    EXPECT_NEAR(volume_within(print(region, smooth)) / 3500, 0.5, 0.2);
}

TEST_F(Stl, ASmoothSurfaceFollowsEdits) {
    const Region region = built("flat", {"fill -20,0,-20:19,9,19 bricks", "fill -5,-9,-5:4,9,4 air"}, grown({}, 30));
    EXPECT_NEAR(volume_within(print(region, smooth)), 61 * 61 * 30 + 16'000 - 1900, 50);
    EXPECT_THAT(notes, Contains(HasSubstr("whole cubes")));
}

}  // namespace
}  // namespace fieldstone::exchange
