#include <gmock/gmock.h>

#include "in_the_sandbox.h"
#include "sandbox/block_search.h"

namespace fieldstone::sandbox {
namespace {

class WithShapes : public InTheSandbox {
protected:
    void SetUp() override {
        start(Recipe::parse(lawn("0")));
        sandbox->gameplay().restart({.body = {{0.5, 0, 0.5}}, .look = {0, -30}});
        settle();
    }

    void hold(const char* name) { sandbox->gameplay().hotbar().hold(Block::named(name)); }

    void click(Action::Kind kind, const Intent& intent = {}) {
        frame({.intent = intent, .events = {{kind}}});
        run_until([&] { return sandbox->site().is_idle(); });
        settle();
    }

    [[nodiscard]] Block at(BlockPos position) { return sandbox->world().block_at(position).value_or(blocks::air); }

    static constexpr BlockPos aimed{0, 0, -3};
};

TEST_F(WithShapes, TheGhostIsWhatAClickPlacesAndACubeHasNone) {
    EXPECT_TRUE(sandbox->ghosts().empty());
    hold("bed");
    const std::vector<PlacedBlock> ghosts = sandbox->ghosts();
    ASSERT_EQ(ghosts.size(), 2);
    click(Action::Kind::place_block);
    EXPECT_EQ(at(aimed), ghosts[0].block);
    EXPECT_EQ(at(ghosts[1].position), ghosts[1].block);
}

TEST_F(WithShapes, AClickOpensADoorUnlessThePlayerStandsWithShiftDown) {
    hold("planks_door");
    click(Action::Kind::place_block);
    EXPECT_TRUE(sandbox->ghosts().empty());
    hold("gold");
    click(Action::Kind::place_block, {.sprint = true});
    EXPECT_EQ(name_at({0, 0, -2}), "gold");
    EXPECT_EQ(at(aimed).property("open"), "false");
    click(Action::Kind::break_block);
    click(Action::Kind::place_block, {.forward = 1, .sprint = true});
    EXPECT_EQ(at(aimed).property("open"), "true");
    EXPECT_EQ(at({0, 1, -3}).property("open"), "true");
}

TEST_F(WithShapes, BreakingADoorIsOneStep) {
    hold("planks_door");
    click(Action::Kind::place_block);
    click(Action::Kind::break_block);
    EXPECT_EQ(name_at({0, 1, -3}), "air");
    run("undo");
    EXPECT_EQ(at(aimed).property("half"), "lower");
    EXPECT_EQ(at({0, 1, -3}).property("half"), "upper");
}

TEST_F(WithShapes, PickingTakesTheMaterialAndTheShapeButNotTheState) {
    sandbox->world().set_block(aimed, Block::named("marble_stairs[facing=east,waterlogged=true]"));
    click(Action::Kind::pick_block);
    EXPECT_EQ(sandbox->gameplay().hotbar().held(), Block::named("marble_stairs"));
    EXPECT_EQ(sandbox->notice(), "marble_stairs");
    sandbox->world().set_block(aimed, Block::named("log[axis=x]"));
    click(Action::Kind::pick_block);
    EXPECT_EQ(sandbox->gameplay().hotbar().held().name(), "log");
}

TEST_F(WithShapes, ThePlayerIsOnlyInTheWayOfWhatWouldStopThem) {
    sandbox->gameplay().restart({.body = {{0.5, 0, 0.5}}, .look = {0, -89}});
    for (const auto& [name, fits] : {std::pair{"stone_slab", false}, {"torch", true}, {"planks_door", true}}) {
        hold(name);
        EXPECT_EQ(!sandbox->ghosts().empty(), fits) << name;
    }
}

TEST(ShapeSearch, WordsFindAMaterialAndAShapeInAnyOrder) {
    const auto first = [](const char* search) { return short_name(find_blocks(search).at(0)); };
    EXPECT_EQ(first("marble stairs"), "marble_stairs");
    EXPECT_EQ(first("STA marb"), "marble_stairs");
    EXPECT_EQ(first("birch door"), "birch_planks_door");
    EXPECT_EQ(first("gate"), "planks_fence_gate");
    EXPECT_EQ(first("#3a7bd5 sla"), "#3a7bd5_slab");
    EXPECT_EQ(first("tor"), "torch");
    EXPECT_EQ(first("log[axis=x]"), "log[axis=x]");
    EXPECT_THAT(find_blocks("water stairs"), ::testing::IsEmpty());
    EXPECT_THAT(find_blocks(""), ::testing::Contains(Block::named("lantern")));
    EXPECT_THAT(find_blocks(""), ::testing::Not(::testing::Contains(Block::named("stone_slab"))));
}

TEST(ShapeSearch, TheShapesComeInTheHeldMaterial) {
    EXPECT_EQ(shapes_for(Block::named("gold_fence")).at(0).name(), "gold");
    EXPECT_THAT(shapes_for(Block::named("gold_fence")), ::testing::Contains(Block::named("gold_door")));
    EXPECT_EQ(shapes_for(blocks::water), shapes_for(blocks::stone));
}

}  // namespace
}  // namespace fieldstone::sandbox
