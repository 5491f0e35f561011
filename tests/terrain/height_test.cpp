#include <set>

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include "fieldstone/terrain.h"
#include "support/random.h"
#include "terrain/formulas/sampler.h"
#include "terrain/height_survey.h"

namespace fieldstone::terrain {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::IsNan;

HeightPlan plan_of(std::string_view formula, double level = 0) {
    return {Terrain(Recipe::from_formula(formula)).compiled(), level};
}

HeightSurvey survey_of(std::string_view keys, glm::dvec2 place = {}) {
    return survey_heights({Terrain(Recipe::parse(fmt::format("version = 1\n{}", keys))).compiled(), 0}, place);
}

/// The highest solid block of each column, by looking at every layer.
std::vector<int> top_blocks(const FormulaTerrain& compiled, const HeightGrid& grid) {
    std::vector<BlockPos> columns(formula::layer_cells);
    for (int cell = 0; cell < formula::layer_cells; ++cell) {
        columns[cell] = block_containing({grid.place_of(cell).x, 0, grid.place_of(cell).y});
    }
    Sampler sampler(compiled, formula::Layout::scattered, formula::Skipping::off);
    sampler.bind_columns(columns);
    std::vector<int> tops(columns.size());
    for (int y = -200; y < 600; ++y) {
        sampler.where(FormulaTerrain::solid_output, y).for_each([&](int cell) { tops[cell] = y; });
    }
    return tops;
}

TEST(Heights, TheOverworldsLieWithinHalfABlockOfItsTopBlocks) {
    const HeightPlan plan(Terrain(Recipe::built_in("overworld")).compiled(), 0);
    const auto sampler = plan.make_sampler();
    testing::Random random(5);
    for (const double stride : {1, 8, 64}) {
        const HeightGrid grid{{random.integer(-1'000'000'000, 1'000'000'000) + 0.5, 0.5}, stride};
        sampler->bind(grid);
        const Heights heights = sampler->ground();
        const std::vector<int> tops = top_blocks(*plan.compiled->formulas(), grid);
        for (std::size_t cell = 0; cell < tops.size(); ++cell) {
            ASSERT_NEAR(heights[cell], tops[cell] + 1, 0.5) << "stride " << stride << ", cell " << cell;
        }
    }
}

TEST(Heights, AreSmoothAboveCavesAndFarFromTheOrigin) {
    const HeightPlan plan = plan_of("y < 1e9 + 9 * sin(x / 7) and not perlin3(x / 9, y / 9, z / 9) / 100 > 1", 1e9);
    const auto sampler = plan.make_sampler();
    const HeightGrid grid{{1e9 + 0.5, 0.5}, 1};
    sampler->bind(grid);
    const Heights heights = sampler->ground();
    for (int cell = 0; cell < formula::layer_cells; ++cell) {
        ASSERT_NEAR(plan.base + double{heights[cell]}, 1e9 + 9 * std::sin(grid.place_of(cell).x / 7), 1e-3);
    }
}

TEST(Heights, AThinPlateHasATopAnUndersideAndNothingBesideIt) {
    const HeightPlan plan = plan_of("x < 0 and 700.25 < y < 700.875");
    const auto sampler = plan.make_sampler();
    sampler->bind({{-63.5, 0.5}, 64});
    EXPECT_EQ(sampler->ground()[0], 700.875f);
    EXPECT_EQ(sampler->underside()[0], 700.25f);
    EXPECT_THAT(sampler->ground()[1], IsNan());
    EXPECT_THAT(sampler->water(sampler->ground()), Each(IsNan()));
}

TEST(Heights, AreFoundWhereBoundsShowNothing) {
    const HeightPlan plan = plan_of("lattice(y, 4) < 3.25");
    const auto sampler = plan.make_sampler();
    sampler->bind({{0.5, 0.5}, 256});
    EXPECT_THAT(sampler->ground(), Each(3.25f));
}

Paints top_paint_of(const Terrain& terrain, const HeightGrid& grid) {
    const HeightPlan plan(terrain.compiled(), 0);
    const auto sampler = plan.make_sampler();
    sampler->bind(grid);
    return sampler->top_paint(sampler->ground());
}

TEST(SurfacePaint, IsThatOfTheOverworldsTopBlocksButAtBorders) {
    const Terrain terrain(Recipe::built_in("overworld"));
    const HeightGrid grid{{-1023.5, -1023.5}, 64};
    const Paints paints = top_paint_of(terrain, grid);
    const std::vector<int> tops = top_blocks(*terrain.compiled()->formulas(), grid);
    std::set<Block> seen;
    for (int cell = 0; cell < formula::layer_cells; cell += 7) {
        const BlockPos top = block_containing({grid.place_of(cell).x, tops[cell], grid.place_of(cell).y});
        terrain.for_each_block({top, top}, [&](BlockPos /*at*/, Block block) {
            EXPECT_TRUE(paints[cell].block == block || paints[cell].clearance < 0.1f) << "cell " << cell;
            seen.insert(block);
        });
    }
    EXPECT_GE(seen.size(), 4);
}

TEST(SurfacePaint, KnowsHowFarABorderIsAndHasNoneBetweenRulesOfOneBlock) {
    const Terrain terrain(Recipe::parse(R"toml(version = 2
        terrain.solid = "y < x / 2"
        paint = [{ block = "sand", where = "x < 20" }, { block = "sand", where = "y < 20.75" },
                 { colour = "rgb(z / 255, 0, 1)", where = "depth == 0" }])toml"));
    const Paints paints = top_paint_of(terrain, {{0.5, 51}, 8});
    EXPECT_EQ(paints[2].clearance, ColumnPaint::far_from_border);
    EXPECT_EQ(paints[5].block, Block::named("sand"));
    EXPECT_FLOAT_EQ(paints[5].clearance, 0.25f) << "the border is at x = 42.5";
    EXPECT_FLOAT_EQ(paints[6].clearance, 0.75f);
    EXPECT_EQ(paints[6].block, Block::coloured(0x3300ff));
}

TEST(SurfacePaint, OfLevelGroundIsThatOfItsBlocksAndHasItsForest) {
    const Terrain terrain(Recipe::parse(R"(version = 2
        terrain.solid = "y < 3.4"
        paint = [{ block = "snow", where = "y > 2.6" }, { block = "grass" }]
        trees = [{ leaves = "blossom", on = "grass", where = "x > 8" }, { on = "snow" }])"));
    const Paints paints = top_paint_of(terrain, {{0.5, 0.5}, 16});
    EXPECT_EQ(paints[0].block, Block::named("grass"));
    EXPECT_EQ(paints[0].forest, 0);
    EXPECT_EQ(paints[1].leaves, Block::named("blossom"));
    EXPECT_GT(paints[1].forest, 0);
}

/// A round island, whose rivers run outwards.
constexpr std::string_view drained_island = R"toml(version = 2
    terms.h = "drain(150 - hypot(x, z) / 20 + 9 * perlin2(x / 700, z / 700), 0, 192, 1, 0, 3)"
    terrain = { solid = "y < h", water = "y < water_level(h)" })toml";

TEST(Heights, AreTheSameForAPicture) {
    const HeightPlan plan(Terrain(Recipe::parse(drained_island)).compiled(), 0);
    const auto sampler = plan.make_sampler();
    const auto surface = [&](bool is_for_picture) {
        sampler->bind({{-3199.5, -3199.5}, 200, is_for_picture});
        Heights heights = sampler->ground();
        std::ranges::transform(heights, sampler->water(heights), heights.begin(),
                               [](float ground, float water) { return std::fmax(ground, water); });
        return heights;
    };
    EXPECT_EQ(surface(true), surface(false));
}

TEST(Streams, LeadFromColumnsToTheRiversBetweenThem) {
    const HeightPlan plan(Terrain(Recipe::parse(drained_island)).compiled(), 0);
    const auto sampler = plan.make_sampler();
    const HeightGrid grid{{500.5, 500.5}, 48, /*is_for_picture=*/true};
    sampler->bind(grid);
    const Streams streams = sampler->streams();
    int leads = 0;
    int finds = 0;
    for (int cell = 0; cell < formula::layer_cells; ++cell) {
        if (streams[cell].distance > 0.1f && streams[cell].distance < 0.6f) {
            sampler->bind({grid.place_of(cell) + glm::dvec2(streams[cell].to_middle) * grid.stride - 4.0, 0.25});
            const Heights water = sampler->water(sampler->ground());
            ++leads;
            finds += std::ranges::all_of(water, [](float level) { return std::isnan(level); }) ? 0 : 1;
        }
    }
    EXPECT_GT(leads, 30);
    EXPECT_GT(finds, 0.9 * leads) << "there is water within 4 blocks, but for a few at bends";
}

TEST(Streams, AreNotDrawnInALake) {
    const Terrain terrain(Recipe::parse(R"toml(version = 2
        terms.h = "drain(150 - abs(hypot(x, z) - 2000) / 20, 0, 192, 0, 1)"
        terrain = { solid = "y < h", water = "y < water_level(h)" })toml"));
    const HeightPlan plan(terrain.compiled(), 0);
    const auto sampler = plan.make_sampler();
    sampler->bind({{0.5, 0.5}, 16, /*is_for_picture=*/true});
    EXPECT_THAT(sampler->water(sampler->ground()), Each(::testing::Gt(50)));
    EXPECT_THAT(sampler->streams(), Each(::testing::Field(&ColumnStream::half_width, 0)));
}

TEST(HeightSurvey, TakesTheLowestWaterForTheSeaEvenBesideALargerLake) {
    EXPECT_EQ(survey_of("terrain = { solid = 'y < -9', water = 'y < if(x < -1500, 2, 300)' }").sea, 2);
    EXPECT_EQ(survey_of("terrain = { solid = 'y < -90', water = 'y < if(hypot(x, z) < 150, -50, 2)' }").sea, 2);
}

TEST(HeightSurvey, FindsAnIslandInAnEndlessSea) {
    const HeightSurvey survey =
        survey_of("[terrain]\nsolid = 'y < max(90 - hypot(x - 300, z) / 2, -20)'\nwater = 'y < 10'");
    ASSERT_TRUE(survey.island);
    const HeightSurvey::Island island = survey.island.value_or(HeightSurvey::Island());
    EXPECT_LT(distance(island.centre, {300, 0}), 16);
    EXPECT_NEAR(island.radius, 160, 16);
    EXPECT_EQ(survey.sea, 10);
    EXPECT_EQ(survey.lowest, -20);
    EXPECT_NEAR(survey.highest, 90, 6);
    EXPECT_FALSE(survey.bottom);
}

TEST(HeightSurvey, ABallHasAKeelAndAPlainIsNoIsland) {
    EXPECT_NEAR(survey_of("terrain.solid = 'hypot(x, y, z) < 12'").bottom.value_or(0), -12, 0.1);
    const HeightSurvey plain = survey_of("terrain.solid = 'y < 7'", {1e9, -1e9});
    EXPECT_FALSE(plain.island || plain.bottom || plain.sea);
    EXPECT_EQ(plain.nearby, 7);
}

TEST(HeightSurvey, SaysWhyThereIsNoSurface) {
    EXPECT_THAT(survey_of("terrain.solid = 'false'").fault, HasSubstr("no ground or water"));
    EXPECT_THAT(survey_of("terrain.solid = 'y > 0'").fault, HasSubstr("still filled at y = 4096"));
    EXPECT_THAT(survey_of("[terrain]\nsolid = 'y < 4'\nperiod = 16").fault, HasSubstr("repeats"));
}

}  // namespace
}  // namespace fieldstone::terrain
