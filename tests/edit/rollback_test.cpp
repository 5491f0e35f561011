#include "base/files/files.h"
#include "edit/history/layer_stack.h"
#include "edit/rollback_fixture.h"
#include "fieldstone/image.h"
#include "store/verify.h"
#include "support/rounds.h"

namespace fieldstone::edit {
namespace {

TEST_F(Rollback, OverlappingCommandsUndosAndRollbacksInAnyOrderEqualAPlainReplay) {
    for (int seed = 0; seed < testing::rounds(6); ++seed) {
        testing::Random random(seed);
        options.undo_steps = 1 + 2 * (seed % 3);
        PlainReplay replay(options.undo_steps);
        for (int turn = 0; turn < 150 && !HasFailure(); ++turn) {
            const std::string player = random.pick(std::array{"ann", "bob", "cat"});
            const std::string line = random.chance(0.05) ? "rollback" : random_line(random, true);
            SCOPED_TRACE(fmt::format("seed {}, turn {}: {} {}", seed, turn, player, line));
            if (line == "rollback") {
                EXPECT_THAT(roll_back(player),
                            ::testing::StartsWith(fmt::format("rollback: {} ", replay.roll_back(player))));
            } else {
                const std::string fault = testing::error_of([&] { return as(player, {line}); });
                EXPECT_EQ(fault == "no error", replay.apply(player, parse_operation(line))) << fault;
            }
            replay.expect_same_as(*save());
            if (random.chance(0.05)) {
                open.reset();
            }
        }
        for (const char* const player : {"bob", "cat", "ann"}) {
            std::ignore = roll_back(player);
            replay.roll_back(player);
            replay.expect_same_as(*save());
        }
        EXPECT_TRUE(save()->stored_in({}).empty());
    }
}

TEST_F(Rollback, NoNumberOfSmallEditsHidesAnEarlierOneAndTheyTakeNoRoom) {
    as("ann", {"fill 0,5,0:9,5,9 bricks"});
    options.undo_steps = 10;
    as("vandal", {"fill 0,0,0:9,9,9 air", "seed 5"});
    for (int i = 0; i < 200; ++i) {
        as("vandal", {fmt::format("set {},20,0 sand", i % 30)});
    }
    EXPECT_EQ(save()->layers(store::subject_of({})).size(), 12);
    EXPECT_EQ(roll_back("vandal"), "rollback: 202 steps of vandal");
    EXPECT_EQ(testing::census_of(*save(), {{0, 2, 0}, {31, 31, 31}}).solid, 100);
    EXPECT_EQ(save()->recipe().seed(), layered_recipe().seed());
}

TEST_F(Rollback, UndoLeavesWhatAnotherHasSetToTheSame) {
    as("ann", {"fill 0,5,0:1,5,0 bricks", "seed 5"});
    as("bob", {"set 1,5,0 bricks", "param level 4"});
    as("ann", {"undo", "undo"});
    EXPECT_EQ(testing::block_in(*save(), {0, 5, 0}), "air");
    EXPECT_EQ(testing::block_in(*save(), {1, 5, 0}), "bricks");
    EXPECT_EQ(save()->recipe().seed(), layered_recipe().seed());
    EXPECT_EQ(save()->recipe().parameters()[0].value, 4);
}

TEST_F(Rollback, ARecipeComesBackWithItsFilesWhicheverTextGoesFirst) {
    Image({4, 4}).save_png(folder / "h.png");
    as("owner", {"recipe " + folder / "h.png", "param scale 2"});
    const store::RecipeRecord before = save()->recipe_record();
    as("ann", {"recipe flat"});
    as("bob", {"recipe island"});
    EXPECT_EQ(roll_back("ann"), "rollback: 1 step of ann");
    EXPECT_EQ(save()->recipe().text(), Recipe::built_in("island").text());
    as("bob", {"undo"});
    EXPECT_TRUE(save()->recipe_record() == before);
}

TEST_F(Rollback, ARecipeStaysWithItsFilesAndDefaultsWhenAnothersEqualOneGoes) {
    Image({4, 4}).save_png(folder / "h.png");
    write_file(folder / "b.toml",
               "version = 1\nseed = 9\nparams.level = 3\nterrain.solid = \"y < image('h.png', x, z)\"");
    as("owner", {"param level 1"});
    as("ann", {"recipe " + folder / "b.toml"});
    as("bob", {"recipe " + folder / "b.toml"});
    const store::RecipeRecord bobs = save()->recipe_record();
    std::ignore = roll_back("ann");
    EXPECT_TRUE(save()->recipe_record() == bobs);
    as("vandal", {"recipe flat"});
    EXPECT_EQ(roll_back("vandal"), "rollback: 1 step of vandal");
    EXPECT_TRUE(save()->recipe_record() == bobs);
    as("bob", {"undo"});
    EXPECT_EQ(save()->recipe().parameters()[0].value, 1);
    EXPECT_EQ(save()->recipe().seed(), layered_recipe().seed());
    as("bob", {"redo"});
    EXPECT_TRUE(save()->recipe_record() == bobs);
}

TEST_F(Rollback, AValueIsUndoneAndRedoneUnderAnothersTextWithTheSameDefault) {
    write_file(folder / "b.toml", layered_recipe().text() + "\n# again");
    as("owner", {"param level 4"});
    as("ann", {"param level 2", "seed 5", "undo"});
    as("bob", {"recipe " + folder / "b.toml"});
    as("ann", {"redo"});
    EXPECT_EQ(save()->recipe().seed(), 5);
    as("ann", {"undo", "undo"});
    EXPECT_EQ(save()->recipe().parameters()[0].value, 4);
    EXPECT_THAT(save()->recipe().text(), ::testing::EndsWith("again"));
}

TEST_F(Rollback, ReplacementsBesideOthersWorkDoNotCountTowardsTheLimit) {
    options.undo_steps = 1;
    as("ann", {"fill 0,5,0:3,8,3 bricks"});
    as("vandal", {"fill 0,5,0:3,8,3 gold"});
    for (int i = 0; i <= LayerStack::most_settled_replacements; ++i) {
        as("bob", {"replace 20,5,20:21,8,21 sand glass"});
    }
    as("bob", {"replace 0,5,0:3,8,3 gold air", "set 99,0,0 sand"});
    std::ignore = roll_back("vandal");
    EXPECT_EQ(testing::block_in(*save(), {0, 5, 0}), "bricks");
}

TEST_F(Rollback, OnlyAReplacementPastTheLimitKeepsTheBlocksThatItFirstWrote) {
    options.undo_steps = 1;
    as("ann", {"fill 0,5,0:3,8,3 bricks"});
    as("vandal", {"fill 0,5,0:3,8,3 gold"});
    for (int i = 1; i < LayerStack::most_settled_replacements; ++i) {
        as("bob", {"replace 3,8,3:3,8,3 sand glass"});
    }
    as("bob", {"replace 0,5,0:0,5,0 gold clay", "replace 1,5,0:1,5,0 gold clay", "set 99,0,0 sand"});
    std::ignore = roll_back("vandal");
    EXPECT_EQ(testing::block_in(*save(), {0, 5, 0}), "bricks");
    EXPECT_EQ(testing::block_in(*save(), {1, 5, 0}), "clay");
}

TEST_F(Rollback, ADamagedLayerIsReportedAndSparesTheOtherChunks) {
    as("ann", {"fill -1,5,0:0,5,0 sand", "set 1,5,0 clay"});
    open.reset();
    testing::tamper_with(file, "UPDATE layers SET first_cell = 0 WHERE step = 2");
    EXPECT_THAT(store::verify_save(file).faults, ::testing::ElementsAre(::testing::HasSubstr("chunk 0,0,0")));
    EXPECT_THAT(roll_back("ann"), ::testing::HasSubstr("left 1 damaged chunk"));
    EXPECT_EQ(testing::block_in(*save(), {-1, 5, 0}), "air");
    EXPECT_THAT(as("bob", {"restore 0,0,0:31,31,31"}), ::testing::HasSubstr("gave up 1 damaged chunk"));
    open.reset();
    EXPECT_THAT(store::verify_save(file).faults, ::testing::IsEmpty());
}

}  // namespace
}  // namespace fieldstone::edit
