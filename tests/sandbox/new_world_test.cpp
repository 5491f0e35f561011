#include "sandbox/new_world.h"

#include <gmock/gmock.h>

namespace fieldstone::sandbox {
namespace {

TEST(NewWorld, ATypedNumberIsTheSeedAndOtherTextIsHashed) {
    Recipe recipe = Recipe::built_in("flat");
    recipe.set_seed(7);
    EXPECT_EQ(launch_new_world(recipe, "  ", {}).recipe.seed(), 7);
    EXPECT_EQ(launch_new_world(recipe, " -12 ", {}).recipe.seed(), -12);
    EXPECT_NE(seed_from_text("12 apples"), 12);
    EXPECT_NE(seed_from_text("12 apples"), seed_from_text("12 pears"));
}

TEST(NewWorld, TheMenuListsEveryBuiltInWorldWithTheBlankOnesLast) {
    const std::vector<std::string> names = built_in_worlds_in_menu_order();
    ASSERT_THAT(names, ::testing::UnorderedElementsAreArray(Recipe::built_in_names()));
    EXPECT_EQ(names.front(), "continents");
    EXPECT_THAT(std::vector(names.end() - 2, names.end()), ::testing::UnorderedElementsAre("flat", "void"));
}

}  // namespace
}  // namespace fieldstone::sandbox
