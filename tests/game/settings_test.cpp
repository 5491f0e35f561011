#include "game/settings.h"

#include <gmock/gmock.h>

#include "base/files/files.h"
#include "game/input/keys.h"
#include "support/errors.h"
#include "support/process.h"

namespace fieldstone::game {
namespace {

using ::testing::HasSubstr;

class SettingsFile : public ::testing::Test {
protected:
    testing::TemporaryFolder folder;
    std::string file = folder / "settings.toml";
};

TEST_F(SettingsFile, GivesBackWhatWasSavedWithAnyKey) {
    EXPECT_EQ(load_settings(file), Settings());
    Settings settings{.view = 512,
                      .field_of_view = 91.5,
                      .sensitivity = 0.35,
                      .invert_y = true,
                      .ui_scale = 2,
                      .vsync = false,
                      .quality = Quality::high,
                      .volume = 35};
    std::vector<int> keys;
    for (const std::string& name : key_names()) {
        if (const int key = key_named(name).value_or(0); !slot_of_key(key)) {
            keys.push_back(key);
        }
    }
    settings.bindings.bind(Control::sprint, keys);
    EXPECT_EQ(save_settings(settings, file), std::nullopt);
    EXPECT_EQ(load_settings(file), settings);
}

TEST_F(SettingsFile, ThatGivesTAnotherUseLeavesTheChatWithoutAKey) {
    const int t = key_named("T").value_or(0);
    EXPECT_EQ(Bindings().control_of(t), Control::chat);
    write_file(file, "version = 1\n[keys]\nfly = 'T'\n");
    const Bindings bindings = load_settings(file).bindings;
    EXPECT_EQ(bindings.control_of(t), Control::fly);
    EXPECT_TRUE(bindings.keys_of(Control::chat).empty());
}

TEST_F(SettingsFile, OfVersionOneOpens) {
    write_file(file,
               "version = 1\nview = 128\nfield_of_view = 90\nsensitivity = 1.5\ninvert_y = true\nui_scale = 1.25\n"
               "vsync = false\n[keys]\nforward = ['up', 'Keypad 8']\nstudio = 'F4'\nfly = []\n");
    Settings expected{128, 90, 1.5, true, 1.25, false};
    expected.bindings.bind(Control::forward, {key_named("Up").value_or(0), key_named("Keypad 8").value_or(0)});
    expected.bindings.bind(Control::studio, {key_named("F4").value_or(0)});
    expected.bindings.bind(Control::fly, {});
    EXPECT_EQ(load_settings(file), expected);
    EXPECT_TRUE(expected.bindings.keys_of(Control::look_up).empty()) << "its key was taken";
}

TEST_F(SettingsFile, LeavesTheQualityToTheDeviceWithAuto) {
    write_file(file, "quality = 'Auto'");
    EXPECT_EQ(load_settings(file).quality, std::nullopt);
}

TEST_F(SettingsFile, KeepsItsKeysWhereANewerControlWantsThem) {
    write_file(file, "version = 1\n[keys]\nrise = ['E', 'Space']\nsink = ['X']\nstudio = ['/']\n");
    const Bindings bindings = load_settings(file).bindings;
    EXPECT_EQ(bindings.control_of('E'), Control::rise);
    EXPECT_EQ(bindings.control_of('X'), Control::sink);
    EXPECT_EQ(bindings.control_of('/'), Control::studio);
    EXPECT_EQ(bindings.label_of(Control::picker), "no key");
    EXPECT_EQ(bindings.control_of('V'), Control::first_corner);
}

TEST_F(SettingsFile, ThatIsDamagedNamesTheCauseAndIsNeverOverwritten) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"view = ", "1:8: this is not valid TOML"},
        {"vew = 100", "did you mean 'view'?"},
        {"view = 5", "from 16 to"},
        {"ui_scale = 40", "'ui_scale' must be from 0.5 to 3"},
        {"volume = 101", "'volume' must be from 0 to 100"},
        {"quality = 'fats'", "did you mean 'fast'?"},
        {"vsync = 'true'", "without quotes"},
        {"keys.forward = 'Spcae'", "did you mean 'Space'?"},
        {"keys = { fly = 'Q', sink = 'q' }", "'q' already has a use"},
        {"version = 2\nshadows = true", "from a newer Fieldstone"},
        {std::string(65'537, '#'), "limited to 64 KiB"},
    };
    write_file(file, std::string(65'536, '#'));
    EXPECT_NO_THROW(std::ignore = load_settings(file));
    for (const auto& [text, cause] : cases) {
        write_file(file, text);
        EXPECT_THAT(testing::error_of([&] { return load_settings(file); }), HasSubstr(cause));
        EXPECT_EQ(read_file(save_settings({}, file).value_or(""), 200'000), text);
    }
}

TEST(DefaultKeys, LeaveTheBuiltInRecipesTheirs) {
    for (const std::string& world : Recipe::built_in_names()) {
        const Recipe recipe = Recipe::built_in(world);
        for (const Parameter& parameter : recipe.parameters()) {
            for (const std::string& key : parameter.keys) {
                // The tool bar's keys are a recipe's whenever the bar is closed.
                const std::optional<Control> control = Bindings().control_of(key_named(key).value_or(0));
                EXPECT_TRUE(!control || is_for_tools(*control)) << key << " of " << world;
            }
        }
    }
}

}  // namespace
}  // namespace fieldstone::game
