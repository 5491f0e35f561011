#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>
#include <stb_image.h>

#include "support/grids.h"
#include "support/process.h"

namespace fieldstone {
namespace {

using ::testing::HasSubstr;
using testing::Process;
using Arguments = std::vector<std::string>;

/// The real program in a real window on a private X server, driven with real key and mouse events. What it does is
/// read from its debug log, which has a line for each frame. Every step waits for its outcome, not for a time.
class RealWindow : public ::testing::Test {
protected:
    void start(Arguments options = {}) {
        testing::repeat_until([&] { return server.output().ends_with('\n') || !server.is_running(); });
        display = "DISPLAY=:" + server.output().substr(0, server.output().find('\n'));
        options.insert(options.begin(), {testing::program_path(), "play", "flat", "--size", "640x480", "--view", "48",
                                         "--log-level", "debug"});
        game.emplace(options, Arguments{display, "XDG_DATA_HOME=" + home.path().string()});
        await("loaded", "true");
        await("ground", "true");
        send({"mousemove", "320", "240"});
    }

    void TearDown() override {
        if (HasFailure() && game) {
            const std::string log = game->errors();
            ADD_FAILURE() << "the end of the game's log:\n"
                          << log.substr(log.size() - std::min<std::size_t>(log.size(), 600));
        }
    }

    void send(Arguments command) {
        command.insert(command.begin(), "xdotool");
        Process xdotool(command, {display});
        EXPECT_EQ(xdotool.wait(), 0) << xdotool.errors();
    }

    /// A field of the last whole frame line.
    std::string field(const std::string& name) {
        std::string log = game->errors();
        log.erase(log.rfind('\n') + 1);
        const std::size_t start = log.rfind(" " + name + "=");
        const std::size_t value = start + name.size() + 2;
        return start == std::string::npos ? "" : log.substr(value, log.find_first_of(" \n", value) - value);
    }

    double number(const std::string& name) { return std::stod(field(name)); }

    void await(const std::function<bool()>& condition) {
        testing::repeat_until([&] {
            if (!game->is_running()) {
                throw std::runtime_error("the game ended: " + game->errors());
            }
            return condition();
        });
    }

    void await(const std::string& name, const std::string& value) {
        await([&] { return field(name) == value; });
    }

    void await_message(const std::string& text) {
        await([&] { return game->errors().find(text) != std::string::npos; });
    }

    void hold_until(const std::string& key, const std::function<bool()>& condition) {
        send({"keydown", key});
        await(condition);
        send({"keyup", key});
    }

    void capture() {
        send({"click", "1"});
        await("mouse", "captured");
    }

    /// Presses F2, and returns the size of the picture and its centre pixel.
    std::pair<std::array<int, 2>, std::array<int, 3>> screenshot() {
        const std::size_t before = game->errors().size();
        send({"key", "F2"});
        await([&] { return game->errors().find(".png\n", before) != std::string::npos; });
        const std::string log = game->errors();
        const std::size_t path = log.find(home.path().string(), before);
        std::array<int, 2> size{};
        const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
            stbi_load(log.substr(path, log.find('\n', path) - path).c_str(), size.data(), &size[1], nullptr, 3),
            stbi_image_free);
        const stbi_uc* const centre = pixels.get() + 3 * (size[1] / 2 * size[0] + size[0] / 2);
        return {size, {centre[0], centre[1], centre[2]}};
    }

    testing::TemporaryFolder home;
    Process server{{"Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"}};
    std::string display;
    std::optional<Process> game;
};

TEST_F(RealWindow, WalksJumpsAndFlies) {
    start();
    hold_until("w", [&] { return number("z") < -2; });
    EXPECT_EQ(number("x"), 0.5);
    hold_until("d", [&] { return number("x") > 2; });
    EXPECT_EQ(number("y"), 0);

    hold_until("space", [&] { return number("y") > 0.5; });
    await("ground", "true");

    send({"key", "f"});
    await("flying", "true");
    hold_until("space", [&] { return number("y") > 5; });
    hold_until("Control_L", [&] { return number("y") < -3; });
    send({"key", "c"});
    await("flying", "false");
    await("ground", "true");
    EXPECT_EQ(number("y"), 0);
}

TEST_F(RealWindow, LooksBreaksPlacesAndPicks) {
    start({"--look", "0,0"});
    capture();
    send({"mousemove_relative", "0", "250"});
    await([&] { return number("pitch") < -29; });
    const auto grass = screenshot().second;
    EXPECT_GT(grass[1], grass[0] + 30);

    send({"key", "7", "click", "3"});
    await_message("placed bricks at 0,0,-3");
    const auto bricks = screenshot().second;
    EXPECT_GT(bricks[0], bricks[1]);

    send({"click", "1"});
    await_message("broke bricks at 0,0,-3");
    EXPECT_EQ(screenshot().second, grass);

    send({"click", "2"});
    await("holding", "grass");
    send({"click", "5"});
    await("holding", "dirt");
    hold_until("Right", [&] { return number("yaw") > 5; });
}

TEST_F(RealWindow, LooksByDraggingWhenItDoesNotCapture) {
    start({"--drag-to-look", "--gl", "3.3", "--look", "0,-30"});
    EXPECT_THAT(game->errors(), HasSubstr("OpenGL 3.3 on"));
    send({"mousedown", "1", "mousemove_relative", "100", "0", "mouseup", "1"});
    await("yaw", "12.00");
    EXPECT_THAT(game->errors(), ::testing::Not(HasSubstr("broke")));
    send({"click", "1"});
    await_message("broke grass");
}

TEST_F(RealWindow, ResumingWithThePointerOutsideDoesNotTurnTheView) {
    start({"--look", "0,0"});
    send({"key", "Escape"});
    await("mouse", "menu");
    send({"mousemove", "790", "590", "key", "Escape"});
    await("mouse", "captured");
    hold_until("w", [&] { return std::hypot(number("x"), number("z")) > 2; });
    EXPECT_EQ(number("yaw"), 0);
}

TEST_F(RealWindow, ResizesResumesAndQuits) {
    start();
    send({"search", "--name", "Fieldstone", "windowsize", "700", "560"});
    await("size", "700x560");
    EXPECT_EQ(screenshot().first, (std::array{700, 560}));

    // ImGui samples the mouse once a frame, so each step of a click gets a few frames.
    const auto click_menu_at = [&](const char* y) {
        send({"key", "Escape"});
        await("mouse", "menu");
        for (const Arguments& step : {Arguments{"mousemove", "350", y}, {"mousedown", "1"}}) {
            send(step);
            await([&, before = game->errors().size()] { return game->errors().size() > before + 1000; });
        }
        send({"mouseup", "1"});
    };
    click_menu_at("125");
    await("mouse", "captured");
    click_menu_at("165");
    EXPECT_EQ(game->wait(), 0);
}

TEST(NoWindow, WithoutADisplayItSaysWhatToDo) {
    const testing::Outcome outcome = testing::run_fieldstone({"play", "flat"}, {"XDG_RUNTIME_DIR=/nonexistent"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("no display"));
    EXPECT_THAT(outcome.errors, HasSubstr("fieldstone shot"));
}

}  // namespace
}  // namespace fieldstone
