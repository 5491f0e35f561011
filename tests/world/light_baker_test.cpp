#include "world/heights/light_baker.h"

#include <glm/geometric.hpp>
#include <glm/packing.hpp>
#include <gtest/gtest.h>

#include "support/random.h"
#include "voxel/chunk_builder.h"
#include "world/heights/half_floats.h"

namespace fieldstone::world {
namespace {

constexpr int no_height = ColumnHeights::none;

/// The outline of a column of three chunks, from y = -32 up, that has some spans.
ColumnHeights outline_of(const std::vector<std::pair<Extent, std::string>>& spans) {
    std::array<ChunkBuilder, 3> builders;
    for (const auto& [heights, name] : spans) {
        for (int y = heights.low; y < heights.high; ++y) {
            builders[floor_divide(y, chunk_size) + 1].set({5, y & 31, 7}, Block::named(name));
        }
    }
    const std::array chunks{builders[0].build(), builders[1].build(), builders[2].build()};
    const HeightTile tile({3, -1, 4}, chunks, 1);
    EXPECT_EQ(tile.at({7, 5}), ColumnHeights());
    return tile.at({5, 7});
}

TEST(HeightTile, TellsGroundFromOverhangsAndShadeFromCover) {
    const std::pair<Extent, std::string> ground{{-32, 3}, "stone"};
    EXPECT_EQ(outline_of({ground}), (ColumnHeights{3, no_height, no_height, 3}));
    EXPECT_EQ(outline_of({ground, {{3, 9}, "water"}}), (ColumnHeights{3, no_height, no_height, 9}));
    EXPECT_EQ(outline_of({ground, {{32, 33}, "planks"}}), (ColumnHeights{3, 32, 33, 33}));
    EXPECT_EQ(outline_of({ground, {{8, 9}, "glass"}}), (ColumnHeights{3, no_height, no_height, 9}));
    EXPECT_EQ(outline_of({{{20, 40}, "stone"}}), (ColumnHeights{no_height, 20, 40, 40}));
    EXPECT_EQ(outline_of({ground, {{3, 4}, "stone_slab"}}), (ColumnHeights{3, no_height, no_height, 4}));
    EXPECT_EQ(outline_of({ground, {{-28, -12}, "air"}, {{7, 11}, "leaves"}}), (ColumnHeights{3, 7, 11, 3}));
}

/// Pillars of random heights on a plain, in the tiles of some levels.
class PillarLand {
public:
    explicit PillarLand(std::uint64_t seed) : seed_(seed) {}

    /// The pillars are as wide as the coarsest cells, so that all levels agree.
    [[nodiscard]] int height_at(glm::dvec2 place) const {
        const glm::ivec2 cell(glm::floor(place / 16.0));
        const double chance = to_unit(hash_of(seed_, cell.x, cell.y));
        return chance < 0.02 ? static_cast<int>(6000 * chance) : 0;
    }

    [[nodiscard]] BakeRequest request(BlockPos eye, glm::dvec3 towards_light) const {
        BakeRequest request{.eye = eye, .side = 128, .levels = 4, .towards_light = towards_light};
        for (int level = 1; level < request.levels; ++level) {
            const glm::ivec2 first = MapSquare::around(eye, level, request.side).first / chunk_size;
            for (int index = 0; index < 16; ++index) {
                request.tiles.push_back(tile_at({level, first.x + index % 4, first.y + index / 4}));
            }
        }
        return request;
    }

private:
    [[nodiscard]] HeightTileRef tile_at(TilePos position) const {
        FarColumns columns;
        columns.reset(position, {-512, 512});
        FarColumns::for_each_cell(0, [&](glm::ivec2 cell) {
            const BlockPos middle = position.middle_of(cell);
            columns.at(cell).push_back({{-512, height_at({middle.x, middle.z})}, blocks::stone});
        });
        return std::make_shared<HeightTile>(columns, hash_of(seed_, position.level, position.x, position.z));
    }

    std::uint64_t seed_;
};

int bake_all(LightBaker& baker, BakeRequest request) {
    int steps = 0;
    for (bool has_more = baker.begin(std::move(request)); has_more; ++steps) {
        has_more = baker.step();
    }
    return steps;
}

TEST(LightBaker, GivesTheSameMapsOnTwoThreadsAsStepByStep) {
    BakeRequest request = PillarLand(3).request({40, 20, -70}, glm::normalize(glm::dvec3(3, 1, 2)));
    request.has_near_shadows = true;
    LightBaker stepped;
    bake_all(stepped, request);
    LightBaker finished;
    ASSERT_TRUE(finished.begin(request));
    finished.finish(2);
    EXPECT_TRUE(std::ranges::equal(stepped.levels(), finished.levels(), {}, &LightBaker::Level::sun_texels,
                                   &LightBaker::Level::sun_texels));
    EXPECT_TRUE(std::ranges::equal(stepped.near_texels(), finished.near_texels()));
}

TEST(HalfFloats, ArePackedAsGlmPacksThem) {
    testing::Random random(1);
    for (int trial = 0; trial < 10'000; ++trial) {
        const glm::vec2 values(std::exp2(random.real(-14, 15.9)), -std::exp2(random.real(-14, 15.9)));
        ASSERT_EQ(pack_halves(values.x, values.y), glm::packHalf2x16(values)) << values.x << " " << values.y;
    }
    EXPECT_EQ(pack_halves(0, 1e-5f), 0);
}

double baked_shadow_height(const LightBaker& baker, int level, glm::dvec2 place) {
    const SweepAxes& axes = baker.axes();
    const int side = baker.request().side;
    const glm::dvec2 cells = (place - glm::dvec2(axes.origin.x, axes.origin.z)) / std::ldexp(1.0, level);
    const auto texel = [&](glm::dvec2 axis) {
        return floor_modulo(static_cast<int>(std::floor(glm::dot(axis, cells))), side);
    };
    const glm::uvec2 words = baker.levels()[level].sun_texels[texel(axes.across()) * side + texel(axes.along())];
    return axes.origin.y + std::ldexp(double{glm::unpackHalf2x16(words.x).x}, level);
}

/// The height of the shadow above a place, from the ground within 400 blocks of it.
double marched_shadow_height(const PillarLand& land, glm::dvec2 place, glm::dvec3 light) {
    const glm::dvec3 step = light / std::hypot(light.x, light.z);
    double height = -1e9;
    for (int taken = 2; taken < 400; ++taken) {
        height = std::max(height, land.height_at(place + glm::dvec2(step.x, step.z) * (1.0 * taken)) - step.y * taken);
    }
    return height;
}

TEST(LightBaker, SweepsGiveTheShadowsThatMarchingDoesInEveryDirection) {
    int shaded = 0;
    int wrong = 0;
    for (int trial = 0; trial < 8; ++trial) {
        testing::Random random(trial);
        const PillarLand land(trial);
        const double angle = 0.785 * (trial + random.real(0, 1));
        const glm::dvec3 light(std::cos(angle), random.real(0.35, 0.7), std::sin(angle));
        const BlockPos eye{random.integer(-900'000, 900'000), random.integer(0, 200), random.integer(-9000, 9000)};
        LightBaker baker;
        bake_all(baker, land.request(eye, light));
        for (int sample = 0; sample < 250; ++sample) {
            const glm::dvec2 place(eye.x + random.real(-90, 90), eye.z + random.real(-90, 90));
            const double expected = std::max(marched_shadow_height(land, place, light), 0.0);
            const double baked = std::max(baked_shadow_height(baker, 1, place), 0.0);
            shaded += expected > 10 ? 1 : 0;
            wrong += std::abs(baked - expected) > 10 ? 1 : 0;
        }
    }
    EXPECT_GT(shaded, 200);
    EXPECT_LT(wrong, shaded / 6) << "only samples within a cell of a shadow's side may differ";
}

TEST(LightBaker, MakesAgainOnlyWhatHasChangedAndGivesWhatAFreshBakerDoes) {
    const PillarLand land(1);
    const glm::dvec3 light(0.6, 0.4, -0.3);
    LightBaker kept;
    const int all_steps = bake_all(kept, land.request({0, 9, 0}, light));
    EXPECT_EQ(bake_all(kept, land.request({5, 20, -5}, light)), 0);
    for (const auto& [eye, towards] : {std::pair(BlockPos{20, 9, 0}, light), {{20, 9, 0}, {-0.2, 0.3, 0.9}}}) {
        const int steps = bake_all(kept, land.request(eye, towards));
        EXPECT_GT(steps, 0);
        EXPECT_LE(steps, all_steps / 2);
        LightBaker fresh;
        bake_all(fresh, land.request(eye, towards));
        for (int level = 0; level < 4; ++level) {
            EXPECT_TRUE(kept.levels()[level].sun_texels == fresh.levels()[level].sun_texels) << level;
        }
    }
}

TEST(ShadeLine, LightPassesBetweenTheShadowsOfOverhangsUntilTheGroundRisesToThem) {
    ShadeLine line;
    line.add_ground(0, 0);
    line.add_overhang({100, 120, 1});
    line.add_overhang({10, 14, 2});
    EXPECT_EQ(line.around(5).high, 0);
    EXPECT_EQ(line.around(12).high, 14);
    EXPECT_EQ(line.around(50).high, 14);
    EXPECT_EQ(line.around(110).high, 120);
    line.add_ground(11, 3);
    EXPECT_EQ(line.around(5).high, 14);
    EXPECT_EQ(line.around(5).from, 2);
    EXPECT_EQ(line.around(110).high, 120);
}

}  // namespace
}  // namespace fieldstone::world
