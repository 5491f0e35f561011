#include <fstream>

#include <gmock/gmock.h>

#include "sandbox/in_the_sandbox.h"
#include "support/rounds.h"

namespace fieldstone::sandbox {
namespace {

using ::testing::HasSubstr;

TEST_F(InTheSandbox, StepsLandOnRoundValuesAndStopAtTheEnds) {
    start(Recipe::parse(lawn("0")));
    press("-");
    EXPECT_TRUE(sandbox->recipe().is_settled());
    for (const char* value : {"0.1", "0.2", "0.3", "0.4", "0.5", "0.5"}) {
        press("=");
        EXPECT_EQ(lift().value_text(), value);
    }
    settle();
    EXPECT_EQ(player().body.feet.y, 50) << "lifted out of the ground";
}

TEST_F(InTheSandbox, ManyChangesAtOnceAreCompiledOnce) {
    start(Recipe::parse(lawn("0")));
    for (int seed = 1; seed < 50; ++seed) {
        sandbox->recipe().set_seed(seed);
    }
    settle();
    EXPECT_EQ(changes, 1);
}

TEST_F(InTheSandbox, AFaultyTextLeavesTheLastGoodWorldAndItsSlidersWorking) {
    start(Recipe::parse(lawn("0")));
    sandbox->recipe().set_text(lawn("nonsense"));
    settle();
    EXPECT_EQ(changes, 0);
    EXPECT_EQ(sandbox->recipe().fault().value_or(Fault()).line, 4);

    press("=");
    settle();
    EXPECT_EQ(player().body.feet.y, 10);
    EXPECT_TRUE(sandbox->recipe().fault());

    sandbox->recipe().set_text(lawn("3"));
    settle();
    EXPECT_EQ(player().body.feet.y, 13);
    EXPECT_FALSE(sandbox->recipe().fault());
}

TEST_F(InTheSandbox, ASliderAndTheTextNeverDisagree) {
    start(Recipe::parse(lawn("0")));
    LiveRecipe& recipe = sandbox->recipe();
    press("=");
    EXPECT_THAT(recipe.text_with_values(), HasSubstr("value = 0.1,"));

    recipe.set_text_and_values(lawn("0"));  // the value is typed back
    settle();
    EXPECT_EQ(lift().value, 0);

    recipe.set_text_and_values(lawn("nonsense"));
    settle();
    press("=");
    press("=");
    EXPECT_THAT(recipe.text_with_values(), ::testing::AllOf(HasSubstr("value = 0.2,"), HasSubstr("nonsense")));

    recipe.set_text_and_values(lawn("1"));
    press("=");  // before that has been compiled
    settle();
    EXPECT_THAT(recipe.text_with_values(), HasSubstr("value = " + lift().value_text() + ","));
    EXPECT_EQ(recipe.compiled().parameters()[0].value, lift().value);
}

TEST_F(InTheSandbox, AChangeThatLeavesNothingIsPointedOut) {
    start(Recipe::parse(lawn("0")));
    sandbox->recipe().set_text(lawn("0 and y > 5"));
    settle();
    EXPECT_THAT(std::string(sandbox->notice()), HasSubstr("This world is empty"));
}

TEST_F(InTheSandbox, OnlyAPlayerWhoFallsIntoNothingIsBroughtBack) {
    for (const bool has_floor : {false, true}) {
        start(Recipe::from_formula(has_floor ? "y < -300" : "hypot(x - 40, y, z) < 9"));
        sandbox->gameplay().restart({.body = {{0.5, 20, 0.5}}, .is_flying = true});
        frame();
        act(Action::Kind::toggle_flight);
        ASSERT_FALSE(player().is_flying);
        testing::repeat_until([&] {
            sandbox->play({}, 0.1);
            return player().is_flying || player().body.feet.y == -300;
        });
        EXPECT_EQ(player().body.feet.y, has_floor ? -300 : 20);
    }
}

TEST_F(InTheSandbox, SculptKnowsTheWorldsParameters) {
    start(Recipe::parse(lawn("0")));
    run("param lift 0.1");
    EXPECT_EQ(run("sculpt 0,0,0:0,99,0 gold y < 200 lift"), "sculpt: 20 blocks");
}

TEST_F(InTheSandbox, APlayerInATunnelOfTheirOwnStaysThere) {
    start(Recipe::parse(lawn("0")));
    run("fill 0,0,0:0,1,0 air");
    press("=");
    press("Enter");
    settle();
    EXPECT_EQ(changes, 1);
    EXPECT_EQ(player().body.feet.y, 0);
}

TEST_F(InTheSandbox, NoSurfaceBuriesThePlayerAtAnyPeriod) {
    constexpr std::array periods{"24", "8", "37", "256"};
    for (const char* period : std::span(periods).first(testing::rounds(4))) {
        Recipe recipe = Recipe::built_in("surfaces");
        recipe.set("period", period);
        start(recipe);
        for (const char* key : {"I", "N", "N", "I", "N", "I", "N", "I"}) {
            EXPECT_FALSE(is_buried(sandbox->world(), player().body)) << period << " before " << key;
            press(key);
            settle();
        }
    }
}

TEST_F(InTheSandbox, ItsFileReloadsWhetherRewrittenOrRenamedIntoPlace) {
    start_with_file();
    std::ofstream(home / "lawn.toml") << lawn("10");
    run_until([&] { return player().body.feet.y == 10; });

    std::filesystem::remove(home / "lawn.toml");
    for (int i = 0; i < 30; ++i) {
        frame();
    }
    std::ofstream(home / "lawn.tmp") << lawn("200");
    std::filesystem::rename(home / "lawn.tmp", home / "lawn.toml");
    run_until([&] { return player().body.feet.y == 200; });
    EXPECT_EQ(changes, 2);
}

TEST_F(InTheSandbox, UnsavedTextOutlivesAReloadAndLeaving) {
    start_with_file();
    sandbox->recipe().set_text(lawn("1 # first"));
    write_file(home / "lawn.toml", lawn("20"));
    run_until([&] { return player().body.feet.y == 20; });
    sandbox->recipe().set_text("half a thought");
    sandbox.reset();
    EXPECT_THAT(read_file(home / "fieldstone/recipes/my-lawn-unsaved.toml", 999), HasSubstr("# first"));
    EXPECT_EQ(read_file(home / "fieldstone/recipes/my-lawn-unsaved_2.toml", 999), "half a thought");
}

}  // namespace
}  // namespace fieldstone::sandbox
