#include "world/chunks/chunk_streamer.h"

#include <gtest/gtest.h>

#include "support/errors.h"
#include "support/grids.h"
#include "support/plain_mesher.h"
#include "support/random.h"
#include "support/recording_sink.h"
#include "support/rounds.h"
#include "world/chunks/sky_survey.h"

namespace fieldstone::world {
namespace {

using testing::RecordingSink;
constexpr std::size_t no_limit = RecordingSink::no_limit;

class Streaming : public ::testing::Test {
protected:
    void start(const Recipe& recipe, int view, int threads) {
        streamer.emplace(Terrain(recipe), WorldOptions{view, threads});
        streamer->start_meshing();
    }

    void finish(ChunkPos focus) {
        testing::repeat_until([&] {
            streamer->update(focus);
            streamer->deliver(sink, no_limit);
            return streamer->is_complete();
        });
    }

    [[nodiscard]] light::Skyline skyline_at(ChunkPos chunk) const {
        terrain::ChunkGenerator generator(*streamer->terrain().compiled());
        const Sky& sky = streamer->terrain().sky();
        light::Skyline skyline;
        for (int slot = 0; slot < 9 && sky.is_open; ++slot) {
            const ChunkPos column = chunk + glm::ivec3(slot % 3 - 1, 0, slot / 3 - 1);
            skyline[slot] =
                SkySurvey(generator, sky.ceiling, column, streamer->edits().own_in(whole_column(column))).tops();
        }
        return skyline;
    }

    /// What was delivered must be what meshing the current blocks afresh gives.
    void expect_current_meshes_around(ChunkPos focus) {
        for_each_neighbour_offset([&](glm::ivec3 offset) {
            const auto copy = [&](ChunkPos p) { return std::make_shared<const Chunk>(*streamer->blocks_of(p)); };
            const Neighbourhood chunks = testing::neighbourhood_of(focus + offset, copy);
            mesh::Mesh fresh;
            light::Lighter lighter;
            mesh::Mesher mesher;
            mesher.build(chunks, lighter.light(chunks, skyline_at(focus + offset), origin_of(focus + offset).y), fresh);
            mesher.add_coarse(fresh);
            mesh::make_clusters(fresh);
            const auto delivered = sink.meshes.find(focus + offset);
            EXPECT_TRUE(delivered == sink.meshes.end() ? fresh.quads.empty() : delivered->second == fresh.quads);
        });
    }

    std::optional<ChunkStreamer> streamer;
    RecordingSink sink;
};

TEST_F(Streaming, NearChunksComeFirstAndEachOnlyOnce) {
    start(Recipe::built_in("flat"), 320, 1);
    finish({0, -1, 0});
    EXPECT_EQ(sink.order.size(), sink.meshes.size());
    EXPECT_TRUE(sink.meshes.contains({10, -1, 0}));
    const auto distance = [](ChunkPos p) { return std::hypot(p.x, p.z); };
    for (std::size_t i = 1; i < sink.order.size(); ++i) {
        EXPECT_GT(distance(sink.order[i]), distance(sink.order[i - 1]) - 2);
    }
}

TEST_F(Streaming, ALongFlightUnloadsWhatIsBehind) {
    start(Recipe::built_in("flat"), 64, 2);
    finish({0, 0, 0});
    const std::size_t at_first = streamer->stats().chunks;
    for (int x = 0; x < 300; ++x) {
        streamer->update({x, 0, 0});  // faster than the workers, so jobs go stale
        streamer->deliver(sink, no_limit);
    }
    finish({300, 0, 0});
    EXPECT_LT(streamer->stats().chunks, at_first * 3 / 2);
    EXPECT_EQ(streamer->blocks_of({0, 0, 0}), nullptr);
    for (const auto& [position, quads] : sink.meshes) {
        EXPECT_GT(position.x, 290);
    }
    expect_current_meshes_around({300, 0, 0});
}

TEST_F(Streaming, UploadsKeepToTheBudgetButEditsDoNotWait) {
    start(Recipe::built_in("flat"), 64, 2);
    testing::repeat_until([&] {
        streamer->update({0, 0, 0});
        const std::size_t before = sink.order.size();
        streamer->deliver(sink, 1);
        EXPECT_LE(sink.order.size(), before + 1);
        return streamer->is_complete();
    });
    sink.order.clear();
    streamer->set_block({0, -1, 0}, blocks::air);  // at the corner of eight chunks, four of them with faces
    streamer->deliver(sink, 0);
    EXPECT_EQ(sink.order.size(), 4);
    finish({0, 0, 0});  // the sky reaches into the hole once its column has been surveyed again
    expect_current_meshes_around({0, 0, 0});
}

TEST_F(Streaming, ManyEditsCostOneRemeshForEachChunk) {
    start(Recipe::built_in("void"), 160, 2);
    finish({0, 0, 0});
    for_each_position({{-4, 0, -4}, {3, 0, 3}}, [&](BlockPos p) {
        for (int y = 5; y < 9; ++y) {
            streamer->set_block({p.x * chunk_size + 5, y, p.z * chunk_size + 5}, blocks::stone);
        }
    });
    finish({0, 0, 0});
    EXPECT_EQ(sink.order.size(), 64);
    expect_current_meshes_around({0, 0, 0});
}

TEST_F(Streaming, EditsDuringLoadingAndTravelAreNeverLostOrShownStale) {
    start(Recipe::from_formula("y < 9 * perlin3(x / 20, y / 20, z / 20)"), 48, 3);
    testing::Random random(1);
    std::map<std::array<int, 3>, Block> edits;
    for (int step = 0; step < 400; ++step) {
        streamer->update({step % 100 > 80 ? 50 : random.integer(-1, 1), 0, 0});
        const std::array at{random.integer(-2, 1), random.integer(-2, 1), random.integer(30, 33)};
        edits[at] = random.pick(std::array{blocks::air, blocks::water, Block::coloured(step)});
        streamer->set_block({at[0], at[1], at[2]}, edits[at]);
        if (random.chance(0.5)) {
            streamer->deliver(sink, 2000);
        }
    }
    finish({0, 0, 0});
    for (const auto& [at, block] : edits) {
        const BlockPos position{at[0], at[1], at[2]};
        EXPECT_EQ(streamer->blocks_of(chunk_of(position))->at(local_of(position)), block);
    }
    expect_current_meshes_around({0, 0, 0});
}

TEST_F(Streaming, ANewTerrainReplacesMeshesNearestFirstAndBlanksNone) {
    start(Recipe::from_formula("y < 5"), 160, 1);
    finish({0, 0, 0});
    const std::size_t before = sink.meshes.size();
    streamer->set_block({3, 20, 3}, blocks::stone);
    streamer->set_terrain(Terrain(Recipe::from_formula("y < 9")));
    EXPECT_FALSE(streamer->is_complete());
    EXPECT_EQ(streamer->block_at({0, 6, 0}), blocks::air) << "bodies go on meeting the old blocks";

    sink.order.clear();
    testing::repeat_until([&] {
        streamer->update({0, 0, 0});
        streamer->deliver(sink, no_limit);
        EXPECT_EQ(sink.meshes.size(), before);
        return streamer->is_complete();
    });
    ASSERT_EQ(sink.order.size(), before);
    EXPECT_LT(std::hypot(sink.order.front().x, sink.order.front().z), 2);
    EXPECT_GT(std::hypot(sink.order.back().x, sink.order.back().z), 4);
    EXPECT_EQ(streamer->block_at({0, 6, 0}), blocks::stone);
    EXPECT_EQ(streamer->block_at({3, 20, 3}), blocks::stone);
}

TEST_F(Streaming, OutdatedWorkIsDroppedRatherThanShown) {
    start(Recipe::from_formula("y < 5"), 160, 2);
    finish({0, 0, 0});
    sink.order.clear();
    for (int height = 6; height < 26; ++height) {
        streamer->set_terrain(Terrain(Recipe::from_formula("y < " + std::to_string(height))));
        streamer->update({0, 0, 0});
    }
    finish({0, 0, 0});
    EXPECT_EQ(sink.order.size(), sink.meshes.size());
    expect_current_meshes_around({0, 0, 0});
}

Recipe waves(int period, bool declares_it = true) {
    const std::string p = std::to_string(period);
    return Recipe::parse("version = 1\nterms.k = '2 * pi / " + p +
                         "'\nterrain.solid = 'cos(k * x) + sin(k * y) + cos(k * z) < 0.1'\n" +
                         (declares_it ? "terrain.period = " + p : ""));
}

TEST_F(Streaming, ChangesOfTerrainViewFocusAndBlocksInAnyOrderEndInTheRightMeshes) {
    testing::Random random(2);
    start(waves(24), 32, 3);
    for (int round = 0; round < testing::rounds(12); ++round) {
        Terrain terrain(waves(random.pick(std::array{24, 64, 37}), random.chance(0.7)));
        streamer->set_terrain(terrain);
        for (int step = random.integer(0, 30); step > 0; --step) {
            streamer->update({random.integer(-1, 1), 0, 0});
            streamer->set_block({random.integer(-2, 1), 5, 31}, Block::coloured(step));
            if (random.chance(0.1)) {
                streamer->set_view(random.integer(32, 64));
            }
            if (random.chance(0.5)) {
                streamer->deliver(sink, 50'000);
            }
        }
        if (round % 2 == 1) {
            finish({0, 0, 0});
            expect_current_meshes_around({0, 0, 0});
            EXPECT_TRUE(testing::have_same_blocks(*streamer->blocks_of({1, -1, 1}),
                                                  *terrain::ChunkGenerator(*terrain.compiled()).generate({1, -1, 1})));
        }
    }
}

TEST_F(Streaming, FlightThroughAPeriodicWorldNeedsNoJobsOnceWarm) {
    for (const int period : {24, 48, 64}) {
        sink = {};
        start(waves(period), 48, 2);
        finish({0, 0, 0});
        const std::uint64_t warm = streamer->stats().jobs_ever;
        for (const ChunkPos focus : {ChunkPos{1, 0, 0}, {9, -4, 2}, {31'250'000, -31'250'000, 7}}) {
            finish(focus);
            expect_current_meshes_around(focus);
        }
        EXPECT_EQ(streamer->stats().jobs_ever, warm);
        EXPECT_EQ(streamer->stats().block_bytes, 0);
    }
}

TEST_F(Streaming, AnEditToASharedChunkChangesNoOther) {
    start(waves(32), 48, 2);
    finish({0, 0, 0});
    streamer->set_block({0, 0, 0}, Block::coloured(1));
    finish({0, 0, 0});
    EXPECT_NE(streamer->block_at({32, 0, 0}), Block::coloured(1));
    expect_current_meshes_around({0, 0, 0});
}

TEST(ChunkState, AChunkCannotSkipAStep) {
    ChunkEntry entry;
    EXPECT_THROW(entry.become(ChunkState::meshing), std::logic_error);
    for (const ChunkState state :
         {ChunkState::generating, ChunkState::generated, ChunkState::meshing, ChunkState::meshed}) {
        entry.become(state);
    }
    EXPECT_THROW(entry.become(ChunkState::generating), std::logic_error);
    EXPECT_EQ(entry.state(), ChunkState::meshed);
}

TEST(World, ABlockBrokenBesideOrUnderWaterFillsWithIt) {
    World world(Terrain(Recipe::parse("version = 1\nterrain = { solid = 'y < 0 or x > 0', water = 'y < 1' }")),
                {.view = 16});
    EXPECT_EQ(world.block_at({0, 0, 0}), std::nullopt);
    testing::load(world, {0, 0, 0});
    const auto after_breaking = [&](BlockPos position) {
        world.break_block(position);
        return world.block_at(position);
    };
    EXPECT_EQ(after_breaking({0, 0, 0}), blocks::water);
    EXPECT_EQ(after_breaking({-5, -1, 0}), blocks::water);
    EXPECT_EQ(after_breaking({0, 1, 0}), blocks::air);  // the water is below it
    EXPECT_EQ(after_breaking({5, 0, 0}), blocks::air);
}

TEST(World, EndsAtItsLimits) {
    const Terrain flat(Recipe::built_in("flat"));
    EXPECT_EQ(testing::error_of([&] { World(flat, {.view = 500'000}); }),
              "the view must be from 16 to 262144 blocks, not 500000");
    World world(flat, {.view = 16});
    testing::load(world, {world_limit, 0, -world_limit});
    EXPECT_EQ(world.block_at({world_limit, -9, -world_limit}), blocks::stone);
    EXPECT_EQ(world.block_at({world_limit + 1, -9, -world_limit}), std::nullopt);
    EXPECT_THROW(world.set_block({world_limit + 1, 0, 0}, blocks::stone), Error);
}

}  // namespace
}  // namespace fieldstone::world
