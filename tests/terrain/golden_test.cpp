#include <fmt/format.h>
#include <gtest/gtest.h>

#include "fieldstone/terrain.h"
#include "terrain/goldens.h"

namespace fieldstone {
namespace {

class GoldenHashes : public ::testing::TestWithParam<std::string> {};

TEST_P(GoldenHashes, HoldOnAnyNumberOfThreads) {
    for (const golden::Golden& golden : golden::goldens()) {
        const Terrain terrain(Recipe::parse(golden.recipe), GetParam());
        for (const int threads : {1, 3}) {
            const Census census = terrain.census(golden.box, threads);
            EXPECT_EQ(fmt::format("{:016x}", census.hash), golden.hash) << golden.recipe;
            EXPECT_GT(census.blocks.size(), 1) << golden.recipe;
        }
    }
}

TEST_P(GoldenHashes, TheOverworldIsTheSameAsOnTheBestTarget) {
    const Recipe recipe = Recipe::built_in("overworld");
    constexpr Box box{{60, -70, -400}, {155, 250, -305}};
    EXPECT_EQ(Terrain(recipe, GetParam()).census(box, 3).hash, Terrain(recipe).census(box, 1).hash);
}

INSTANTIATE_TEST_SUITE_P(EveryTarget, GoldenHashes, ::testing::ValuesIn(Terrain::simd_targets()),
                         [](const auto& target) { return target.param; });

}  // namespace
}  // namespace fieldstone
