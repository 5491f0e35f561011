#include <fmt/format.h>
#include <gtest/gtest.h>

#include "fieldstone/terrain.h"
#include "recipe/asset.h"
#include "support/elevation_files.h"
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

TEST_P(GoldenHashes, HoldForRealLandWithItsHolesFilled) {
    const auto land = [](int x, int y) { return (x / 7 + y / 5) % 3 == 0 ? -32'768 : 700 + x * y % 97; };
    recipe::Assets files;
    files["N46E007.hgt"] = recipe::Asset::of(testing::raw_square(21, true, land));
    files["a.png"] = recipe::Asset::of(
        testing::mapbox_png(21, [&](int x, int y) { return std::max(land(x, y), -10'000) * 0.9 - 1000; }));
    files["a.tif"] = recipe::Asset::of(testing::tiff_file(testing::mapped_tiff(7, 9, 6e6, {{3072, 3857}}), land));
    const Recipe recipe = Recipe::from_formula(
                              "fract(1e7 * (elevation('N46E007.hgt', 3000x, 3000z) + elevation('a.png', x, y) + "
                              "elevation('a.tif', 3y, 3z) + image('a.tif', x, z))) < 0.5")
                              .with_assets(files);
    EXPECT_EQ(fmt::format("{:016x}", Terrain(recipe, GetParam()).census({{0, 0, 0}, {31, 31, 31}}, 1).hash),
              "5a28b1fb146885d0");
}

INSTANTIATE_TEST_SUITE_P(EveryTarget, GoldenHashes, ::testing::ValuesIn(Terrain::simd_targets()),
                         [](const auto& target) { return target.param; });

}  // namespace
}  // namespace fieldstone
