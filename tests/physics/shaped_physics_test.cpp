#include <map>

#include <glm/glm.hpp>
#include <gtest/gtest.h>

#include "fieldstone/physics.h"
#include "support/grids.h"
#include "support/random.h"
#include "support/shaped_blocks.h"

namespace fieldstone {
namespace {

/// Some blocks on a floor whose top is at y = 0. The player starts in the middle of block 0, 0, 2 and faces north.
class AmongShapes : public ::testing::Test, public BlockView {
public:
    [[nodiscard]] std::optional<Block> block_at(BlockPos p) const override {
        const auto found = cells.find({p.x, p.y, p.z});
        return found == cells.end() ? testing::stone_if(p.y < 0) : found->second;
    }

protected:
    void set(int y, int z, std::string_view name) { cells[{0, y, z}] = Block::named(name); }

    /// Returns the greatest height that the feet have reached.
    double play(const Intent& intent, double seconds) {
        double highest = player.body.feet.y;
        for (int tick = 0; tick < static_cast<int>(seconds / Player::tick_seconds); ++tick) {
            player.tick(*this, intent);
            highest = std::max(highest, player.body.feet.y);
        }
        return highest;
    }

    std::map<std::array<int, 3>, Block> cells;
    Player player{.body = {{0.5, 0, 2.5}}};
};

TEST_F(AmongShapes, APlayerWalksUpStairsAndSlopesWithoutSlowing) {
    for (const char* const name : {"stone_stairs[facing=north]", "stone_slope[facing=north]"}) {
        for (int step = 0; step < 40; ++step) {
            set(step, -step, name);
        }
        for (const bool sprint : {false, true}) {
            player = {.body = {{0.5, 0, 2.5}}};
            play({.forward = 1, .sprint = sprint}, 3);
            EXPECT_NEAR(player.body.feet.z, sprint ? -24 : -10.8, 0.3) << name;
            EXPECT_NEAR(player.body.feet.y, 1.5 - player.body.feet.z, 0.3) << name;
            EXPECT_TRUE(player.is_on_ground);
        }
    }
}

TEST_F(AmongShapes, AStepIsAtMostSixTenthsHigh) {
    set(0, 0, "snow_layer[layers=5]");
    EXPECT_EQ(play({.forward = 1}, 2), 0);
    set(0, 0, "stone_slab");
    set(2, 0, "stone");
    EXPECT_EQ(play({.forward = 1}, 2), 0) << "there is no room above the slab";
    set(2, 0, "air");
    EXPECT_EQ(play({.forward = 1}, 2), 0.5);
}

TEST_F(AmongShapes, AFenceCannotBeJumpedButAnOpenGateLetsThrough) {
    for (const char* const name : {"planks_fence[east=true,west=true]", "stone_wall", "planks_fence_gate"}) {
        set(0, 0, name);
        play({.forward = 1, .rise = true, .sprint = true}, 5);
        EXPECT_GT(player.body.feet.z, 0.9) << name;
        player = {.body = {{0.5, 90, 0.5}}};
        play({}, 5);
        EXPECT_EQ(player.body.feet.y, 1.5) << name;
        player = {.body = {{0.5, 0, 2.5}}};
    }
    set(0, 0, "planks_fence_gate[open=true]");
    EXPECT_EQ(play({.forward = 1}, 2), 0);
    EXPECT_LT(player.body.feet.z, -1);
}

TEST_F(AmongShapes, AnOpenDoorLetsThroughOverACarpetAndUnderALintel) {
    set(0, 1, "red_wool_carpet");
    set(0, 0, "planks_door");
    set(1, 0, "planks_door[half=upper]");
    set(2, 0, "stone");
    set(2, 1, "stone");
    play({.forward = 1}, 2);
    EXPECT_EQ(player.body.feet, glm::dvec3(0.5, 0.0625, 1.3));
    set(0, 0, "planks_door[open=true]");
    set(1, 0, "planks_door[half=upper,open=true]");
    play({.forward = 1}, 2);
    EXPECT_LT(player.body.feet.z, -1);
}

TEST_F(AmongShapes, ADoorThatClosesOnAPlayerDoesNotLiftThem) {
    set(0, 0, "planks_door");
    set(1, 0, "planks_door[half=upper]");
    set(2, 0, "stone");
    player.body.feet.z = 0.7;
    EXPECT_TRUE(is_buried(*this, player.body));
    EXPECT_EQ(play({}, 1), 0);
    EXPECT_LT(play({.rise = true}, 1), 0.21);
    play({.forward = 1}, 1);
    EXPECT_FALSE(is_buried(*this, player.body));
}

TEST_F(AmongShapes, APlayerIsLiftedOutOfAPathButNeverIntoTheCeiling) {
    set(0, 2, "dirt_path");
    player.body.feet.y = -3;
    EXPECT_EQ(play({}, 2), 0.9375);
    set(2, 2, "stone");
    player.body.feet.y = 0;
    EXPECT_EQ(play({}, 2), 0);
}

TEST_F(AmongShapes, ALadderIsClimbedByWalkingOrRisingAndDescendedSlowly) {
    for (int y = 0; y < 10; ++y) {
        set(y, 0, "ladder[facing=south]");
        set(y, -1, "stone");
    }
    play({.forward = 1}, 3);
    const double climbed = player.body.feet.y;
    EXPECT_NEAR(climbed, 6.5, 0.5);
    play({}, 1);
    EXPECT_NEAR(climbed - player.body.feet.y, 2.4, 0.5);
    play({.rise = true}, 1);
    EXPECT_GT(player.body.feet.y, climbed);
    for (int tick = 0; tick < 300 && player.body.feet.z > -0.5; ++tick) {
        player.tick(*this, {.forward = 1});
    }
    EXPECT_EQ(player.body.feet.y, 10) << "the player has got off at the top";
}

TEST_F(AmongShapes, AShapeInWaterIsSwumThrough) {
    for (int y = 0; y < 20; ++y) {
        set(y, 2, "planks_sign[waterlogged=true]");
    }
    EXPECT_GT(play({.rise = true}, 3), 7);
}

/// Every state of every shape at random, with air between them and around 0, 0, 0.
testing::FunctionGrid jumble_of_shapes() {
    return testing::FunctionGrid([states = testing::every_state_of(blocks::stone)](BlockPos p) {
        const std::uint64_t hash = hash_of(3, p.x, p.y, p.z);
        return (p.x != 0 || p.z != 0) && hash % 3 == 0 ? states[hash / 3 % states.size()] : blocks::air;
    });
}

/// Whether any of the shapes' boxes in some list overlaps the space from `low` to `high`.
bool has_box_in(const BlockView& blocks, std::vector<shapes::SmallBox> shapes::Geometry::*list, glm::dvec3 low,
                glm::dvec3 high) {
    bool found = false;
    for_each_position({block_containing(low - 1.0), block_containing(high)}, [&](BlockPos p) {
        if (const Block block = *blocks.block_at(p); block.is_shaped()) {
            for (const shapes::SmallBox& box : shapes::parts_of(block).geometry->*list) {
                found |= all(lessThan(low, corner_of(p) + glm::dvec3(box.high) / 16.0)) &&
                         all(greaterThan(high, corner_of(p) + glm::dvec3(box.low) / 16.0));
            }
        }
    });
    return found;
}

TEST(BodyAmongShapes, GoesThroughNothingAndStopsOnlyWhereItTouches) {
    const testing::FunctionGrid jumble = jumble_of_shapes();
    const glm::dvec3 below(-0.2999, 0.0001, -0.2999);
    const glm::dvec3 above(0.2999, 1.7999, 0.2999);
    testing::Random random(3);
    Body body{{0.5, 0, 0.5}};
    for (int step = 0; step < 10'000; ++step) {
        const int axis = step % 3;
        glm::dvec3 move(0);
        move[axis] = random.real(-4, 4);
        const glm::dvec3 from = body.feet;
        const bool is_stopped = move_body(jumble, body, move)[axis];
        const glm::dvec3 to = body.feet;
        ASSERT_FALSE(has_box_in(jumble, &shapes::Geometry::collision, min(from, to) + below, max(from, to) + above));
        ASSERT_FALSE(is_buried(jumble, body));
        const glm::dvec3 further = to + 0.001 * sign(move);
        ASSERT_TRUE(is_stopped ? is_buried(jumble, {further}) : to == from + move);
    }
}

TEST(RayAmongShapes, HitsTheFirstBoxByItsTrueFace) {
    const testing::FunctionGrid jumble = jumble_of_shapes();
    const auto is_in_bulk = [&](glm::dvec3 at) { return has_box_in(jumble, &shapes::Geometry::bulk, at, at); };
    testing::Random random(4);
    for (int trial = 0; trial < 1000; ++trial) {
        const glm::dvec3 origin{random.real(-99, 99), random.real(-99, 99), random.real(-99, 99)};
        const glm::dvec3 way{random.real(-1, 1), trial % 5 == 0 ? 0 : random.real(-1, 1), random.real(-1, 1)};
        const auto point_at = [&](double distance) { return origin + distance * normalize(way); };
        const std::optional<RayHit> hit = cast_ray(jumble, {origin, way}, 5);
        const double clear = hit ? hit->distance : 5;
        ASSERT_LE(clear, 5);
        for (int step = 0; step < static_cast<int>(clear * 40); ++step) {
            ASSERT_FALSE(is_in_bulk(point_at(step / 40.0)));
        }
        if (hit) {
            const glm::dvec3 outwards = 1e-7 * glm::dvec3(normal_of(hit->face));
            ASSERT_TRUE(is_in_bulk(point_at(clear) - outwards));
            ASSERT_EQ(is_in_bulk(point_at(clear) + outwards), clear == 0);
            ASSERT_EQ(block_containing(point_at(clear) - outwards), hit->position);
        }
    }
}

}  // namespace
}  // namespace fieldstone
