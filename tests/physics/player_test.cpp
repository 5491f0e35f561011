#include <cmath>

#include <gtest/gtest.h>

#include "fieldstone/physics.h"
#include "support/grids.h"
#include "support/random.h"

namespace fieldstone {
namespace {

using testing::FunctionGrid;
using testing::stone_if;

const FunctionGrid lawn([](BlockPos p) { return stone_if(p.y < 0); });

Player after(const BlockView& blocks, Player player, const Intent& intent, double seconds) {
    for (int tick = 0; tick < static_cast<int>(seconds / Player::tick_seconds); ++tick) {
        player.tick(blocks, intent);
    }
    return player;
}

Player player_at(glm::dvec3 feet) {
    return {.body = {feet}};
}

TEST(Body, NoSpeedTunnelsThroughAOneBlockWall) {
    testing::Random random(1);
    for (int trial = 0; trial < 3000; ++trial) {
        const int axis = trial % 3;
        const double sign = trial % 2 == 0 ? 1 : -1;
        const int wall = random.pick(std::array{0, -17, 1'000'000'000});
        const FunctionGrid blocks([&](BlockPos p) { return stone_if(corner_of(p)[axis] == wall); });
        Body body{{random.real(-9, 9), random.real(-9, 9), random.real(-9, 9)}};
        glm::dvec3 move{random.real(-9, 9), random.real(-9, 9), random.real(-9, 9)};
        body.feet[axis] = wall - sign * random.real(3, 9);
        move[axis] = sign * std::pow(10, random.real(1, 12));

        ASSERT_TRUE(move_body(blocks, body, move)[axis]);
        const Box box = body.blocks_overlapped();
        ASSERT_EQ(corner_of(sign > 0 ? box.max : box.min)[axis], wall - sign);
    }
}

TEST(Body, NeverEndsUpInsideABlock) {
    const FunctionGrid rubble(
        [](BlockPos p) { return stone_if((p.x != 0 || p.z != 0) && hash_of(2, p.x, p.y, p.z) % 7 == 0); });
    testing::Random random(2);
    Body body{{0.5, 0, 0.5}};
    for (int step = 0; step < 20'000; ++step) {
        move_body(rubble, body, {random.real(-2, 2), random.real(-2, 2), random.real(-2, 2)});
        for_each_position(body.blocks_overlapped(), [&](BlockPos p) { ASSERT_EQ(rubble.block_at(p), blocks::air); });
    }
}

TEST(Player, LandsExactlyOnAThinFloorFromAnyHeight) {
    const FunctionGrid sheet([](BlockPos p) { return stone_if(p.y == -1); });
    const Player player = after(sheet, player_at({0, 1000, 0}), {}, 20);
    EXPECT_EQ(player.body.feet.y, 0);
    EXPECT_TRUE(player.is_on_ground);
}

TEST(Player, SprintsAtTwiceTheSpeedAndNoFasterDiagonally) {
    const glm::dvec3 walked = after(lawn, {}, {.forward = 1}, 4).body.feet;
    EXPECT_NEAR(walked.z, -18, 0.4);
    EXPECT_NEAR(after(lawn, {}, {.forward = 1, .sprint = true}, 4).body.feet.z, 2 * walked.z, 1e-9);
    EXPECT_NEAR(after(lawn, {}, {.forward = 1, .right = 1}, 4).body.feet.x, -walked.z / std::sqrt(2), 1e-9);
}

TEST(Player, SlidesAlongAWall) {
    const FunctionGrid corridor([](BlockPos p) { return stone_if(p.y < 0 || p.x >= 1); });
    const glm::dvec3 feet = after(corridor, {}, {.forward = 1, .right = 1}, 3).body.feet;
    EXPECT_DOUBLE_EQ(feet.x, 0.7);
    EXPECT_LT(feet.z, -9);
}

TEST(Player, JumpsOneBlockButNotTwo) {
    for (const int step : {1, 2}) {
        const FunctionGrid stairs([&](BlockPos p) { return stone_if(p.y < (p.z < -2 ? step : 0)); });
        EXPECT_EQ(after(stairs, {}, {.forward = 1, .rise = true}, 3).body.feet.z < -3, step == 1);
    }
}

TEST(Player, SinksSlowlySwimsUpAndClimbsOutOnToABank) {
    for (const int bank : {0, 1}) {
        const FunctionGrid lake([&](BlockPos p) {
            const Block open = p.y < 0 ? blocks::water : blocks::air;
            return p.y < (p.z < -4 ? bank : -20) ? blocks::stone : open;
        });
        const Player sunk = after(lake, player_at({0, -3, 0}), {}, 3);
        EXPECT_NEAR(sunk.body.feet.y, -6, 0.3);
        const Player floating = after(lake, sunk, {.rise = true}, 4);
        EXPECT_GT(floating.eye().y, 0);
        const Player ashore = after(lake, after(lake, floating, {.forward = 1, .rise = true}, 4), {}, 1);
        EXPECT_EQ(ashore.body.feet.y, bank);
        EXPECT_LT(ashore.body.feet.z, -5);
    }
}

TEST(Player, DoesNotHopWhenWadingAgainstACliff) {
    const FunctionGrid cove(
        [](BlockPos p) { return p.y == 0 && p.z >= -1 ? blocks::water : stone_if(p.y < 0 || p.z < -1); });
    Player player;
    for (int tick = 0; tick < 100; ++tick) {
        player.tick(cove, {.forward = 1});
        ASSERT_EQ(player.body.feet.y, 0);
    }
}

TEST(Player, FliesThroughBlocksAndRisesOutOfThemAfterwards) {
    Player player = after(lawn, {.is_flying = true}, {.sink = true}, 1);
    EXPECT_LT(player.body.feet.y, -10);
    player.is_flying = false;
    EXPECT_EQ(after(lawn, player, {}, 4).body.feet.y, 0);
}

TEST(Player, WaitsForGroundThatIsNotLoaded) {
    const FunctionGrid unknown([](BlockPos) { return std::nullopt; });
    EXPECT_EQ(after(unknown, player_at({0.5, 7, 0.5}), {}, 1).body.feet.y, 7);
}

}  // namespace
}  // namespace fieldstone
