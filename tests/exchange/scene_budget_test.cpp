#include <fmt/format.h>

#include "exchange/scene/detail_choice.h"
#include "exchange/scene/unfolding.h"
#include "exchange/scene_files.h"
#include "exchange/simplify/triangle_tree.h"

namespace fieldstone::exchange {
namespace {

using ::testing::Contains;
using testing::Glb;
using ::testing::HasSubstr;
using testing::Triangle;
using testing::unpaired_edges_of;
using testing::volume_within;
using testing::whole_area_of;

using SceneBudgets = testing::SceneFiles;

/// The greatest distance from a corner of some triangles to others.
double farthest_corner(const std::vector<Triangle>& from, const std::vector<Triangle>& to) {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    for (const Triangle& triangle : to) {
        for (const glm::dvec3 corner : triangle) {
            indices.push_back(static_cast<std::uint32_t>(positions.size()));
            positions.emplace_back(corner);
        }
    }
    const TriangleTree tree(positions, indices);
    double farthest = 0;
    for (const Triangle& triangle : from) {
        for (const glm::dvec3 corner : triangle) {
            farthest =
                std::max<double>(farthest, tree.nearest(corner, 1e6f).value_or(TriangleTree::Nearest()).distance);
        }
    }
    return farthest;
}

TEST_F(SceneBudgets, AMeshThatFitsIsWrittenAsItIs) {
    for (const bool is_smooth : {false, true}) {
        glb_of(hills(24), {.is_smooth = is_smooth});
        const std::string full = read("scene.glb");
        const std::uint64_t triangles = exported.triangles;
        glb_of(hills(24), {.is_smooth = is_smooth, .triangles = triangles});
        EXPECT_TRUE(read("scene.glb") == full);
        EXPECT_EQ(exported.error, 0);
        EXPECT_DOUBLE_EQ(progress.fraction(), 1);
        EXPECT_LT(glb_of(hills(24), {.is_smooth = is_smooth, .triangles = triangles - 1}).triangles().size(),
                  triangles);
    }
}

TEST_F(SceneBudgets, TheErrorIsTheDistanceFromTheFullMesh) {
    const std::vector<Triangle> full = glb_of(hills(48), {.is_smooth = true}).triangles();
    const std::vector<Triangle> coarse = glb_of(hills(48), {.is_smooth = true, .triangles = 600}).triangles();
    EXPECT_NEAR(exported.error, farthest_corner(full, coarse), 1e-3);
    EXPECT_LT(exported.error, 1);
    EXPECT_THAT(exported.summary, ::testing::StartsWith(fmt::format("{} triangles, with an error of", coarse.size())));
}

TEST_F(SceneBudgets, SimplifiedSolidsAreClosedAndTheirTilesStayInTheirPlaces) {
    for (int seed = 0; seed < 4; ++seed) {
        const bool is_smooth = seed % 2 == 0;
        const Region region =
            region_of(fmt::format("perlin3(x / 14, y / 14, z / 14, {}) < 0", seed), {{}, {55, 11, 55}});
        const Glb glb = glb_of(region, {.is_smooth = is_smooth, .triangles = 2000, .tile = 32});
        EXPECT_LE(exported.triangles, 2000) << seed;
        EXPECT_GT(exported.triangles, 1900) << seed;
        EXPECT_EQ(unpaired_edges_of(glb.triangles()), 0) << seed;
        EXPECT_NEAR(volume_within(glb.triangles()) / static_cast<double>(census_of(region).solid), 1, 0.1) << seed;
        for (const Triangle& triangle : glb.triangles("Tile_1_0")) {
            ASSERT_TRUE(std::ranges::all_of(triangle, [](glm::dvec3 p) { return p.x >= 31 && p.z <= 33; })) << seed;
        }
    }
}

TEST_F(SceneBudgets, TheBorderOfAPaintOnFlatGroundIsKept) {
    const Recipe recipe = Recipe::parse(R"(version = 2
        terrain = { solid = "y < 0" }
        paint = [{ block = "sand", where = "hypot(x, z) < 15 and y > -1" }, { block = "stone" }])");
    for (const bool is_smooth : {false, true}) {
        const Glb glb =
            glb_of({Terrain(recipe), {{-24, -3, -24}, {23, 2, 23}}}, {.is_smooth = is_smooth, .triangles = 90});
        EXPECT_GT(exported.triangles, 40);
        EXPECT_NEAR(whole_area_of(glb.triangles("", "sand")), 3.14 * 15 * 15, 50);
    }
}

TEST_F(SceneBudgets, SpecksOfPaintGoBeforeTheShapeDoes) {
    const Recipe recipe = Recipe::parse(R"(version = 2
        terrain = { solid = "hypot(x, y, z) < 14" }
        paint = [{ block = "sand", where = "hash(x, y, z) < 0.2" }, { block = "stone" }])");
    glb_of({Terrain(recipe), grown({}, 16)}, {.is_smooth = true, .triangles = 400});
    EXPECT_LT(exported.error, 1);
}

TEST_F(SceneBudgets, WaterStillReachesTheShore) {
    const double area = whole_area_of(glb_of(hills(64), {.is_smooth = true}).triangles("Water_"));
    const Glb glb = glb_of(hills(64), {.is_smooth = true, .triangles = 1200});
    EXPECT_NEAR(whole_area_of(glb.triangles("Water_")) / area, 1, 0.03);
    std::vector<Triangle> at_shore;
    for (const Triangle& triangle : glb.triangles("Water_")) {
        for (const glm::dvec3 corner : triangle) {
            if (std::min(corner.x, corner.z) > 1 && std::max(corner.x, corner.z) < 63) {
                at_shore.push_back({corner, corner, corner});
            }
        }
    }
    EXPECT_LT(farthest_corner(at_shore, glb.triangles("Tile_")), 0.6);
}

TEST_F(SceneBudgets, SimplifiedGroundKeepsTheFormulasNormals) {
    const Glb glb = glb_of(region_of("hypot(x, y, z) < 12", grown({}, 14)), {.is_smooth = true, .triangles = 150});
    const auto positions = glb.attribute<glm::vec3>("stone", "POSITION");
    const auto normals = glb.attribute<glm::vec3>("stone", "NORMAL");
    for (std::size_t i = 0; i < positions.size(); ++i) {
        ASSERT_LT(glm::distance(normals[i], (positions[i] - 14.0f) / 12.0f), 0.03);
    }
}

TEST_F(SceneBudgets, AThinSheetAndASmallShapeStayWhole) {
    const Region region = region_of("(abs(y - 3 * sin(x / 6)) < 0.3 and hypot(x, z) < 18) or hypot(x, y - 14, z) < 1.2",
                                    {{-20, -6, -20}, {19, 17, 19}});
    const std::vector<Triangle> full = glb_of(region, {.is_smooth = true}).triangles();
    const std::vector<Triangle> coarse = glb_of(region, {.is_smooth = true, .triangles = 300}).triangles();
    EXPECT_EQ(unpaired_edges_of(coarse), 0);
    EXPECT_NEAR(whole_area_of(coarse) / whole_area_of(full), 1, 0.1);
    EXPECT_LT(farthest_corner(full, coarse), 1.5);
}

TEST_F(SceneBudgets, ASealedCaveGivesItsTrianglesToTheOutside) {
    const Glb glb = glb_of(region_of("10 < hypot(x, y, z) < 13", grown({}, 15)), {.is_smooth = true, .triangles = 800});
    const auto inside = std::ranges::count_if(
        glb.triangles(), [](const Triangle& triangle) { return glm::length(triangle[0] - 15.0) < 11; });
    EXPECT_GT(inside, 0);
    EXPECT_LT(inside, 800 / 4);
    EXPECT_THAT(exported.notes, Contains(HasSubstr("sealed caves")));
}

TEST_F(SceneBudgets, OnlyALargeBoxWithoutEditsOrThinPartsGetsACoarserDetail) {
    const Box wide{{0, -8, 0}, {1023, 7, 1023}};
    const auto detail_for = [&](const Region& region, const ExportOptions& options) {
        return scene::choose_surface({region, {}, options, progress}, 1000).detail;
    };
    const Region gentle = region_of("y < 4 * sin(x / 40)", wide);
    EXPECT_LT(detail_for(gentle, {.is_smooth = true}), 1);
    EXPECT_EQ(detail_for(gentle, {.is_smooth = true, .tile = 32}), 1);
    EXPECT_EQ(detail_for(region_of("y < 4 * sin(x / 40)", {wide.min, {63, 7, 63}}), {.is_smooth = true}), 1);
    EXPECT_EQ(detail_for(built("flat", {"set 5,3,5 bricks"}, wide), {.is_smooth = true}), 1);
    const Region pegs = region_of("y < -7 or (y < -3 and mod(floor(x), 8) < 1 and mod(floor(z), 8) < 1)", wide);
    EXPECT_GE(detail_for(pegs, {.is_smooth = true}), 0.5);
}

TEST_F(SceneBudgets, ASliverThatLiesOverItsNeighbourIsUnfolded) {
    // The point 3 lies within the first triangle, so the second one faces down.
    scene::FacetMesh mesh;
    mesh.positions = {{0, 0, 0}, {8, 0, 0}, {4, 0, -4}, {4, 0, -1}, {4, 0, 4}};
    mesh.indices = {0, 1, 2, 1, 0, 3, 3, 0, 4, 1, 3, 4};
    mesh.facets.resize(4);
    scene::unfold_slivers(mesh);
    for (std::size_t i = 0; i < mesh.size(); ++i) {
        EXPECT_GT(testing::area_of({mesh.corner(i, 0), mesh.corner(i, 1), mesh.corner(i, 2)}).y, 0);
    }
}

TEST_F(SceneBudgets, TooSmallABudgetNamesTheLeastThatIsMetAndTreesMakeRoomForIt) {
    const Region region =
        hills(96, R"(trees = [{ shape = "round", height = 5, radius = 2, spacing = 9, on = "grass" }])");
    const auto refusal_of = [&](std::uint64_t budget) {
        return testing::error_of(
            [&] { return glb_of(region, {.triangles = budget, .tile = 32, .with_collision = true}); });
    };
    const std::string error = refusal_of(10);
    ASSERT_THAT(error, HasSubstr("is enough"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    const std::uint64_t least = std::stoul(error.substr(error.find("one of ") + 7));
    EXPECT_EQ(refusal_of(least - 1), error);
    EXPECT_LE(glb_of(region, {.triangles = least, .tile = 32, .with_collision = true}).triangles().size(), least);
    EXPECT_DOUBLE_EQ(progress.fraction(), 1);
}

TEST_F(SceneBudgets, FencesGiveWayToABudgetAndInCoarseLevels) {
    const Region region =
        built("flat", {"fill 1,0,2:22,0,2 planks_fence", "fill 1,0,6:22,0,6 planks_fence"}, {{0, -2, 0}, {23, 3, 9}});
    for (const bool is_smooth : {false, true}) {
        const Glb tight = glb_of(region, {.is_smooth = is_smooth, .triangles = 100});
        EXPECT_TRUE(tight.triangles("", "planks").empty());
        EXPECT_THAT(exported.notes, Contains(HasSubstr("fences")));
        EXPECT_NEAR(volume_within(tight.triangles()), 24 * 2 * 10, 1);

        const Glb levels = glb_of(region, {.is_smooth = is_smooth, .levels_of_detail = 2});
        EXPECT_FALSE(levels.triangles("Tile_0_0_LOD0", "planks").empty());
        EXPECT_TRUE(levels.triangles("Tile_0_0_LOD2", "planks").empty());
    }
}

TEST_F(SceneBudgets, AMeshThatIsSimplifiedInPiecesIsClosedAndTheSameOnAnyThreads) {
    const Region region = region_of("perlin3(x / 4, y / 4, z / 4) < 0", {{}, {127, 11, 95}});
    const Glb glb = glb_of(region, {.threads = 1, .triangles = 30'000, .tile = 64});
    const std::string alone = read("scene.glb");
    EXPECT_EQ(unpaired_edges_of(glb.triangles()), 0);
    EXPECT_NEAR(static_cast<double>(exported.triangles), 29'500, 500);
    glb_of(region, {.threads = 3, .triangles = 30'000, .tile = 64});
    EXPECT_TRUE(read("scene.glb") == alone);
}

}  // namespace
}  // namespace fieldstone::exchange
