#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fieldstone/world.h"
#include "support/errors.h"
#include "support/eventually.h"
#include "support/process.h"
#include "support/random.h"
#include "support/rounds.h"
#include "support/saves.h"
#include "support/sites.h"
#include "terrain/chunk_generator.h"
#include "voxel/shapes/joining.h"

namespace fieldstone::edit {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using testing::run;

/// A save's blocks as they are now.
class SavedBlocks final : public BlockView {
public:
    explicit SavedBlocks(const store::Save& save) : save_(save), terrain_(save.recipe()) {}

    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const override {
        ChunkRef& chunk = chunks_[chunk_of(position)];
        if (!chunk) {
            terrain::ChunkGenerator(*terrain_.compiled())
                .for_each_chunk({chunk_of(position)}, &save_,
                                [&](ChunkPos, const Chunk& blocks) { chunk = std::make_shared<Chunk>(blocks); });
        }
        return chunk->at(local_of(position));
    }

private:
    const store::Save& save_;
    Terrain terrain_;
    mutable std::map<ChunkPos, ChunkRef, ColumnOrder> chunks_;
};

class ShapedEdits : public ::testing::Test {
protected:
    [[nodiscard]] Block at(BlockPos position) const { return Block::named(testing::block_in(*save, position)); }
    [[nodiscard]] std::uint64_t hash(const Box& box) const { return testing::census_of(*save, box).hash; }

    /// The sides on which a fence, a pane or a wall has something, as in "ne".
    [[nodiscard]] std::string sides(BlockPos position) const {
        std::string letters;
        for (const std::string_view side : {"north", "east", "south", "west"}) {
            const std::string_view value = at(position).property(side);
            letters += value.empty() || value == "false" || value == "none" ? "" : side.substr(0, 1);
        }
        return letters;
    }

    testing::TemporaryFolder folder;
    std::shared_ptr<store::Save> save = store::Save::begin(Recipe::built_in("flat"), folder.path());
    Editor ada{save, "Ada"};
    Progress progress;
};

TEST_F(ShapedEdits, AFenceJoinsFencesGatesAndFullSidesAcrossChunks) {
    run(ada, {"set -1,0,0 birch_fence", "set 1,0,0 planks_fence_gate", "set 0,0,-1 stone", "set 0,0,1 leaves"});
    EXPECT_EQ(run(ada, {"set 0,0,0 planks_fence"}), "set: 1 block");
    EXPECT_EQ(sides({0, 0, 0}), "new");
    EXPECT_EQ(sides({-1, 0, 0}), "e");
    run(ada, {"set 1,0,0 planks_fence_gate[facing=east]", "set 0,0,-1 stone_slab", "set 0,0,1 stone_stairs"});
    EXPECT_EQ(sides({0, 0, 0}), "sw");
    run(ada, {"set 0,0,0 air"});
    EXPECT_EQ(sides({-1, 0, 0}), "");
    run(ada, {"undo"});
    EXPECT_EQ(sides({-1, 0, 0}) + ' ' + sides({0, 0, 0}), "e sw");
    run(ada, {"set 9,-1,9 glass_pane"});
    EXPECT_EQ(sides({9, -1, 9}), "nesw") << "it stands in the ground";
}

TEST_F(ShapedEdits, AWallHasPostsAtItsEndsAndRisesToWhatIsAbove) {
    run(ada, {"fill 0,0,0:4,1,0 stone_wall"});
    EXPECT_EQ(at({0, 1, 0}), Block::named("stone_wall[east=low]"));
    EXPECT_EQ(at({2, 1, 0}), Block::named("stone_wall[east=low,west=low,up=false]"));
    EXPECT_EQ(at({2, 0, 0}), Block::named("stone_wall[east=tall,west=tall,up=false]"));
    run(ada, {"set 2,2,0 torch"});
    EXPECT_EQ(at({2, 1, 0}), Block::named("stone_wall[east=low,west=low]"));
    EXPECT_EQ(at({2, 0, 0}), Block::named("stone_wall[east=tall,west=tall]"));
}

TEST_F(ShapedEdits, StairsTurnCornersUnlessTheirShapeIsGiven) {
    run(ada, {"set 0,0,0 stone_stairs", "set 0,0,-1 marble_stairs[facing=west]"});
    EXPECT_EQ(at({0, 0, 0}).property("shape"), "outer_left");
    run(ada, {"set 0,0,-1 air", "set 0,0,1 stone_stairs[facing=east]"});
    EXPECT_EQ(at({0, 0, 0}).property("shape"), "inner_right");
    run(ada, {"set 1,0,0 stone_stairs"});
    EXPECT_EQ(at({0, 0, 0}).property("shape"), "straight");
    run(ada, {"set 9,0,0 stone_stairs[shape=inner_left]"});
    EXPECT_EQ(at({9, 0, 0}).property("shape"), "inner_left");
}

TEST_F(ShapedEdits, RailsRunStraightTurnAndClimb) {
    run(ada, {"line 0,0,0 3,0,0 rail", "line 0,0,1 0,0,3 rail", "set 4,1,0 rail"});
    EXPECT_EQ(at({0, 0, 0}).property("shape"), "south_east");
    EXPECT_EQ(at({1, 0, 0}).property("shape"), "east_west");
    EXPECT_EQ(at({0, 0, 2}).property("shape"), "north_south");
    EXPECT_EQ(at({3, 0, 0}).property("shape"), "ascending_east");
    EXPECT_EQ(at({4, 1, 0}).property("shape"), "east_west");
}

TEST_F(ShapedEdits, AfterAnyCommandAllIsJoinedAndOneUndoTakesItBack) {
    constexpr Box stage{{-4, -3, -4}, {3, 2, 3}};
    const std::array<std::string, 9> names{"air",
                                           "stone",
                                           "planks_fence",
                                           "stone_wall",
                                           "glass_pane",
                                           "planks_fence_gate",
                                           "stone_stairs",
                                           "stone_stairs[facing=east]",
                                           "stone_stairs[facing=west]"};
    testing::Random random(1);
    const auto place = [&] { return BlockPos{random.integer(-3, 2), random.integer(-2, 1), random.integer(-3, 2)}; };
    for (int round = 0; round < testing::rounds(150); ++round) {
        const std::string box = to_text(Box::between(place(), place()));
        const std::string block = random.pick(names);
        const std::string line = random.pick(
            std::array{fmt::format("set {} {}", to_text(place()), block), fmt::format("fill {} {}", box, block),
                       fmt::format("replace {} {} {}", box, random.pick(names), block),
                       fmt::format("sphere {} 1 {}", to_text(place()), block), fmt::format("line {} {}", box, block),
                       fmt::format("sculpt {} {} x < z", box, block), "restore " + box});
        const std::uint64_t before = hash(stage);
        run(ada, {line});
        const SavedBlocks view(*save);
        for_each_position(stage, [&](BlockPos cell) {
            const Block there = view.block_at(cell).value_or(blocks::air);
            EXPECT_EQ(shapes::joined(view, cell, there).name(), there.name()) << to_text(cell);
        });
        const std::uint64_t after = hash(stage);
        run(ada, {"undo"});
        EXPECT_EQ(hash(stage), before);
        run(ada, {"redo"});
        EXPECT_EQ(hash(stage), after);
        ASSERT_FALSE(HasFailure()) << line;
    }
}

TEST_F(ShapedEdits, ARollbackTakesAwayWhatOthersHaveSinceJoinedOrOpened) {
    Editor bob(save, "Bob", {.undo_steps = 1});
    run(ada, {"set 5,0,5 planks_fence", "set 9,0,5 planks_trapdoor", "set 5,0,9 stone_wall"});
    run(bob,
        {"set 6,0,5 planks_fence", "use 9,0,5", "replace 6,0,9:6,0,9 air stone", "set 20,0,0 sand", "set 21,0,0 sand"});
    EXPECT_EQ(sides({5, 0, 5}) + sides({5, 0, 9}), "ee");
    EXPECT_EQ(at({9, 0, 5}).property("open"), "true");
    ada.roll_back(progress);
    EXPECT_THAT((std::array{at({5, 0, 5}), at({9, 0, 5}), at({5, 0, 9})}), ::testing::Each(blocks::air));
    EXPECT_EQ(at({6, 0, 5}).shape(), "fence");
}

TEST_F(ShapedEdits, ARollbackTakesAwayTheJointsThatAPlayerGaveToOthersWork) {
    Editor bob(save, "Bob", {.undo_steps = 1});
    run(ada, {"set 5,0,5 planks_fence"});
    run(bob, {"set 6,0,5 stone", "set 5,0,6 stone", "set 4,0,5 stone"});
    EXPECT_EQ(sides({5, 0, 5}), "esw");
    bob.roll_back(progress);
    EXPECT_EQ(at({5, 0, 5}), Block::named("planks_fence"));
}

TEST_F(ShapedEdits, ARecipesFencesJoinWhatIsBuiltBesideThem) {
    const auto recipe = Recipe::parse(
        "version = 2\nterrain.solid = 'y < 0'\npaint = [{ block = 'log[axis=x]' }]\n"
        "plants = [{ block = 'planks_fence', on = 'log', chance = 1, where = 'x > 0' },"
        "          { block = 'torch', on = 'log[axis=z]', chance = 1 }]");
    ada.apply(SetRecipe{recipe}, progress);
    EXPECT_EQ(at({-1, 0, 3}), blocks::air);
    run(ada, {"set -1,0,3 stone", "replace -1,0,5:-1,0,5 air stone"});
    EXPECT_THAT(sides({0, 0, 3}), HasSubstr("w"));
    EXPECT_THAT(sides({0, 0, 5}), HasSubstr("w"));
    run(ada, {"undo", "redo", "undo"});
    EXPECT_THAT(sides({0, 0, 3}), HasSubstr("w"));
    EXPECT_EQ(at({0, 0, 5}), Block::named("planks_fence"));
}

TEST_F(ShapedEdits, AFilterMatchesEveryStateThatItLeavesOpen) {
    run(ada, {"set 0,0,0 stone_stairs[facing=east]", "set 2,0,0 stone_stairs[facing=east, half = top]",
              "set 4,0,0 stone_stairs", "set 6,0,0 log[axis=x]", "set 8,0,0 #ff0000_slab"});
    EXPECT_EQ(run(ada, {"replace 0,0,0:9,0,0 stone_stairs[facing=north] sand"}), "replace: 1 block");
    run(ada, {"undo", "redo"});
    EXPECT_EQ(run(ada, {"replace 0,0,0:9,0,0 stone_stairs sand"}), "replace: 2 blocks");
    EXPECT_EQ(run(ada, {"replace 0,0,0:9,0,0 log sand"}), "replace: 1 block");
    EXPECT_EQ(run(ada, {"replace 0,0,0:9,0,0 #FF0000_slab sand"}), "replace: 1 block");
}

TEST_F(ShapedEdits, APasteTurnsAndMirrorsStatesWithTheCellsAndJoinsNothing) {
    run(ada, {"set 0,0,0 stone", "set 1,0,1 log[axis=x]", "set 0,0,1 stone_stairs[shape=inner_left]",
              "set 1,0,0 planks_fence[north=true]", "copy 0,0,0:1,0,1", "paste 10,0,0 rotate 90"});
    EXPECT_EQ(at({11, 0, 0}), blocks::stone);
    EXPECT_EQ(at({10, 0, 0}), Block::named("stone_stairs[facing=east,shape=inner_left]"));
    EXPECT_EQ(at({10, 0, 1}), Block::named("log[axis=z]"));
    EXPECT_EQ(sides({11, 0, 1}), "e");
    run(ada, {"paste 10,0,0 mirror x rotate 90"});
    EXPECT_EQ(at({10, 0, 1}), Block::named("stone_stairs[facing=east,shape=inner_right]"));
    run(ada, {"paste 10,0,0 mirror z mirror y"});
    EXPECT_EQ(at({10, 0, 0}), Block::named("stone_stairs[facing=south,half=top,shape=inner_right]"));
}

TEST_F(ShapedEdits, EvenAVisitorOpensBothHalvesOfADoor) {
    const Block lower = Block::named("planks_door");
    ada.apply(SetBlocks{{{{0, 31, 0}, lower}, {{0, 32, 0}, lower.with("half", "upper")}}}, progress);
    Editor vic(save, "Vic");
    EXPECT_EQ(vic.apply(Use{{0, 32, 0}}, progress, {PlayerRole::visitor}).text, "use: opened the door");
    run(ada, {"set 1,31,0 planks_fence"});
    EXPECT_EQ(at({0, 31, 0}), lower.with("open", "true"));
    EXPECT_EQ(at({0, 32, 0}).property("open"), "true");
    EXPECT_EQ(testing::error_of([&] { return run(vic, {"use 1,31,0"}); }),
              "there is no door, gate or trapdoor at 1,31,0");
    run(ada, {"undo", "undo"});
    EXPECT_THAT((std::array{at({0, 31, 0}), at({0, 32, 0})}), ::testing::Each(blocks::air));
}

TEST_F(ShapedEdits, UndoTurnsBackATrapdoorThatAnotherHasOpened) {
    run(ada, {"set 0,0,0 planks_trapdoor", "set 0,0,0 planks_trapdoor[facing=east,half=top,waterlogged=true]"});
    Editor vic(save, "Vic");
    run(vic, {"use 0,0,0"});
    run(ada, {"undo"});
    EXPECT_EQ(at({0, 0, 0}), Block::named("planks_trapdoor[open=true]"));
}

TEST_F(ShapedEdits, AWorldShowsTheJointsOfWhatIsSetByHand) {
    const Site site = testing::site_on(save);
    World world(site, {.view = 16, .threads = 1});
    const auto shows = [&](BlockPos position, std::string_view name) {
        return testing::eventually([&] {
            world.update({0, 0, 0});
            return site.is_idle() && world.is_complete() && world.block_at(position) == Block::named(name);
        });
    };
    ASSERT_TRUE(shows({}, "air"));
    world.set_block({0, 0, 0}, blocks::stone);
    world.set_block({-1, 0, 0}, Block::named("planks_fence"));
    EXPECT_TRUE(shows({-1, 0, 0}, "planks_fence[east=true]"));
    world.break_block({0, 0, 0});
    EXPECT_TRUE(shows({-1, 0, 0}, "planks_fence"));
}

TEST_F(ShapedEdits, NamesWithBracketsAreTypedAndCompletedAsOneWord) {
    const Surroundings around{BlockPos{}, Box{}};
    EXPECT_EQ(std::get<Fill>(parse_operation("fill stone_stairs[ facing = east, half=top ]", around)).paint.block(),
              Block::named("stone_stairs[facing=east,half=top]"));
    Site site = testing::site_on(save);
    const auto offered = [&](const std::string& start) { return site.commands().completions("set 0,0,0 " + start); };
    EXPECT_THAT(offered("copp"), ElementsAre("copper"));
    EXPECT_THAT(offered("Copper_sl"), ElementsAre("copper_slab", "copper_slope"));
    EXPECT_THAT(offered("#ff0000_sta"), ElementsAre("#ff0000_stairs"));
    EXPECT_THAT(offered("tor"), Contains("torch"));
    EXPECT_THAT(offered("copper_slab[t"), ElementsAre("copper_slab[type=bottom]", "copper_slab[type=top]"));
    EXPECT_THAT(offered("stone_stairs[facing=east, h"), ElementsAre("half=bottom]", "half=top]"));
    EXPECT_THAT(offered("water_"), IsEmpty());
}

}  // namespace
}  // namespace fieldstone::edit
