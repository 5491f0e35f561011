#include <cmath>

#include <glm/vec2.hpp>

#include "base/files/files.h"
#include "real_window.h"

namespace fieldstone::testing {
namespace {

using ::testing::HasSubstr;

std::string lawn(const std::string& height) {
    return "version = 1\nparams.lift = { value = 0, min = 0, max = 20, step = 1 }\nterrain.solid = 'y < lift + " +
           height + "'";
}

TEST_F(RealWindow, KeysChangeTheIsland) {
    play("island");
    press("bracketright", "$octaves", "6");
    press("bracketleft", "$octaves", "5");
    press("equal", "$sea", "33");
    press("minus", "$sea", "32");
    hold_until("minus", [&] { return number("$sea") < 29; });

    send({"key", "r"});
    await([&, seed = std::to_string(Recipe::built_in("island").seed())] { return field("seed") != seed; });
}

TEST_F(RealWindow, KeysChangeTheSurfaceAndItsMeasuredShare) {
    play("surfaces", {"--set", "period=24"});
    await("solid", "0.5000");
    for (const char* surface : {"schwarz-p", "schwarz-d", "neovius", "lidinoid"}) {
        press("n", "$surface", surface);
    }
    await("solid", "0.5046");  // 6,976 of 13,824
    const std::array before{field("x"), field("y"), field("z")};
    press("i", "$invert", "true");
    await("solid", "0.4954");
    EXPECT_NE((std::array{field("x"), field("y"), field("z")}), before) << "inverting buries any player who stays";
    press("n", "$surface", "gyroid");
}

TEST_F(RealWindow, TheReliefOrbitsPansZoomsAndTravels) {
    start();
    press("m", "relief", "true");
    await([&, yaw = field("orbit_yaw")] { return field("orbit_yaw") != yaw; });
    press("space", "rotating", "false");

    hold_until("Up", [&] { return std::hypot(number("orbit_x"), number("orbit_z")) > 100; });
    const double distance = number("distance");
    hold_until("Page_Up", [&] { return number("distance") < distance * 0.7; });
    hold_until("Page_Down", [&] { return number("distance") > distance; });
    send({"click", "--repeat", "12", "--delay", "1", "4"});
    await([&] { return number("distance") < distance * 0.7; });
    EXPECT_EQ(number("x"), 0.5) << "the player stays behind";

    pass_frames();
    await("loaded", "true");
    const glm::dvec2 centre(number("orbit_x"), number("orbit_z"));
    send({"click", "--repeat", "2", "--delay", "1", "1"});
    await("relief", "false");
    EXPECT_NEAR(number("x"), centre.x, 3);
    EXPECT_NEAR(number("z"), centre.y, 3);
    await("ground", "true");
}

TEST_F(RealWindow, TheStudioEditsSlidesAndSaves) {
    write_file(home / "lawn.toml", lawn("0"));
    play(home / "lawn.toml");
    press("Tab", "studio", "true");
    click("lift");
    await("$lift", "10");
    await("y", "10.000");

    click("text");  // below the last line, which puts the cursor at the end
    send({"key", "Left", "type", " + wasdr"});
    await("fault", "3");
    EXPECT_EQ(field("x"), "0.500") << "typing does not walk";
    EXPECT_EQ(field("y"), "10.000") << "the last good world stays";
    send({"key", "--repeat", "5", "BackSpace", "type", "5"});
    await("y", "15.000");
    EXPECT_EQ(field("fault"), "0");

    click("Save As");
    static_cast<void>(place_of("path"));
    pass_frames();
    send({"type", "mine"});
    send({"key", "Return"});
    await_message("mine.toml\n");
    EXPECT_THAT(read_file(home / "fieldstone/recipes/mine.toml", 1000),
                ::testing::AllOf(HasSubstr("value = 10,"), HasSubstr("0 + 5'")));
    EXPECT_EQ(read_file(home / "lawn.toml", 1000), lawn("0"));
    pass_frames();
    press("Tab", "studio", "false");
}

TEST_F(RealWindow, TheStudioCompletesNamesAndUndoesTyping) {
    write_file(home / "lawn.toml", lawn("1"));
    play(home / "lawn.toml");
    press("Tab", "studio", "true");
    click("text");
    send({"key", "Left", "type", " + flo"});
    send({"key", "Tab", "type", "4.5"});
    await("y", "5.000");
    EXPECT_EQ(field("studio"), "true");
    send({"key", "ctrl+a", "BackSpace"});
    await("fault", "1");
    send({"key", "ctrl+z"});
    await("fault", "0");
}

TEST_F(RealWindow, ANumberInTheTextIsDragged) {
    write_file(home / "lawn.toml", "version = 2\nterrain.solid = 'y < 1'\n" + std::string(30, '\n'));
    play(home / "lawn.toml");
    press("Tab", "studio", "true");
    click("text");
    send({"key", "ctrl+Home", "Down", "End", "Left", "Left", "type", "2"});
    await("y", "21.000");
    send({"key", "Left"});
    pass_frames();
    const Arguments place = place_of("cursor");
    send({"mousemove", place[0], place[1]});
    pass_frames();
    send({"mousedown", "1"});
    await([&] {
        send({"mousemove_relative", "4", "0"});
        pass_frames();
        return number("y") >= 24;
    });
    send({"mouseup", "1"});
}

TEST_F(RealWindow, SavingKeepsLineEndsEmojiAndTheCursor) {
    const auto file = [](const std::string& lift, const std::string& height) {
        return "version = 1 # 🌋\r\nparams.lift = { value = " + lift +
               ", min = 0, max = 20, step = 1 }\r\nterrain.solid = 'y < lift + " + height + "'\r\n";
    };
    write_file(home / "lawn.toml", file("0", "1"));
    play(home / "lawn.toml");
    press("Tab", "studio", "true");
    click("lift");
    await("y", "11.000");
    click("text");
    send({"key", "Up", "End", "Left", "2", "ctrl+s"});
    await("y", "22.000");
    await([&] { return read_file(home / "lawn.toml", 1000) == file("10", "12"); });

    pass_frames();
    send({"key", "BackSpace", "5"});
    await("y", "25.000");
}

TEST_F(RealWindow, ANumberWithNoRangeFollowsASlowDragAndTakesATypedValue) {
    write_file(home / "lawn.toml", "version = 1\nparams.lift = { value = 0, step = 1 }\nterrain.solid = 'y < lift'");
    play(home / "lawn.toml");
    press("Tab", "studio", "true");
    const Arguments place = place_of("lift");
    send({"mousemove", place[0], place[1]});
    pass_frames();
    send({"mousedown", "1"});
    await([&] {
        send({"mousemove_relative", "1", "0"});
        pass_frames();
        return number("$lift") >= 2;
    });
    send({"mouseup", "1", "keydown", "ctrl", "click", "1", "keyup", "ctrl"});
    pass_frames();
    send({"key", "1", "7", "Return"});
    await("$lift", "17");
}

TEST_F(RealWindow, AWorldWithNoSurfaceStaysOnScreenInTheRelief) {
    play("surfaces", {"--look", "0,-89"});
    const auto before = screenshot();
    press("m", "relief", "true");
    EXPECT_PRED2(are_alike, screenshot().second, before.second);
}

TEST_F(RealWindow, TheMenuFitsASmallWindowAtTheLargestScale) {
    make_folder(home / "fieldstone");
    write_file(home / "fieldstone/settings.toml", "ui_scale = 3");
    open({"menu", "--view", "32"});
    click("island");
    await("$sea", "32");
}

TEST_F(RealWindow, ARecipeReloadsWhenAnEditorSavesIt) {
    write_file(home / "lawn.toml", lawn("0"));
    play(home / "lawn.toml");
    write_file(home / "lawn.toml", lawn("oops"));
    await("fault", "3");
    write_file(home / "lawn.toml", lawn("7"));
    await("y", "7.000");
}

TEST_F(RealWindow, TheStartMenuPlaysAWorldOrAFormulaWithASeed) {
    open({"menu", "--view", "32"});
    await_message("rendered the thumbnail of overworld");
    click("seed");
    send({"type", "--", "-77"});
    click("island");
    await("seed", "-77");
    EXPECT_EQ(field("$sea"), "32");

    send({"key", "Escape"});
    click("Other worlds");
    click("formula");
    send({"type", "y < q"});
    send({"key", "Return"});
    await_message("unknown name 'q'");
    click("formula");
    send({"key", "End", "BackSpace", "type", "3"});
    send({"key", "Return"});
    await("y", "3.000");
}

TEST_F(RealWindow, ALinkThatTheMenuCopiesOpensFromTheStartMenu) {
    play("#world=flat&seed=41&at=7,30,-2");
    send({"key", "Escape"});
    click("Copy a link");
    await_message("The link is copied");
    send({"key", "r"});
    await([&] { return field("seed") != "41"; });

    send({"key", "Escape"});
    click("Other worlds");
    click("formula");
    send({"key", "ctrl+v", "Return"});
    await("seed", "41");
    EXPECT_EQ(field("y"), "28.380");
}

TEST_F(RealWindow, SettingsApplyPersistAndKeepADamagedFile) {
    make_folder(home / "fieldstone");
    write_file(home / "fieldstone/settings.toml", "view = lots");
    start();
    EXPECT_THAT(game->errors(), HasSubstr("settings.toml:1:8:"));
    send({"key", "Escape"});
    click("Settings");
    click("Invert Y");
    await_message("settings-damaged.toml");
    EXPECT_EQ(read_file(home / "fieldstone/settings-damaged.toml", 100), "view = lots");
    click("forward");
    pass_frames();
    send({"key", "u"});
    await([&] {
        return read_file(home / "fieldstone/settings.toml", 9999).find("forward = [\"U\"]") != std::string::npos;
    });

    start({"--look", "0,0"});
    hold_until("u", [&] { return number("z") < -1; });
    capture();
    send({"mousemove_relative", "0", "100"});
    await([&] { return number("pitch") > 5; });
}

}  // namespace
}  // namespace fieldstone::testing
