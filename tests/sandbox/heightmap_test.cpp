#include <gmock/gmock.h>

#include "recipe/asset.h"
#include "sandbox/in_the_sandbox.h"
#include "sandbox/new_world.h"
#include "store/origins.h"
#include "support/elevation_files.h"
#include "support/errors.h"

namespace fieldstone::sandbox {
namespace {

using Heightmap = InTheSandbox;

TEST_F(Heightmap, IsSavedBesideItsRecipeAndNeverOverwritten) {
    write_file(home / "hills.png", testing::noisy_png(9));
    start(Recipe::load(home / "hills.png"), home / "hills.png");
    std::filesystem::remove(home / "hills.png");
    EXPECT_EQ(sandbox->file().path(), std::nullopt);

    make_folder(home / "taken");
    write_file(home / "taken/hills.png", testing::noisy_png(10));
    EXPECT_THAT(testing::error_of([&] { sandbox->file().save_as(home / "taken/a.toml"); }),
                ::testing::HasSubstr("'hills.png' cannot go beside it"));

    const std::filesystem::path file = sandbox->file().suggested_path();
    sandbox->file().save_as(file);
    EXPECT_EQ(Recipe::load(file).assets(), sandbox->recipe().recipe().assets());
}

TEST_F(Heightmap, WithNoHeaderCanBeDroppedAndIsNeverOverwritten) {
    write_file(home / "a.r16", testing::raw_square(8, false, [](int x, int) { return 1000 + x; }));
    const Launch launch = launch_dropped_file(home / "a.r16", "");
    start(launch.recipe, launch.file);
    EXPECT_EQ(sandbox->file().path(), std::nullopt);
    EXPECT_TRUE(sandbox->recipe().recipe().assets().contains("a.r16"));

    write_file(home / "a.vox", testing::vox_file({{0, 0, 0, 1}}));
    EXPECT_THAT(testing::error_of([&] { return launch_dropped_file(home / "a.vox", ""); }),
                ::testing::HasSubstr("pick a world first"));
}

TEST_F(Heightmap, LeavesAnEarlierSaveItsRecipeUntilItChanges) {
    write_file(home / "a.png", testing::terrarium_png(8, [](int x, int) { return 1000 + 4 * x; }));
    const Recipe saved =
        Recipe::from_formula("y < 9 * image('a.png', x, z)", std::filesystem::path(home / "a.png").parent_path());
    EXPECT_EQ(store::recipe_following(home / "a.png", saved).text(), saved.text());
    write_file(home / "a.png", testing::noisy_png(9));
    EXPECT_EQ(store::recipe_following(home / "a.png", saved).assets(), Recipe::load(home / "a.png").assets());
}

TEST_F(Heightmap, IsReadAgainWhenItOrItsRecipesFileChanges) {
    const std::string text = "version = 1\nterrain.solid = \"y < image('a.png', 0, 0) * 255\"\n";
    write_file(home / "a.png", testing::noisy_png(2));
    write_file(home / "a.toml", text);
    start(Recipe::load(home / "a.toml"), home / "a.toml");
    EXPECT_EQ(name_at({0, 4, 0}), "air");

    write_file(home / "a.png", testing::noisy_png(5));
    write_file(home / "a.toml", text + "# higher\n");
    run_until([&] { return changes > 0; });
    settle();
    EXPECT_EQ(name_at({0, 4, 0}), "stone");

    write_file(home / "a.png", testing::noisy_png(2));
    run_until([&] { return name_at({0, 4, 0}) == "air"; });
}

}  // namespace
}  // namespace fieldstone::sandbox
