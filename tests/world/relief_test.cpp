#include <map>
#include <set>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "support/grids.h"
#include "support/random.h"
#include "world/relief_tiles.h"

namespace fieldstone::world {
namespace {

Terrain terrain_of(std::string_view formula) {
    return Terrain(Recipe::from_formula(formula));
}

void load(
    ReliefTiles& tiles, const ReliefFocus& focus, const std::function<void()>& each_frame = [] {}) {
    testing::repeat_until([&] {
        tiles.collect();
        tiles.update(focus);
        each_frame();
        return tiles.is_complete();
    });
}

int tiles_over(const ReliefTiles& tiles, glm::dvec2 place) {
    return static_cast<int>(std::ranges::count_if(
        tiles.shown(), [&](const auto& mesh) { return TileKey::containing(place, mesh->key.level) == mesh->key; }));
}

/// Expects exactly one tile over each of some places within `reach` of the origin.
void expect_covered(const ReliefTiles& tiles, double reach) {
    testing::Random random(1);
    for (int i = 0; i < 50; ++i) {
        ASSERT_EQ(tiles_over(tiles, glm::dvec2(random.real(-0.7, 0.7), random.real(-0.7, 0.7)) * reach), 1);
    }
}

TEST(ReliefTiles, ZoomingAndPanningNeverLeaveAGapOrAnOverlap) {
    ReliefTiles tiles(terrain_of("y < 20 * perlin2(x / 60, z / 60)"), {}, 2);
    const ReliefFocus near{.distance = 40};
    load(tiles, near);
    expect_covered(tiles, near.reach());
    for (const ReliefFocus& focus : {ReliefFocus{.distance = 3000}, {{900, 0}, 700}, near}) {
        load(tiles, focus, [&] { expect_covered(tiles, near.reach()); });
    }
}

TEST(ReliefTiles, OldTilesStayUntilThoseOfTheLastTerrainReplaceThem) {
    ReliefTiles tiles(terrain_of("y < 1"), {}, 2);
    const ReliefFocus focus{.distance = 100};
    load(tiles, focus);
    for (const char* formula : {"y < 2", "y < 3", "y < 4.25"}) {
        tiles.survey(terrain_of(formula), {});
    }
    EXPECT_FALSE(tiles.is_complete());
    load(tiles, focus, [&] { expect_covered(tiles, focus.reach()); });
    for (const auto& mesh : tiles.shown()) {
        ASSERT_EQ(mesh->highest, 4.25f);
    }
}

TEST(ReliefTiles, TheSurfaceFollowsTheFormulaAtABillion) {
    ReliefTiles tiles(terrain_of("y < (x - 1e9) / 8 + (z + 1e9) / 16"), {1e9, 0, -1e9}, 2);
    load(tiles, {{1e9, -1e9}, 100});
    for (const double away : {-301.3, -0.2, 17.7, 250.0}) {
        EXPECT_NEAR(tiles.surface_at({1e9 + away, -1e9 + away}).value_or(1e6), away / 8 + away / 16, 1e-3);
    }
}

TEST(ReliefTiles, AFloatingBallIsAClosedSurfaceWithHolesAroundIt) {
    ReliefTiles tiles(terrain_of("hypot(x - 15, y, z - 15) < 10"), {}, 2);
    load(tiles, {.distance = 30});
    EXPECT_FALSE(tiles.surface_at({2, 2}));

    // In a closed surface, each edge is also run along the other way.
    using Point = std::array<float, 3>;
    std::map<std::pair<Point, Point>, int> balance;
    double volume = 0;
    for (const auto& mesh : tiles.shown()) {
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

TEST(ReliefTiles, TreesStandWhereTheBlocksHaveTrunksAndNotInCaves) {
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

    ReliefTiles tiles(terrain, {}, 2);
    load(tiles, {.distance = 40});
    std::multiset<std::pair<int, int>> trees;
    for (const auto& mesh : tiles.shown()) {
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
