#include <map>
#include <thread>
#include <tuple>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "support/random.h"
#include "support/recording_sink.h"
#include "world/world_streamer.h"

namespace fieldstone::world {
namespace {

struct KeptBricks final : BrickSink {
    BrickId add(const mesh::Mesh& mesh) override { return meshes.emplace(next++, mesh).first->first; }
    void remove(BrickId id) override { EXPECT_EQ(meshes.erase(id), 1); }

    std::map<BrickId, mesh::Mesh> meshes;
    BrickId next = 0;
};

Terrain plain_of(const std::string& colour) {
    return Terrain(Recipe::parse("version = 1\nterrain.solid = 'y < 0'\n[[paint]]\nblock = '" + colour + "'"));
}

class LodStreamer : public ::testing::Test {
protected:
    static constexpr double detail = 20;
    static constexpr int view = 5000;

    LodStreamer() {
        world_streamer.chunks().start_meshing();
        world_streamer.request_detail({detail, 1 << 30});
    }

    /// At most one tile.
    void step() {
        world_streamer.update(eye);
        world_streamer.deliver(chunks, bricks, 1);
        std::this_thread::yield();
    }

    void finish() {
        do {
            step();
        } while (!world_streamer.is_complete());
    }

    /// The levels at which a block is drawn.
    std::vector<int> levels_at(BlockPos block) {
        std::vector<int> levels(world_streamer.selection().has_chunk(chunk_of(block)) ? 1 : 0);
        for (const ShownBrick& brick : world_streamer.selection().bricks()) {
            const int level = bricks.meshes.at(brick.id).level;
            if (Box{brick.origin, brick.origin + glm::ivec3(mesh::side_at(level) - 1)}.contains(block)) {
                levels.push_back(level);
            }
        }
        return levels;
    }

    bool shows(Block block) {
        return std::ranges::any_of(world_streamer.selection().bricks(), [&](const ShownBrick& brick) {
            return std::ranges::count(bricks.meshes.at(brick.id).quads, block, &mesh::Quad::block) > 0;
        });
    }

    BlockPos ground_at(double distance) {
        const double angle = random.real(0, 7);
        return block_containing({eye.x + distance * std::cos(angle), -1, eye.z + distance * std::sin(angle)});
    }

    WorldStreamer world_streamer{plain_of("#ff0000"), {.view = view, .threads = 1, .full_view = 16}};
    testing::RecordingSink chunks;
    KeptBricks bricks;
    glm::dvec3 eye{-70.5, 12.5, 300.5};
    testing::Random random{1};
};

TEST_F(LodStreamer, EachPlaceIsDrawnOnceAndFinelyEnoughWhereverTheEyeGoes) {
    for (const glm::dvec3 place : {eye, eye + 2.0 * glm::dvec3(1, 0, 1), {0, 900, 0}, {1e9, 5, -1e9}}) {
        eye = place;
        finish();
        for (int trial = 0; trial < 300; ++trial) {
            const BlockPos block = ground_at(std::exp2(random.real(2, 12)));
            const std::vector<int> levels = levels_at(block);
            ASSERT_EQ(levels.size(), 1);
            ASSERT_TRUE(levels[0] == 0 || glm::distance(corner_of(block), eye) + 1 >= detail * (1 << levels[0]));
        }
    }
}

TEST_F(LodStreamer, ASelectionThatIsKeptInFlightIsTheOneThatWouldFollowIt) {
    const auto described = [](const LodSelection& selection) {
        std::vector<std::tuple<BrickId, int, int, int, int>> all;
        for (const auto& [id, origin, level, caps] : selection.bricks()) {
            all.emplace_back(id, origin.x, origin.y, origin.z, caps);
        }
        return all;
    };
    world_streamer.set_view(600);  // so that land often comes over the horizon
    world_streamer.update(eye);
    LodSelection kept;
    world_streamer.choose(kept, nullptr);  // before any tile has come
    int times_kept = 0;
    for (int frame = 0; frame < 300; ++frame) {
        eye += glm::dvec3{random.real(0, 4), random.real(-2, 2), random.real(-3, 1)};
        if (frame % 20 == 0) {
            world_streamer.chunks().set_block(ground_at(100), blocks::stone);
        }
        finish();
        LodSelection followed;
        world_streamer.choose(followed, &kept);
        if (world_streamer.try_to_keep(kept)) {
            ++times_kept;
            ASSERT_EQ(described(kept), described(followed)) << frame;
            ASSERT_TRUE(kept.has_levels_of(followed)) << frame;
        } else {
            world_streamer.choose(kept, nullptr);
        }
    }
    EXPECT_GT(times_kept, 100);
    EXPECT_LT(times_kept, 290);
}

TEST_F(LodStreamer, TheWholeViewComesCoarseFirstAlsoAfterATeleport) {
    for (const double x : {0.0, 1e6}) {
        eye.x = x;
        const BrickId before = bricks.next;
        std::array<BlockPos, 30> places;
        std::ranges::generate(places, [&] { return ground_at(random.real(0, view - 100)); });
        do {
            step();
        } while (!std::ranges::all_of(places, [&](BlockPos place) { return levels_at(place).size() == 1; }));
        const BrickId coarse = bricks.next - before;
        finish();
        EXPECT_LT(coarse, (bricks.next - before) / 3);
    }
}

TEST_F(LodStreamer, TheViewAheadIsSharpBeforeTheViewBehind) {
    world_streamer.request_detail({64, 1 << 30});
    world_streamer.look_along({1, 0, 0});
    const auto is_made = [&](double x) {
        const auto found = world_streamer.tiles().find({2, static_cast<int>(std::floor((eye.x + x) / 128)), 2});
        return found != world_streamer.tiles().end() && !found->second.storeys.is_empty();
    };
    while (!is_made(480)) {
        step();
    }
    EXPECT_FALSE(is_made(-300));
    finish();
    EXPECT_TRUE(is_made(-300));
}

TEST_F(LodStreamer, ANewTerrainReplacesTheOldAllAtOnceAndLeavesNoGap) {
    finish();
    const std::size_t kept = bricks.meshes.size();
    world_streamer.chunks().set_terrain(plain_of("#0000ff"));
    do {
        step();
        ASSERT_NE(shows(Block::coloured(0xff0000)), shows(Block::coloured(0x0000ff)));
        ASSERT_EQ(levels_at(ground_at(random.real(0, view - 100))).size(), 1);
    } while (!world_streamer.is_complete());
    EXPECT_TRUE(shows(Block::coloured(0x0000ff)));
    EXPECT_EQ(bricks.meshes.size(), kept);
}

TEST_F(LodStreamer, AThinTowerShowsFarAwayUntilItIsTakenDownButOneBlockDoesNot) {
    finish();
    const Block gold = Block::coloured(0xffcc00);
    world_streamer.chunks().set_block({1500, 0, 0}, gold);
    finish();
    EXPECT_FALSE(shows(gold));
    for (const Block block : {gold, blocks::air}) {
        for (int y = 0; y < 100; ++y) {
            world_streamer.chunks().set_block({1500, y, 0}, block);
        }
        finish();
        EXPECT_EQ(shows(gold), block == gold);
    }
}

TEST_F(LodStreamer, WhatIsLeftBehindIsLetGo) {
    finish();
    const std::size_t at_first = bricks.meshes.size();
    for (int leg = 0; leg < 12; ++leg) {
        eye.x += 1700;
        finish();
    }
    EXPECT_LT(bricks.meshes.size(), at_first * 3 / 2);
}

TEST(WorldStreamer, KeepsRiverNetworksWithinAnEighthOfItsBudget) {
    const Terrain terrain(Recipe::from_formula("y < drain(9 + 4 * perlin2(x / 90, z / 90), 0, 16)"));
    WorldStreamer world_streamer(terrain, {.view = 32, .threads = 1});
    EXPECT_GT(terrain.census({{0, 0, 0}, {0, 0, 0}}).solid, 0);
    constexpr std::size_t budget = 2 << 20;
    EXPECT_GT(world_streamer.stats().cache_bytes, budget / 8);
    world_streamer.request_detail({20, budget});
    world_streamer.note_memory(0, std::nullopt);
    EXPECT_LE(world_streamer.stats().cache_bytes, budget / 8);
}

}  // namespace
}  // namespace fieldstone::world
