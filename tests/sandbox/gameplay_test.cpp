#include "sandbox/gameplay.h"

#include <gtest/gtest.h>

#include "sandbox/particles.h"
#include "support/grids.h"

namespace fieldstone::sandbox {
namespace {

using Kind = Action::Kind;

class OnTheLawn : public ::testing::Test {
protected:
    OnTheLawn() { testing::load(world, {0, 0, 0}); }

    void look(double pitch) { gameplay.advance({.turn = {0, pitch - gameplay.player().look.pitch}}, 0); }
    void act(Kind kind, int amount = 0) { gameplay.advance({.events = {{kind, amount}}}, 0); }
    [[nodiscard]] std::string name_at(BlockPos position) const { return world.block_at(position)->name(); }
    [[nodiscard]] std::string held() const { return gameplay.hotbar().blocks[gameplay.hotbar().selected].name(); }

    World world{Terrain(Recipe::built_in("flat")), {.view = 32}};
    Gameplay gameplay{world, {.body = {{0.5, 0, 0.5}}}};
};

TEST_F(OnTheLawn, BlocksGoOnTheFaceThatWasHit) {
    look(-30);
    act(Kind::select_slot, 2);
    act(Kind::place_block);
    EXPECT_EQ(name_at({0, 0, -3}), "stone");
    act(Kind::select_slot, 1);
    act(Kind::place_block);
    EXPECT_EQ(name_at({0, 0, -2}), "dirt");
    act(Kind::break_block);
    EXPECT_EQ(name_at({0, 0, -2}), "air");
}

TEST_F(OnTheLawn, AnActionWithAnAimGoesThereAndNotThroughTheCrosshair) {
    look(-30);
    const glm::dvec3 aim = Look{90, -30}.direction();
    gameplay.advance({.events = {{.kind = Kind::place_block, .aim = aim}}}, 0);
    EXPECT_EQ(name_at({3, 0, 0}), "grass");
    EXPECT_EQ(name_at({0, 0, -3}), "air");
    gameplay.advance({.events = {{.kind = Kind::break_block, .aim = aim}}}, 0);
    EXPECT_EQ(name_at({3, 0, 0}), "air");
}

TEST_F(OnTheLawn, NothingIsPlacedInsideThePlayerOrOutOfReach) {
    look(-90);
    act(Kind::place_block);
    EXPECT_EQ(name_at({0, 0, 0}), "air");
    look(-5);
    EXPECT_EQ(gameplay.target(), std::nullopt);
}

TEST_F(OnTheLawn, PickingSelectsOrTakesTheBlock) {
    act(Kind::scroll_slots, -1);
    EXPECT_EQ(gameplay.hotbar().selected, 8);
    look(-90);
    act(Kind::pick_block);
    EXPECT_EQ(gameplay.hotbar().selected, 0);
    world.set_block({0, -1, 0}, Block::named("ice"));
    act(Kind::pick_block);
    EXPECT_EQ(held(), "ice");
}

TEST_F(OnTheLawn, APlantIsPickedBrokenAndReplaced) {
    world.set_block({0, 0, -2}, Block::named("poppy"));
    look(-30);
    act(Kind::pick_block);
    EXPECT_EQ(held(), "poppy");
    act(Kind::break_block);
    EXPECT_EQ(name_at({0, 0, -2}), "air");
    EXPECT_EQ(name_at({0, -1, -2}), "grass");

    world.set_block({0, 0, -2}, Block::named("fern"));
    act(Kind::select_slot, 2);
    act(Kind::place_block);
    EXPECT_EQ(name_at({0, 0, -2}), "stone");
    EXPECT_EQ(name_at({0, 0, -1}), "air");
}

TEST_F(OnTheLawn, APlantGoesWhereThePlayerStandsAndAStoneDoesNotReplaceIt) {
    gameplay.hotbar().hold(Block::named("fern"));
    look(-90);
    act(Kind::place_block);
    act(Kind::select_slot, 2);
    act(Kind::place_block);
    EXPECT_EQ(name_at({0, 0, 0}), "fern");
}

TEST_F(OnTheLawn, ABrokenBlockThrowsLitParticlesThatShrinkAndVanish) {
    world.set_block({1, 0, -3}, Block::named("red_lamp"));
    world.set_block({0, 0, -3}, Block::named("bricks"));
    look(-20);
    act(Kind::break_block);
    const std::vector<Particle> fresh = particles_of(gameplay.entities());
    ASSERT_FALSE(fresh.empty());
    EXPECT_EQ(fresh[0].block.name(), "bricks");
    EXPECT_GT(fresh[0].light.lamps.r, fresh[0].light.lamps.g + 5);

    float last_size = 1;
    for (int frame = 0; frame < 200; ++frame) {
        gameplay.advance({}, 0.01);
        for (const Particle& particle : particles_of(gameplay.entities())) {
            last_size = particle.size;
            EXPECT_GE(particle.position.y, 0);
        }
    }
    EXPECT_LT(last_size, 0.01);
    EXPECT_EQ(gameplay.entities().size(), 0);
}

TEST_F(OnTheLawn, TheFrameRateDoesNotChangeTheDistanceWalked) {
    Gameplay slow(world, gameplay.player());
    for (int frame = 0; frame < 500; ++frame) {
        gameplay.advance({.intent = {.forward = 1}}, 0.004);
        slow.advance({.intent = {.forward = 1}}, frame % 50 == 0 ? 0.2 : 0);
    }
    EXPECT_NEAR(gameplay.eye().z, slow.eye().z, 1e-6);
    EXPECT_LT(slow.eye().z, -7);
}

TEST_F(OnTheLawn, UndoingInFlightCostsNoHeight) {
    gameplay.teleport({0.5, 10, 0.5});
    gameplay.hover();
    gameplay.advance({.intent = {.sink = true}}, 0.2);
    EXPECT_LT(gameplay.player().body.feet.y, 9);
    gameplay.advance({.events = {{Kind::undo}}}, 0.2);
    EXPECT_EQ(gameplay.player().body.feet.y, 10);
}

TEST_F(OnTheLawn, AJumpTappedBetweenTwoTicksIsKept) {
    gameplay.advance({}, 0.101);
    gameplay.advance({.intent = {.rise = true}}, 0.001);
    gameplay.advance({}, 0.1);
    EXPECT_GT(gameplay.player().body.feet.y, 0.5);
}

}  // namespace
}  // namespace fieldstone::sandbox
