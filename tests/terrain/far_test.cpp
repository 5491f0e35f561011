#include <set>

#include <gtest/gtest.h>

#include "mesh/far/far_mesher.h"
#include "support/random.h"
#include "terrain/far/formula_far_generator.h"
#include "terrain/generated_blocks.h"

namespace fieldstone::terrain {
namespace {

FarColumns far_columns(const Terrain& terrain, TilePos tile, Extent storeys) {
    FarColumns columns;
    columns.reset(tile, storeys * tile.width());
    FormulaFarGenerator generator(*terrain.compiled()->formulas());
    generator.generate(columns);
    generator.finish(columns);
    return columns;
}

TEST(FarColumns, LayingSpansAgreesWithSettingSingleHeights) {
    testing::Random random(1);
    const std::array blocks{blocks::air, blocks::water, blocks::stone};
    Column column;
    std::array<Block, 40> model{};
    for (int trial = 0; trial < 2000; ++trial) {
        const int low = random.integer(0, 32);
        const Span span{{low, low + random.integer(0, 8)}, blocks.at(random.integer(0, 2))};
        insert_span(column, span);
        std::fill(model.begin() + span.heights.low, model.begin() + span.heights.high, span.block);
        std::vector<Block> seen;
        for_each_piece(column, {0, 40}, [&](Extent piece, Block block) {
            EXPECT_TRUE(seen.empty() || seen.back() != block);
            seen.insert(seen.end(), piece.size(), block);
        });
        ASSERT_TRUE(std::ranges::equal(seen, model)) << "trial " << trial;
    }
}

TEST(PointSampler, AgreesWithChunksAlsoThroughALatticeAndAPeriod) {
    const Terrain terrain(Recipe::parse(R"toml(version = 1
        terrain.period = 50
        terrain.solid = "lattice(perlin3(x / 9, y / 7, z / 9), 4) + lattice(hash(x, z), 8) + sin(y) / 4 > 0.5"
        paint = [{ colour = "gradient(y / 50, '#000000', '#ffffff')", where = "x + y > 30" }])toml"));
    testing::Random random(2);
    std::vector<BlockPos> points(1500);
    std::ranges::generate(points, [&] {
        return BlockPos{random.integer(-32, 31), random.integer(-32, 31), random.integer(-32, 31)};
    });
    const GeneratedBlocks truth(*terrain.compiled());
    PointSampler sampler(*terrain.compiled()->formulas());
    sampler.in_batches(points, std::identity(), [&](std::span<BlockPos> batch) {
        const LayerMask is_solid = sampler.where(FormulaTerrain::solid_output, sampler.heights());
        const std::vector<Block> painted = sampler.paint(sampler.heights());
        for (int i = 0; i < std::ssize(batch); ++i) {
            ASSERT_EQ(is_solid.has(i) ? painted[i] : blocks::air, truth.block_at(batch[i]));
        }
    });
}

TEST(FarGenerator, AFloatingBallKeepsItsShapeAndItsColours) {
    const Terrain terrain(Recipe::parse(R"toml(version = 1
        terrain.solid = "hypot(x - 256, y - 300, z - 256) < 150 or y < 0"
        paint = [{ block = "grass", where = "depth == 0" }, { block = "sand", where = "y < 250" }])toml"));
    const TilePos tile{4, 0, 0};
    const FarColumns columns = far_columns(terrain, tile, {-1, 1});
    FarColumns::for_each_cell(0, [&](glm::ivec2 cell) {
        const double away = std::hypot(tile.middle_of(cell).x - 255.5, tile.middle_of(cell).z - 255.5);
        const Column& column = columns.at(cell);
        const auto ball = std::ranges::find_if(column, [](const Span& span) { return span.heights.low > 0; });
        EXPECT_EQ(column.back().block, Block::named("grass"));
        if (away > 150) {
            EXPECT_EQ(ball, column.end());
        } else if (away < 135) {
            ASSERT_NE(ball, column.end());
            EXPECT_NEAR(ball->heights.low, 300 - std::sqrt(150 * 150 - away * away), 3);
            EXPECT_NEAR(column.back().heights.high, 300 + std::sqrt(150 * 150 - away * away), 3);
            EXPECT_EQ(ball->block, Block::named("sand"));
        }
    });
}

TEST(FarGenerator, ShallowWaterKeepsItsLevelAndNoShoreSinksBelowIt) {
    const Terrain terrain(
        Recipe::parse("version = 1\nterrain = { solid = 'y < 37 + 9 * perlin2(x / 300, z / 300)', water = 'y < 37' }"));
    for (const int level : {1, 5, 9}) {
        const FarColumns columns = far_columns(terrain, {level, -1, 2}, {-1, 2});
        const GeneratedBlocks truth(*terrain.compiled());
        for (int i = 0; i < chunk_size; ++i) {
            const Span& top = columns.at({i, i}).back();
            ASSERT_EQ(top.block == blocks::water,
                      truth.block_at(columns.tile().middle_of({i, i}, 36)) == blocks::water);
            ASSERT_TRUE(top.block == blocks::water ? top.heights.high == 37 : top.heights.high >= 37);
        }
    }
}

TEST(FarGenerator, SeasOfTwoLevelsAndATiltedOneAreFoundToTheBlockAlsoInTheRim) {
    const Terrain terrain(Recipe::parse(
        "version = 1\nterrain = { solid = 'y < -90', water = 'y < if(z < 300, 37, if(z < 700, 43, 20 + x / 50))' }"));
    const FarColumns columns = far_columns(terrain, {5, 0, 0}, {-1, 1});
    const GeneratedBlocks truth(*terrain.compiled());
    for (int i = -1; i <= chunk_size; ++i) {
        for (const glm::ivec2 cell : {glm::ivec2(i, i), {-1, i}, {chunk_size, i}, {i, -1}, {i, chunk_size}}) {
            const int top = columns.at(cell).back().heights.high;
            ASSERT_EQ(truth.block_at(columns.tile().middle_of(cell, top - 1)), blocks::water);
            ASSERT_EQ(truth.block_at(columns.tile().middle_of(cell, top)), blocks::air);
        }
    }
}

TEST(FarGenerator, LakesAndRiversAtManyHeightsStandInNoWalls) {
    const Terrain terrain(Recipe::parse(R"toml(version = 2
        terms.h = "drain(300 + 200 * fbm2(x / 900, z / 900, 3), 0, 64, 1, 1, 3)"
        terrain = { solid = "y < h", water = "y < water_level(h)" })toml"));
    std::set<int> levels;
    for (const int level : {3, 5, 6}) {
        const FarColumns columns = far_columns(terrain, {level, 0, 0}, {0, level == 3 ? 3 : 1});
        FarColumns::for_each_cell(0, [&](glm::ivec2 cell) {
            const Span& top = columns.at(cell).back();
            for (const glm::ivec2 towards : top.block == blocks::water ? sideways : std::span<const glm::ivec2>()) {
                levels.insert(top.heights.high);
                const int beside = columns.at(cell + towards).back().heights.high;
                ASSERT_LE(top.heights.high - std::max(beside, top.heights.low), 1) << "level " << level;
            }
        });
    }
    EXPECT_GT(levels.size(), 20);
}

/// The volume that a surface encloses is the same along all three axes only if it is closed.
TEST(FarMesher, ABrickWithItsCapsIsClosedAndItsClustersHoldTheirQuads) {
    const Terrain terrain(Recipe::built_in("overworld"));
    mesh::FarMesher mesher;
    for (const TilePos tile : {TilePos{1, -11, -11}, {2, -1, -6}, {5, -1, -1}}) {
        const std::vector<mesh::Brick> bricks = mesher.build(far_columns(terrain, tile, {-2, 4}));
        ASSERT_GE(bricks.size(), 4);
        for (const auto& [quarter, y, mesh] : bricks) {
            glm::dvec3 volume{};
            std::size_t count = 0;
            for (const mesh::Cluster& cluster : mesh.clusters) {
                count += cluster.count;
                for (const mesh::Quad& quad : std::span(mesh.quads).subspan(cluster.first, cluster.count)) {
                    const auto [low, high] = quad.corners(tile.level);
                    const int axis = axis_of(quad.face());
                    const glm::dvec3 size = high - low;
                    const double area = size[(axis + 1) % 3] * size[(axis + 2) % 3];
                    volume[axis] += quad.block().is_solid() ? area * (low[axis] + 1) * normal_of(quad.face())[axis] : 0;
                    ASSERT_LE((cluster.low.y - mesh::Cluster::margin) * mesh::side_at(tile.level),
                              low.y * mesh::Cluster::parts);
                    ASSERT_GE((cluster.high.x - mesh::Cluster::margin) * mesh::side_at(tile.level),
                              high.x * mesh::Cluster::parts);
                }
            }
            EXPECT_EQ(count, mesh.quads.size());
            EXPECT_EQ(volume.x, volume.y);
            EXPECT_EQ(volume.z, volume.y);
        }
    }
}

}  // namespace
}  // namespace fieldstone::terrain
