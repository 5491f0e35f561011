// The slopes and the trees of distant terrain.

#include <map>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <gtest/gtest.h>

#include "fieldstone/terrain.h"
#include "mesh/far/far_mesher.h"
#include "support/random.h"
#include "terrain/compiled_recipe.h"
#include "terrain/far/far_generator.h"

namespace fieldstone::terrain {
namespace {

using FarEdit = std::function<void(FarColumns&)>;

std::vector<mesh::Brick> bricks_of(
    const Terrain& terrain, TilePos tile, const FarEdit& edit = [](FarColumns&) {}) {
    const std::unique_ptr<FarGenerator> generator = terrain.compiled()->make_far_generator();
    FarColumns columns;
    columns.reset(tile, Extent{-2, 4} * tile.width());
    generator->generate(columns);
    edit(columns);
    generator->finish(columns);
    return mesh::FarMesher().build(columns, {}, generator->land());
}

std::span<const mesh::Quad> quads_of(const mesh::Mesh& mesh, int group) {
    return std::span(mesh.quads).subspan(mesh.starts[group], mesh.starts[group + 1] - mesh.starts[group]);
}

std::size_t count_of(std::span<const mesh::Brick> bricks, int group) {
    std::size_t count = 0;
    for (const mesh::Brick& brick : bricks) {
        count += quads_of(brick.mesh, group).size();
    }
    return count;
}

glm::dvec3 origin_of_brick(TilePos tile, const mesh::Brick& brick) {
    return corner_of(tile.child(brick.quarter).corner_of({0, 0}, brick.y * mesh::side_at(tile.level)));
}

/// Whether the first solid quad on a line through a point, if any, turns its front to the line's start.
bool meets_a_front(const mesh::Mesh& mesh, glm::dvec3 from, glm::dvec3 along) {
    double front = std::numeric_limits<double>::infinity();
    double back = front;
    for (const mesh::Quad& quad : mesh.quads) {
        if (!quad.block().is_solid() || quad.get(mesh::quad_field::far_is_crown) != 0) {
            continue;
        }
        const auto [a, b, c, d] = mesh::vertices_of(quad, mesh.level);
        const double outwards = is_positive(quad.face()) == (axis_of(quad.face()) == 2) ? 1 : -1;
        for (const auto& [p, q, r] : {std::array<glm::dvec3, 3>{a, b, d}, {a, d, c}}) {
            const double turn = glm::dot(glm::cross(q - p, r - p), along);
            const glm::dvec3 weights = glm::inverse(glm::dmat3(q - p, r - p, -along)) * (from - p);
            if (turn != 0 && weights.x >= 0 && weights.y >= 0 && weights.x + weights.y <= 1) {
                double& nearest = turn * outwards < 0 ? front : back;
                nearest = std::min(nearest, weights.z);
            }
        }
    }
    return front <= back + 1e-9;
}

/// Hills with pools and paint, and some spans of other blocks anywhere.
void make_cluttered_land(testing::Random& random, FarColumns& columns, FarLand& land) {
    const std::array clutter{blocks::air, blocks::water, blocks::stone, Block::named("glass"), Block::named("leaves")};
    const std::array paints{blocks::stone, Block::named("grass"), Block::named("sand")};
    const int level = random.integer(1, 5);
    const int step = quantum_at(level);
    const int roughness = random.integer(0, 12);
    const int sea = random.integer(-2, 2) * step;
    columns.reset({level, 0, 0}, Extent{-1, 1} * (chunk_size << level));
    FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
        const int top = step * (cell.x - 8 + random.integer(0, roughness));
        insert_span(columns.at(cell), {{-world_limit, sea}, blocks::water});
        insert_span(columns.at(cell), {{-world_limit, top}, blocks::stone, /*is_estimated=*/true});
        insert_span(columns.at(cell), {{top - 2 * step, top}, random.pick(paints)});
    });
    land.note(columns, /*may_slope=*/random.integer(0, 4) > 0);
    for (int count = 0; count < 100; ++count) {
        const int low = random.integer(-20 * step, 30 * step);
        const glm::ivec2 cell{random.integer(-1, chunk_size), random.integer(-1, chunk_size)};
        insert_span(columns.at(cell), {{low, low + random.integer(1, 8 * step)}, random.pick(clutter)});
    }
    find_skylines(Sky(), columns);
}

void expect_same_without_shortcuts(const FarColumns& columns, const FarLand& land) {
    const std::vector<mesh::Brick> quick = mesh::FarMesher().build(columns, {}, land);
    const std::vector<mesh::Brick> slow = mesh::FarMesher(mesh::Shortcuts::off).build(columns, {}, land);
    ASSERT_EQ(quick.size(), slow.size());
    ASSERT_FALSE(slow.empty());
    for (std::size_t index = 0; index < slow.size(); ++index) {
        ASSERT_EQ(quick[index].y, slow[index].y);
        ASSERT_EQ(quick[index].mesh.starts, slow[index].mesh.starts) << "brick " << index;
        ASSERT_TRUE(quick[index].mesh.quads == slow[index].mesh.quads) << "brick " << index;
    }
}

TEST(FarMesher, ShortcutsChangeNoQuadOfClutteredLand) {
    testing::Random random(1);
    FarColumns columns;
    FarLand land;
    for (int trial = 0; trial < 30; ++trial) {
        SCOPED_TRACE(trial);
        make_cluttered_land(random, columns, land);
        expect_same_without_shortcuts(columns, land);
        mesh::FarOutlines outlines;
        outlines.find(columns, land);
        int plain = 0;
        FarColumns::for_each_cell(0, [&](glm::ivec2 cell) { plain += outlines.at(cell).is_plain ? 1 : 0; });
        EXPECT_GT(plain, chunk_area / 4) << "too few columns take the shortcuts";
    }
}

TEST(FarMesher, ShortcutsChangeNoQuadOfTheOverworld) {
    const Terrain terrain(Recipe::built_in("overworld"));
    const std::unique_ptr<FarGenerator> generator = terrain.compiled()->make_far_generator();
    FarColumns columns;
    for (const TilePos tile : {TilePos{1, -11, -11}, {2, -9, -8}, {3, -5, -4}, {5, -2, -1}, {7, -1, -1}}) {
        SCOPED_TRACE(tile.level);
        columns.reset(tile, Extent{-2, 4} * tile.width());
        generator->generate(columns);
        generator->finish(columns);
        expect_same_without_shortcuts(columns, generator->land());
    }
}

TEST(FarSlopes, NoRaySeesTheInsideOfABrickWithItsCaps) {
    const Terrain terrain(Recipe::built_in("overworld"));
    testing::Random random(1);
    const auto point = [&] { return glm::dvec3{random.real(0, 1), random.real(0, 1), random.real(0, 1)}; };
    for (const TilePos tile : {TilePos{2, -9, -8}, {3, -5, -4}, {5, -2, -1}}) {
        const std::vector<mesh::Brick> bricks = bricks_of(terrain, tile);
        EXPECT_GT(count_of(bricks, mesh::slope_group), 200);
        for (const mesh::Brick& brick : bricks) {
            for (int ray = 0; ray < 200; ++ray) {
                const mesh::Quad& aim =
                    brick.mesh.quads[random.integer(0, static_cast<int>(brick.mesh.quads.size()) - 1)];
                const glm::dvec3 through =
                    glm::dvec3(mesh::bounds_of(aim, tile.level)[0]) + point() * (1.0 * tile.stride());
                ASSERT_TRUE(meets_a_front(brick.mesh, through, point() - 0.5))
                    << "level " << tile.level << ", ray " << ray;
            }
        }
    }
}

TEST(FarSlopes, AHillsideIsOneSurfaceAcrossBricksAndTilesWithNoWalls) {
    const Terrain terrain(Recipe::from_formula("y < 0.45 * x + 0.3 * z + 37"));
    std::map<std::pair<double, double>, double> heights;
    for (const TilePos tile : {TilePos{4, 0, 0}, {4, -1, 0}, {4, 0, -1}, {4, -1, -1}}) {
        const std::vector<mesh::Brick> bricks = bricks_of(terrain, tile);
        for (const Face face : {Face::neg_x, Face::pos_x, Face::neg_z, Face::pos_z}) {
            EXPECT_EQ(count_of(bricks, mesh::opaque_group(face)), 0);
        }
        for (const mesh::Brick& brick : bricks) {
            for (const mesh::Quad& quad : quads_of(brick.mesh, mesh::slope_group)) {
                for (const glm::dvec3 vertex : mesh::vertices_of(quad, tile.level)) {
                    const glm::dvec3 at = origin_of_brick(tile, brick) + vertex;
                    ASSERT_EQ(heights.try_emplace({at.x, at.z}, at.y).first->second, at.y);
                    ASSERT_NEAR(at.y, 0.45 * at.x + 0.3 * at.z + 37, tile.stride() / 2.0);
                }
            }
        }
    }
    EXPECT_GT(heights.size(), 3000);
}

TEST(FarSlopes, BuildingsAndSheerCliffsKeepTheirWalls) {
    const TilePos tile{3, 0, 0};
    EXPECT_EQ(count_of(bricks_of(Terrain(Recipe::from_formula("y < if(x < 100, 20, 40)")), tile), mesh::slope_group),
              0);
    const auto built = bricks_of(Terrain(Recipe::from_formula("y < 20")), tile, [](FarColumns& columns) {
        insert_span(columns.at({5, 5}), {{20, 26}, blocks::stone});
    });
    EXPECT_EQ(count_of(built, mesh::slope_group), 0);
    EXPECT_EQ(count_of(built, mesh::opaque_group(Face::pos_x)), 1);
}

TEST(FarTrees, AForestHasAboutItsTrueNumberOfCrownsAndAClearingHasNone) {
    const Terrain terrain(Recipe::parse(R"toml(version = 1
        terrain.solid = "y < 20"
        trees = [{ shape = "cone", height = [8, 15], radius = [3, 4], spacing = 16 }])toml"));
    for (const TilePos tile : {TilePos{2, 3, -5}, {3, 3, -5}, {4, 3, -5}}) {
        const double trees = tile.width() * tile.width() / (16.0 * 16);
        EXPECT_NEAR(static_cast<double>(count_of(bricks_of(terrain, tile), mesh::crown_group)), trees, trees / 5)
            << "level " << tile.level;
        const auto cleared = bricks_of(terrain, tile, [](FarColumns& columns) {
            FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
                insert_span(columns.at(cell), {{20, 60}, blocks::air});
            });
        });
        EXPECT_EQ(count_of(cleared, mesh::crown_group), 0);
        EXPECT_EQ(count_of(cleared, mesh::opaque_group(Face::pos_y)), 4);
    }
}

}  // namespace
}  // namespace fieldstone::terrain
