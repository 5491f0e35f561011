#include <csignal>

#include "base/files/files.h"
#include "real_window.h"
#include "store/save_folder.h"

namespace fieldstone::testing {
namespace {

using ::testing::HasSubstr;

class BuildingWindow : public RealWindow {
protected:
    void command(const std::string& line) {
        send({"type", "--delay", "1", "/" + line});
        send({"key", "Return"});
    }
    [[nodiscard]] std::string saved(const std::string& name) const { return home / ("fieldstone/saves/" + name); }

    [[nodiscard]] static std::string blocks_in(const std::string& save, const std::string& box) {
        const Outcome outcome = run_fieldstone({"probe", save, "--box", box, "--list"});
        return outcome.output + outcome.errors;
    }
};

TEST_F(BuildingWindow, AKeptClipboardIsTurnedWithTheWheelAndPlacedWithAClick) {
    const Outcome kept =
        run_fieldstone({"edit", "flat", "fill 0,0,0:4,2,0 gold", "copy 0,0,0:4,2,0", "clipboard save wall"},
                       {"XDG_DATA_HOME=" + home.path().string()});
    ASSERT_THAT(kept.output, HasSubstr("kept as 'wall'"));
    ASSERT_EQ(run_fieldstone({"new", home / "new.fsw", "--from", "flat"}).errors, "");
    play(home / "new.fsw", {"--look", "0,-20"});
    capture();
    command("clipboard load wall");
    await_message("paste: move the model");
    await("mouse", "captured");
    send({"click", "4", "key", "m", "click", "1"});
    await_message("paste: 15 blocks");
    await([&] { return blocks_in(home / "new.fsw", "0,0,-20:0,2,0").find("gold") != std::string::npos; });
    EXPECT_THAT(blocks_in(home / "new.fsw", "1,0,-20:9,2,0"), ::testing::Not(HasSubstr("gold")));
}

TEST_F(BuildingWindow, WhatIsBuiltIsThereAfterQuittingAndReopening) {
    start({"--look", "0,-30"});
    send({"key", "e", "type", "wool"});
    click("colour");
    await([&] { return field("holding").starts_with('#'); });
    click("red_wool");
    await("holding", "red_wool");
    press("Escape", "mouse", "captured");
    send({"click", "3"});
    await_message("saves itself in " + saved("flat.fsw"));
    send({"key", "Escape"});
    click("Quit");
    EXPECT_EQ(game->wait(), 0);

    play(saved("flat.fsw"));
    EXPECT_EQ(field("pitch"), "-30.00");
    EXPECT_EQ(field("holding"), "red_wool");
    const auto wool = screenshot().second;
    EXPECT_GT(wool[0], 2 * wool[1]);
}

TEST_F(BuildingWindow, ADoorFromThePickerIsPlacedAndOpensWithAClick) {
    start({"--look", "0,-30"});
    const auto grass = screenshot().second;
    send({"key", "e"});
    click("planks");
    click("shape door");
    await([&] { return field("holding").starts_with("planks_door"); });
    press("Escape", "mouse", "captured");
    EXPECT_TRUE(are_alike(screenshot().second, grass)) << "a screenshot has no ghost";
    send({"click", "3"});
    await_message("placed planks_door[facing=north,half=lower");
    await_message("saves itself");
    send({"click", "3"});
    await([&] { return blocks_in(saved("flat.fsw"), "-4,1,-4:4,1,4").find("open=true") != std::string::npos; });
}

TEST_F(BuildingWindow, PlayingARecipeAgainOffersItsSaveWhichThenFollowsTheFile) {
    const std::string recipe = home / "lawn.toml";
    write_file(recipe, "version = 1\nname = 'Lawn'\nterrain.solid = 'y < 0'\n");
    play(recipe);
    command("set 9,9,9 gold");
    await_message("saves itself");
    send({"key", "r"});
    await_message("Enter does it");
    game->signal(SIGHUP);
    EXPECT_EQ(game->wait(), 0);

    write_file(recipe, "version = 1\nname = 'Lawn'\nterrain.solid = 'y < -5'\n");
    open({"play", recipe, "--view", "48"});
    click("Continue");
    await("loaded", "true");
    await([&] { return blocks_in(saved("lawn.fsw"), "9,-3,9:9,9,9") == "9 9 9 gold\n"; });
    EXPECT_FALSE(std::filesystem::exists(saved("lawn_2.fsw")));
}

TEST_F(BuildingWindow, TheConsoleFillsTheSelectionAndCtrlZTakesItBack) {
    start({"--look", "0,-30"});
    const auto grass = screenshot().second;
    game->signal(SIGSTOP);  // so that the corner and the command arrive in one frame
    send({"key", "v"});
    command("fill #0000ff");
    game->signal(SIGCONT);
    await_message("saves itself");
    await([&] { return screenshot().second[2] > 150; });
    EXPECT_EQ(field("flying"), "false") << "typing does not reach the game";

    send({"key", "ctrl+z"});
    await([&] { return are_alike(screenshot().second, grass); });
    send({"key", "ctrl+shift+z"});
    await([&] { return screenshot().second[2] > 150; });
}

TEST_F(BuildingWindow, TheTimeAndTheSeasonOutlastARestartUnlessOptionsOverrideThem) {
    start();
    command("time stop");
    command("time 21:30");
    command("season spring");
    command("set 0,3,0 lamp");
    await_message("saves itself");
    send({"key", "Escape"});
    click("Quit");
    EXPECT_EQ(game->wait(), 0);

    const auto shot = [&](Arguments options) {
        options.insert(options.begin(),
                       {"shot", saved("flat.fsw"), "--view", "32", "--size", "64x64", "-o", home / "a.png"});
        EXPECT_EQ(run_fieldstone(options).status, 0);
        return read_file(home / "a.png", 1 << 20);
    };
    const std::string as_saved = shot({});
    EXPECT_TRUE(as_saved == shot({"--time", "21:30", "--season", "spring"}));
    EXPECT_FALSE(as_saved == shot({"--time", "noon"}));

    play(saved("flat.fsw"), {"--season", "winter"});
    EXPECT_EQ(field("time"), "21:30");
    EXPECT_EQ(field("season"), "winter");
}

TEST_F(BuildingWindow, EscCancelsALongCommand) {
    start();
    command("sculpt 0,0,0:999,999,999 gold fbm3(x / 9 + sin(y), y / 9, z / 9, 16) > 0.9");
    await("busy", "true");
    press("Escape", "busy", "false");
    await_message("cancelled");
    EXPECT_EQ(field("mouse"), "captured");
    EXPECT_FALSE(std::filesystem::exists(saved("flat.fsw")));
}

TEST_F(BuildingWindow, ASliderIsUndoneInOneStep) {
    play("island");
    press("Tab", "studio", "true");
    const Arguments place = place_of("sea");
    send({"mousemove", place[0], place[1], "sleep", "0.2", "mousedown", "1"});
    for (int move = 0; move < 2; ++move) {
        const std::string before = field("$sea");
        send({"mousemove_relative", "30", "0"});
        await([&] { return field("$sea") != before; });
        await("loaded", "true");
    }
    send({"mouseup", "1"});
    pass_frames();
    press("ctrl+z", "$sea", "32");
    EXPECT_THAT(game->errors(), HasSubstr("answered undo"));
}

TEST_F(BuildingWindow, ASignalFlushesTheBlocksAndThePlayer) {
    for (const int signal : {SIGTERM, SIGINT}) {
        const std::string x = std::to_string(signal);
        play(signal == SIGTERM ? "flat" : saved("flat.fsw"));
        EXPECT_EQ(number("x"), signal == SIGTERM ? 0.5 : SIGTERM + 0.5);
        command("set " + x + ",3,0 gold");
        command("tp " + x + ",0,0");
        await_message("answered tp");
        game->signal(signal);
        EXPECT_EQ(game->wait(), 0);
        EXPECT_THAT(blocks_in(saved("flat.fsw"), "0,3,0:20,3,0"), HasSubstr(x + " 3 0 gold"));
    }
}

TEST_F(BuildingWindow, QuittingWithUnsavedWorkOffersACopy) {
    make_folder(home / "fieldstone");
    write_file(home / "fieldstone/saves", "no folder can be made here");
    start();
    command("set 1,3,0 gold");
    await_message("answered set");
    send({"key", "Escape"});
    click("Quit");
    click("Try again");
    click("copy");
    send({"key", "ctrl+a", "type", home / "copy"});
    send({"key", "Return"});
    EXPECT_EQ(game->wait(), 0);
    EXPECT_THAT(blocks_in(home / "copy.fsw", "1,3,0:1,3,0"), HasSubstr("gold"));
}

TEST_F(BuildingWindow, TheStartMenuDuplicatesRenamesDeletesAndContinues) {
    make_folder(saved(""));
    store::create_save(saved("isle.fsw"), Recipe::built_in("island"));
    open({"menu", "--view", "32"});
    click("Duplicate isle");
    click("Rename isle-copy");
    static_cast<void>(place_of("name"));
    send({"sleep", "0.5", "type", "home"});
    send({"key", "Return"});
    static_cast<void>(place_of("Continue home"));
    click("Delete isle");
    static_cast<void>(place_of("Delete it"));
    EXPECT_TRUE(std::filesystem::exists(saved("isle.fsw")));
    click("Delete it");
    await([&] { return !std::filesystem::exists(saved("isle.fsw")); });
    click("Continue home");
    await("$sea", "32");
}

}  // namespace
}  // namespace fieldstone::testing
