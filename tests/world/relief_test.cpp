#include <map>
#include <set>

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>
#include <gtest/gtest.h>

#include "support/grids.h"
#include "support/random.h"
#include "world/relief/relief_streamer.h"

namespace fieldstone::world {
namespace {

Terrain terrain_of(std::string_view formula) {
    return Terrain(Recipe::from_formula(formula));
}

void load(
    ReliefStreamer& patches, const ReliefFocus& focus, const std::function<void()>& each_frame = [] {}) {
    testing::repeat_until([&] {
        patches.collect();
        patches.update(focus);
        each_frame();
        return patches.is_complete();
    });
}

int patches_over(const ReliefStreamer& patches, glm::dvec2 place) {
    return static_cast<int>(std::ranges::count_if(
        patches.shown(), [&](const auto& mesh) { return PatchKey::containing(place, mesh->key.level) == mesh->key; }));
}

/// Expects exactly one patch over each of some places within `reach` of the origin.
void expect_covered(const ReliefStreamer& patches, double reach) {
    testing::Random random(1);
    for (int i = 0; i < 50; ++i) {
        ASSERT_EQ(patches_over(patches, glm::dvec2(random.real(-0.7, 0.7), random.real(-0.7, 0.7)) * reach), 1);
    }
}

TEST(ReliefStreamer, ZoomingAndPanningNeverLeaveAGapOrAnOverlap) {
    ReliefStreamer patches(terrain_of("y < 20 * perlin2(x / 60, z / 60)"), {}, 2);
    const ReliefFocus near{.distance = 40};
    load(patches, near);
    expect_covered(patches, near.reach());
    for (const ReliefFocus& focus : {ReliefFocus{.distance = 3000}, {{900, 0}, 700}, near}) {
        load(patches, focus, [&] { expect_covered(patches, near.reach()); });
    }
}

TEST(ReliefStreamer, OldPatchesStayUntilThoseOfTheLastTerrainReplaceThem) {
    ReliefStreamer patches(terrain_of("y < 1"), {}, 2);
    const ReliefFocus focus{.distance = 100};
    load(patches, focus);
    for (const char* formula : {"y < 2", "y < 3", "y < 4.25"}) {
        patches.survey(terrain_of(formula), {});
    }
    EXPECT_FALSE(patches.is_complete());
    load(patches, focus, [&] { expect_covered(patches, focus.reach()); });
    for (const auto& mesh : patches.shown()) {
        ASSERT_EQ(mesh->highest, 4.25f);
    }
}

TEST(ReliefStreamer, TheSurfaceFollowsTheFormulaAtABillion) {
    ReliefStreamer patches(terrain_of("y < (x - 1e9) / 8 + (z + 1e9) / 16"), {1e9, 0, -1e9}, 2);
    load(patches, {{1e9, -1e9}, 100});
    for (const double away : {-301.3, -0.2, 17.7, 250.0}) {
        EXPECT_NEAR(patches.surface_at({1e9 + away, -1e9 + away}).value_or(1e6), away / 8 + away / 16, 1e-3);
    }
}

TEST(ReliefStreamer, AFloatingBallIsAClosedSurfaceWithHolesAroundIt) {
    ReliefStreamer patches(terrain_of("hypot(x - 15, y, z - 15) < 10"), {}, 2);
    load(patches, {.distance = 30});
    EXPECT_FALSE(patches.surface_at({2, 2}));

    // In a closed surface, each edge is also run along the other way.
    using Point = std::array<float, 3>;
    std::map<std::pair<Point, Point>, int> balance;
    double volume = 0;
    for (const auto& mesh : patches.shown()) {
        for (std::size_t i = 0; i < mesh->indices.size(); i += 3) {
            const auto corner = [&](std::size_t n) { return mesh->vertices[mesh->indices[i + n % 3]].ground; };
            for (std::size_t n = 0; n < 3; ++n) {
                const Point from{corner(n).x, corner(n).y, corner(n).z};
                const Point to{corner(n + 1).x, corner(n + 1).y, corner(n + 1).z};
                balance[std::minmax(from, to)] += from < to ? 1 : -1;
            }
            volume += dot(corner(0), cross(corner(1), corner(2))) / 6;
        }
    }
    EXPECT_TRUE(std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; }));
    EXPECT_NEAR(volume, 4189, 0.04 * 4189) << "a ball's, less what flat facets cut off";
}

TEST(ReliefPaint, PaintsThatMeetHaveDifferentSlotsHoweverManyThereAre) {
    terrain::Paints columns;
    for (int cell = 0; cell < formula::layer_cells; ++cell) {
        columns[cell].group = cell / 128 * 8 + cell % 32 / 4;
    }
    const std::vector<ReliefPaint> paints = relief_paints(columns, {});
    for (int cell = 0; cell < formula::layer_cells; ++cell) {
        terrain::for_each_neighbour(cell, [&](int other, glm::ivec2 /*step*/) {
            EXPECT_EQ(paints[cell].slot == paints[other].slot, columns[cell].group == columns[other].group);
        });
    }
}

/// A crater lake at y = 200 behind a thin wall, and a river that runs down a valley at 1 in 4.
constexpr std::string_view lake_and_river = R"toml(version = 2
    terms.lake = "hypot(x, z - 300)"
    terms.level = "if(lake < 152, 200, abs(z) < 20, x / 4, -1000)"
    terrain.solid = "y < if(lake < 150, 180, lake < 154, 203, x / 4 - 3 + abs(z) / 4)"
    terrain.water = "y < level")toml";

/// Calls `visit(point)` for the points along the edges of a patch's top that are drawn as water.
void for_each_wet_point(const ReliefMesh& mesh, const std::function<void(glm::dvec3)>& visit) {
    const auto drawn = [](const ReliefVertex& vertex) {
        return glm::dvec4(vertex.ground.x, std::max(vertex.ground.y, vertex.water), vertex.ground.z,
                          vertex.water - vertex.ground.y);
    };
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const ReliefVertex& from = mesh.vertices[mesh.indices[i]];
        const ReliefVertex& to = mesh.vertices[mesh.indices[i / 3 * 3 + (i + 1) % 3]];
        for (int step = 0; step < 16; ++step) {
            if (const glm::dvec4 point = glm::mix(drawn(from), drawn(to), step / 16.0); point.w > 0) {
                visit(mesh.origin + glm::dvec3(point));
            }
        }
    }
}

TEST(ReliefWater, LiesAtItsOwnLevelAtEveryStrideAndHangsNowhere) {
    const ReliefChart chart(Terrain(Recipe::parse(lake_and_river)).compiled(), {});
    const auto sampler = chart.plan.make_sampler();
    for (int level = 0; level <= 5; ++level) {
        std::vector<double> lake;  // how far above its true level each point is drawn
        std::vector<double> river;
        for (const glm::dvec2 place : {glm::dvec2(1, 1), {1, 151}}) {
            for_each_wet_point(build_relief_mesh(PatchKey::containing(place, level), 0, chart.survey, *sampler),
                               [&](glm::dvec3 point) {
                                   point.z > 100 ? lake.push_back(point.y + 0.5 - 200)
                                                 : river.push_back(point.y + 0.5 - point.x / 4);
                               });
        }
        const int stride = 1 << level;
        SCOPED_TRACE(stride);
        ASSERT_GT(std::min(lake.size(), river.size()), 100);
        EXPECT_GT(std::ranges::min(lake), -0.51 - 0.05 * stride);
        EXPECT_GT(std::ranges::min(river), -0.51 - 0.05 * stride);
        EXPECT_LT(std::max(std::ranges::max(lake), std::ranges::max(river)), 0.51 + 0.5 * stride);
    }
}

TEST(ReliefStreamer, TreesStandWhereTheBlocksHaveTrunksAndNotInCaves) {
    const Terrain terrain(Recipe::parse(R"(version = 1
        terrain.solid = "y < 12 * sin(x / 19) + z / 9 and not -60 < y < -40"
        [[trees]]
        height = 4
        spacing = 9)"));
    const Box box{{-100, -35, -100}, {100, 40, 100}};
    std::set<std::pair<int, int>> trunks;
    terrain.for_each_block(box, [&, log = Block::named("log")](BlockPos at, Block block) {
        if (block == log) {
            trunks.emplace(at.x, at.z);
        }
    });

    ReliefStreamer patches(terrain, {}, 2);
    load(patches, {.distance = 40});
    std::multiset<std::pair<int, int>> trees;
    for (const auto& mesh : patches.shown()) {
        for (const ReliefTree& tree : mesh->trees) {
            if (const BlockPos at = block_containing(mesh->origin + glm::dvec3(tree.root)); box.contains(at)) {
                trees.emplace(at.x, at.z);
            }
        }
    }
    EXPECT_GT(trunks.size(), 400);
    EXPECT_TRUE(std::ranges::equal(trees, trunks)) << trees.size() << " trees, " << trunks.size() << " trunks";
}

}  // namespace
}  // namespace fieldstone::world
