#include <set>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "exchange/scene_files.h"

namespace fieldstone::exchange {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using testing::Glb;
using ::testing::HasSubstr;
using testing::Triangle;
using testing::unpaired_edges_of;
using testing::volume_within;
using testing::whole_area_of;

using Scenes = testing::SceneFiles;

constexpr const char* trees_and_plants = R"(
    trees = [{ shape = "round", height = 5, radius = 2, spacing = 9, on = "grass" }]
    plants = [{ block = "poppy", chance = 0.1 }])";

std::array<glm::dvec3, 2> extremes_of(const std::vector<Triangle>& triangles) {
    std::array extremes{triangles.at(0)[0], triangles.at(0)[0]};
    for (const Triangle& triangle : triangles) {
        for (const glm::dvec3 corner : triangle) {
            extremes = {glm::min(extremes[0], corner), glm::max(extremes[1], corner)};
        }
    }
    return extremes;
}

/// Whether a point is away from the sides and the bottom of `hills(48)`.
bool is_inland(glm::dvec3 point) {
    return std::min({point.x, point.y, point.z}) > 1 && std::max(point.x, point.z) < 47;
}

TEST_F(Scenes, ASmallExportIsOneTileWhereverItLies) {
    const Glb glb = glb_of(region_of("true", {{-7, 0, -7}, {248, 0, 40}}));
    EXPECT_THAT(glb.names(), ElementsAre("Tile_0_0"));
    EXPECT_EQ(glb.children_of("Tiles").size(), 1);
}

TEST_F(Scenes, TilesAreARegularGridOfWholeSections) {
    const Glb glb = glb_of(region_of("true", {{}, {149, 3, 69}}), {.tile = 50});
    EXPECT_THAT(glb.names(), ElementsAre("Tile_0_0", "Tile_1_0", "Tile_2_0", "Tile_0_1", "Tile_1_1", "Tile_2_1"));
    EXPECT_THAT(extremes_of(glb.triangles("Tile_1_0")), ElementsAre(glm::dvec3(64, 0, 0), glm::dvec3(128, 4, 64)));
    EXPECT_THAT(extremes_of(glb.triangles("Tile_2_1")), ElementsAre(glm::dvec3(128, 0, 64), glm::dvec3(150, 4, 70)));
    EXPECT_THAT(exported.notes, Contains(HasSubstr("its side is 64 and not 50")));
    EXPECT_DOUBLE_EQ(volume_within(glb.triangles()), 150 * 4 * 70);
}

TEST_F(Scenes, TooManyTilesAreRefused) {
    EXPECT_THAT(testing::error_of([&] {
                    return glb_of(region_of("true", {{}, {9999, 0, 9999}}), {.tile = 32});
                }),
                HasSubstr("choose larger tiles"));
}

TEST_F(Scenes, SmoothTilesHaveNoCracks) {
    const Glb glb = glb_of(hills(48), {.is_smooth = true, .tile = 32});
    EXPECT_EQ(glb.names("Tile_").size(), 4);
    EXPECT_EQ(unpaired_edges_of(glb.triangles("Tile_")), 0);
    EXPECT_GT(unpaired_edges_of(glb.triangles("Tile_0_0")), 0);
    EXPECT_DOUBLE_EQ(progress.fraction(), 1);
}

TEST_F(Scenes, WaterIsAnObjectOfItsOwn) {
    for (const bool is_smooth : {false, true}) {
        const Glb glb = glb_of(hills(48), {.is_smooth = is_smooth});
        EXPECT_THAT(glb.names(), ElementsAre("Tile_0_0", "Water_0_0"));
        EXPECT_EQ(glb.triangles("Water_0_0").size(), glb.triangles("", "water").size());
        std::vector<Triangle> top = glb.triangles("Water_0_0");
        std::erase_if(top, [](const Triangle& triangle) { return !std::ranges::all_of(triangle, is_inland); });
        EXPECT_NEAR(extremes_of(top)[0].y, 8, 0.05);
        EXPECT_NEAR(extremes_of(top)[1].y, 8, 0.1);  // smooth water climbs its shore a little
    }
}

TEST_F(Scenes, SmoothGroundHasTheTexturesOfItsPaintAtTheSizeOfABlock) {
    const Glb glb = glb_of(hills(48), {.is_smooth = true});
    EXPECT_NEAR(extremes_of(glb.triangles("Tile_", "sand"))[1].y, 10, 1.5);
    EXPECT_NEAR(extremes_of(glb.triangles("Tile_", "grass"))[0].y, 10, 1);
    const auto positions = glb.attribute<glm::vec3>("grass", "POSITION");
    const auto uvs = glb.attribute<glm::vec2>("grass", "TEXCOORD_0");
    for (std::size_t i = 0; i < positions.size(); ++i) {
        ASSERT_TRUE(!is_inland(positions[i]) || uvs[i] == glm::vec2(positions[i].x, positions[i].z));
    }
}

TEST_F(Scenes, WhatWasBuiltOnSmoothGroundHasTheFacesOfItsBlocks) {
    // The wall crosses a border of chunks, and one of tiles.
    const Region region =
        built("flat", {"fill -4,0,3:35,6,3 bricks", "fill 25,1,3:29,5,3 glass", "set 0,0,6 planks_stairs"},
              {{-5, -2, 0}, {40, 8, 8}});
    const double stairs = whole_area_of(glb_of(region).triangles("", "planks"));
    for (const auto& budget : {std::optional<std::uint64_t>(), std::optional<std::uint64_t>(400)}) {
        const Glb glb = glb_of(region, {.is_smooth = true, .triangles = budget, .tile = 32, .with_collision = true});
        EXPECT_NEAR(whole_area_of(glb.triangles("", "glass")), 2 * 25, 1e-3);
        EXPECT_NEAR(whole_area_of(glb.triangles("", "bricks")), 2 * (40 * 7 - 25) + 2 * (40 + 7) + 4 * 5, 1e-3);
        EXPECT_NEAR(whole_area_of(glb.triangles("", "planks")), stairs + 1, 1e-3);  // with the side that they stand on
        EXPECT_NEAR(extremes_of(glb.triangles("Collision_"))[1].y, 9, 1e-3);
        EXPECT_THAT(exported.notes, ::testing::Not(Contains(HasSubstr("edits"))));
    }
}

TEST_F(Scenes, SmoothGroundIsClosedBehindGlass) {
    const Glb glb = glb_of(built("flat", {"fill 2,-1,2:4,0,4 glass"}, {{0, -3, 0}, {7, 3, 7}}), {.is_smooth = true});
    std::vector<Triangle> ground = glb.triangles();
    const std::vector<Triangle> glass = glb.triangles("", "glass");
    std::erase_if(ground, [&](const Triangle& triangle) { return std::ranges::count(glass, triangle) > 0; });
    EXPECT_EQ(unpaired_edges_of(ground), 0);
    EXPECT_NEAR(volume_within(ground), 8 * 3 * 8 - 9, 0.2);
    EXPECT_DOUBLE_EQ(whole_area_of(glass), 9 + 4 * 3);  // no face of it lies in the ground's
}

TEST_F(Scenes, IndicesHaveSixteenBitsWhereTheyFit) {
    const auto index_type = [&](int side) {
        const Glb glb = glb_of(region_of("mod(floor(x) + floor(z), 2) < 1", {{}, {side - 1, 0, side - 1}}));
        EXPECT_DOUBLE_EQ(std::round(volume_within(glb.triangles())), side * side / 2.0);
        return glb.json()["accessors"][glb.primitive("stone")["indices"].get<int>()]["componentType"].get<int>();
    };
    EXPECT_EQ(index_type(8), 5123);
    EXPECT_EQ(index_type(76), 5125);
}

TEST_F(Scenes, AnyMixOfLevelsOfDetailIsClosed) {
    for (const auto& budget : {std::optional<std::uint64_t>(), std::optional<std::uint64_t>(3000)}) {
        const Glb glb = glb_of(hills(56), {.is_smooth = true, .triangles = budget, .tile = 32, .levels_of_detail = 2});
        std::vector<Triangle> mix;
        for (const char* const name : {"Tile_0_0_LOD0", "Tile_1_0_LOD2", "Tile_0_1_LOD1", "Tile_1_1_LOD2"}) {
            std::ranges::copy(glb.triangles(name), std::back_inserter(mix));
        }
        EXPECT_EQ(unpaired_edges_of(mix), 0);
        EXPECT_LT(glb.triangles("Tile_0_0_LOD1").size(), glb.triangles("Tile_0_0_LOD0").size());
        EXPECT_LT(glb.triangles("Tile_0_0_LOD2").size(), glb.triangles("Tile_0_0_LOD1").size());
        EXPECT_EQ(glb.json()["scenes"].size(), 3);
    }
}

TEST_F(Scenes, CoarserBlocksKeepTheBorderOfTheFinest) {
    const Glb glb = glb_of(hills(64), {.tile = 32, .levels_of_detail = 1});
    // These sums depend only on the course of a surface's border, however its edges are divided.
    const auto border_of = [&](std::string_view name) {
        std::array<glm::dvec3, 2> sums{};
        for (const Triangle& triangle : glb.triangles(name)) {
            sums[0] += testing::area_of(triangle);
            sums[1] += glm::cross(triangle[0] + triangle[1] + triangle[2], testing::area_of(triangle));
        }
        return sums;
    };
    for (const char* const tile : {"Tile_0_0", "Tile_1_1"}) {
        EXPECT_EQ(border_of(fmt::format("{}_LOD0", tile)), border_of(fmt::format("{}_LOD1", tile)));
        EXPECT_LT(glb.triangles(fmt::format("{}_LOD1", tile)).size(),
                  glb.triangles(fmt::format("{}_LOD0", tile)).size());
    }
}

TEST_F(Scenes, TheCollisionMeshAndTheCoarserLevelsOfBlocksHaveNoTJunctions) {
    const Region flat = region_of("true", {{0, -2, 0}, {69, 1, 69}});
    const Region caves = region_of("perlin3(x / 7, y / 7, z / 7) < 0", {{16, 24, 16}, {47, 39, 47}});
    for (const Region& region : {flat, hills(56), caves}) {
        const Glb glb = glb_of(region, {.tile = 32, .levels_of_detail = 1, .with_collision = true});
        std::vector<Triangle> coarse;
        for (const std::string& name : glb.names("Tile_")) {
            if (name.ends_with("LOD1")) {
                std::ranges::copy(glb.triangles(name), std::back_inserter(coarse));
            }
        }
        EXPECT_EQ(unpaired_edges_of(coarse), 0);
        EXPECT_EQ(unpaired_edges_of(glb.triangles("Collision_")), 0);
        EXPECT_NEAR(volume_within(glb.triangles("Collision_")), static_cast<double>(census_of(region).solid), 0.01);
    }
    EXPECT_LT(glb_of(flat, {.tile = 32, .with_collision = true}).triangles("Collision_").size(), 300);
}

TEST_F(Scenes, TheCollisionMeshIsWhatIsSolidWeldedAndWithoutTextures) {
    const Region region = hills(48);
    const Glb glb = glb_of(region, {.tile = 32, .with_collision = true});
    EXPECT_THAT(glb.names("Collision_"), Contains("Collision_1_0-colonly"));
    EXPECT_NEAR(volume_within(glb.triangles("Collision_")), static_cast<double>(census_of(region).solid), 0.01);
    EXPECT_EQ(glb.primitive("collision")["attributes"].size(), 1);
    std::set<std::array<float, 3>> seen;
    for (const glm::vec3 position : glb.attribute<glm::vec3>("collision", "POSITION")) {
        ASSERT_TRUE(seen.insert({position.x, position.y, position.z}).second);
    }
    const Glb smooth = glb_of(region, {.is_smooth = true, .tile = 32, .with_collision = true});
    EXPECT_EQ(unpaired_edges_of(smooth.triangles("Collision_")), 0);
}

TEST_F(Scenes, TreesAndPlantsAreNodesThatAnObjWritesOut) {
    const Region region = hills(64, trees_and_plants);
    const Glb glb = glb_of(region);
    EXPECT_EQ(exported.triangles, glb.triangles().size());
    EXPECT_GT(glb.children_of("Trees").size(), glb.names("tree_").size() + 2);
    EXPECT_GT(glb.children_of("Plants").size(), 20);

    // The sum of all corners tells whether the nodes stand where the copies do.
    glm::dvec3 surplus(0);
    for (const Glb::Json& node : glb.json()["nodes"]) {
        const auto vector = [&](const char* key, double usual) {
            return node.contains(key)
                       ? glm::dvec3(node[key][0].get<double>(), node[key][1].get<double>(), node[key][2].get<double>())
                       : glm::dvec3(usual);
        };
        const glm::dvec3 axis = vector("rotation", 0);
        const double real = node.contains("rotation") ? node["rotation"][3].get<double>() : 1;
        for (const Triangle& triangle :
             node.contains("mesh") ? glb.triangles_of_mesh(node["mesh"]) : std::vector<Triangle>()) {
            const glm::dvec3 scaled = (triangle[0] + triangle[1] + triangle[2]) * vector("scale", 1);
            const glm::dvec3 turned = scaled + 2.0 * glm::cross(axis, glm::cross(axis, scaled) + real * scaled);
            surplus += turned + 3.0 * vector("translation", 0);
        }
    }
    const std::string text = write(region, "scene.obj");
    for (const Triangle& triangle : testing::triangles_of_obj(text)) {
        surplus -= triangle[0] + triangle[1] + triangle[2];
    }
    EXPECT_LT(glm::length(surplus), 0.5);
    for (const char* const name : {"Tile_0_0", "Water_0_0", "Trees_0_0", "Plants_0_0"}) {
        const std::string line = fmt::format("\no {}\n", name);
        EXPECT_THAT(text, HasSubstr(line));
        EXPECT_EQ(text.find(line), text.rfind(line));
    }
}

TEST_F(Scenes, VeryManyPlantsAreMergedOrUnderABudgetThinned) {
    const Recipe recipe = Recipe::parse(R"(version = 2
        terrain = { solid = "y < 0" }
        paint = [{ block = "grass" }]
        plants = [{ block = "poppy", chance = 1 }])");
    const Region meadow{Terrain(recipe), {{0, -1, 0}, {103, 1, 103}}};
    EXPECT_EQ(glb_of(meadow).triangles("Plants_0_0").size(), 4 * 104 * 104);
    const Glb thinned = glb_of(meadow, {.triangles = 1000});
    EXPECT_LE(thinned.children_of("Plants").size(), 10'000);
    EXPECT_GT(thinned.children_of("Plants").size(), 4000);
    EXPECT_THAT(exported.notes, Contains(HasSubstr("plants")));
}

TEST_F(Scenes, ABudgetCountsEverythingInTheFile) {
    const Region region = hills(64, trees_and_plants);
    for (const bool is_smooth : {false, true}) {
        const ExportOptions options{
            .is_smooth = is_smooth, .triangles = 4000, .tile = 32, .levels_of_detail = 1, .with_collision = true};
        const Glb glb = glb_of(region, options);
        EXPECT_EQ(glb.triangles().size(), exported.triangles);
        EXPECT_LE(exported.triangles, 4000);
        EXPECT_GT(exported.triangles, 3000);
        EXPECT_FALSE(glb.children_of("Trees").empty());
        EXPECT_DOUBLE_EQ(progress.fraction(), 1);
        EXPECT_LE(testing::triangles_of_obj(write(region, "scene.obj", options)).size(), 4000);
    }
}

TEST_F(Scenes, TheArraysOfAMeshTakeADetail) {
    const Region ball = region_of("hypot(x, y, z) < 5", grown({}, 6));
    const auto indices = [&](double detail) {
        return mesh_of(ball, {.is_smooth = true, .detail = detail}).at(0).indices.size();
    };
    EXPECT_GT(indices(2), indices(1));
    EXPECT_THAT(testing::error_of([&] { return indices(0); }), HasSubstr("from 0.0625 to 16"));
}

}  // namespace
}  // namespace fieldstone::exchange
