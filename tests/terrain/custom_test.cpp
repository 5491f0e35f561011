// What a program's own generator looks like from afar and in the relief.

#include <gmock/gmock.h>

#include "library/generators.h"
#include "terrain/far/far_generator.h"
#include "terrain/height_survey.h"

namespace fieldstone::terrain {
namespace {

FarColumns far_columns_of(const Recipe& recipe, TilePos tile) {
    const Terrain terrain(recipe);
    const std::unique_ptr<FarGenerator> generator = terrain.compiled()->make_far_generator();
    FarColumns columns;
    columns.reset(tile, {-4096, 4096});
    generator->generate(columns);
    generator->finish(columns);
    return columns;
}

TEST(CustomDistance, ColumnsHaveTheTopsWaterAndSkylinesOfTheFormula) {
    for (const int level : {1, 2, 4, 6}) {
        const FarColumns expected = far_columns_of(testing::terraces_by_formula(), {level, -1, 2});
        for (const bool has_hints : {false, true}) {
            const FarColumns columns = far_columns_of(testing::terraces(has_hints), {level, -1, 2});
            FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
                if (!FarColumns::has({cell.x, 0}) && !FarColumns::has({0, cell.y})) {
                    return;  // formulas leave out the corners of the rim, which touch no face
                }
                ASSERT_FALSE(columns.at(cell).empty() || expected.at(cell).empty());
                const Span top = columns.at(cell).back();
                ASSERT_EQ(top.block, expected.at(cell).back().block) << level;
                ASSERT_EQ(top.heights, expected.at(cell).back().heights) << level;
                ASSERT_EQ(columns.skyline(cell), expected.skyline(cell)) << level;
                ASSERT_LE(columns.at(cell).front().heights.low, -4096);
            });
        }
    }
}

TEST(CustomDistance, ASurfaceRangeFindsAThinIslandInTheSky) {
    struct Slab final : testing::BlockFunction {
        Slab() : BlockFunction([](BlockPos p) { return p.y == 1001 || p.y == 1002 ? blocks::stone : blocks::air; }) {}
        [[nodiscard]] SurfaceRange surface_range(const Box& /*area*/) const override { return {900, 1100}; }
    };
    const FarColumns columns = far_columns_of(testing::recipe_for(std::make_shared<Slab>()), {5, 0, 0});
    ASSERT_THAT(columns.at({3, 3}), ::testing::SizeIs(1));
    EXPECT_EQ(columns.at({3, 3})[0].heights, (Extent{1001, 1003}));
}

TEST(CustomDistance, AGeneratorThatFailsLeavesAir) {
    const Recipe recipe = testing::recipe_for([](BlockPos) -> Block { throw std::out_of_range("no data"); });
    ::testing::internal::CaptureStderr();
    EXPECT_THAT(far_columns_of(recipe, {3, 0, 0}).at({0, 0}), ::testing::IsEmpty());
    EXPECT_THAT(::testing::internal::GetCapturedStderr(), ::testing::HasSubstr("no data"));
}

TEST(CustomRelief, HasTheHeightsOfWholeBlocks) {
    for (const bool has_hints : {false, true}) {
        const HeightSurvey survey = survey_heights({Terrain(testing::terraces(has_hints)).compiled(), 0}, {});
        EXPECT_EQ(survey.fault, "");
        EXPECT_EQ(survey.lowest, -12);
        EXPECT_EQ(survey.highest, 33);
        EXPECT_EQ(survey.sea, 0);
        EXPECT_EQ(survey.bottom, std::nullopt);
    }
}

TEST(CustomRelief, HasThePaintOfItsOutermostBlocks) {
    const HeightPlan plan(Terrain(testing::terraces(true)).compiled(), 0);
    const auto sampler = plan.make_sampler();
    sampler->bind({{0.5, 0.5}, 8});
    const Heights ground = sampler->ground();
    EXPECT_THAT(sampler->top_paint(ground),
                ::testing::Each(::testing::Field(&ColumnPaint::block, Block::named("grass"))));
    EXPECT_EQ(sampler->underside_paint(ground, sampler->underside())[0].block, blocks::stone);
}

}  // namespace
}  // namespace fieldstone::terrain
