#include "game/input/input.h"

#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

namespace fieldstone::game {
namespace {

using Kind = sandbox::Action::Kind;
using Events = std::vector<sandbox::Action>;

const Settings defaults;

void tap(Input& input, int key) {
    input.handle({Event::Kind::key, key, true});
    input.handle({Event::Kind::key, key, false});
}

Input input_in(MouseMode mode) {
    Input input(defaults);
    input.set_mode(mode);
    input.handle({.kind = Event::Kind::cursor, .vector = {100, 100}});
    return input;
}

TEST(Input, ATapWithinOneFrameCountsOnce) {
    Input input(defaults);
    tap(input, GLFW_KEY_SPACE);
    EXPECT_TRUE(input.take(0.1).intent.rise);
    EXPECT_FALSE(input.take(0.1).intent.rise);
}

TEST(Input, AToolsKeyIsTheRecipesWhileTheToolBarIsClosed) {
    Input input = input_in(MouseMode::captured);
    tap(input, GLFW_KEY_I);
    EXPECT_EQ(input.take(0.1).events, (Events{{.kind = Kind::press_key, .key = "I"}}));
    input.set_mode(MouseMode::tools);
    tap(input, GLFW_KEY_I);
    EXPECT_EQ(input.take(0.1).events, (Events{{Kind::choose_tool_group, 4}}));
}

TEST(Input, LosingTheFocusGivesUpAStroke) {
    Input input = input_in(MouseMode::tools);
    input.handle({Event::Kind::button, GLFW_MOUSE_BUTTON_LEFT, true});
    input.handle({Event::Kind::focus});
    input.handle({Event::Kind::button, GLFW_MOUSE_BUTTON_LEFT, false});
    EXPECT_EQ(input.take(0.1).events, (Events{{Kind::press_tool}, {Kind::cancel_tool}}));
}

TEST(Input, TheClickThatCapturesBreaksNothing) {
    Input input(defaults);
    input.handle({Event::Kind::button, GLFW_MOUSE_BUTTON_LEFT, true});
    EXPECT_EQ(input.take(0.1).events, (Events{{Kind::capture_mouse}}));
    input.set_mode(MouseMode::captured);
    EXPECT_EQ(input.take(1).events, Events());
}

TEST(Input, AHeldButtonRepeatsButASlowFrameDoesNotDoubleAClick) {
    Input input = input_in(MouseMode::captured);
    input.handle({Event::Kind::button, GLFW_MOUSE_BUTTON_RIGHT, true});
    EXPECT_EQ(input.take(1).events, (Events{{Kind::place_block}}));
    EXPECT_EQ(input.take(0.2).events, Events());
    EXPECT_EQ(input.take(0.2).events, (Events{{Kind::place_block}}));
}

TEST(Input, WithoutCaptureADragLooksAndAClickActs) {
    Input input = input_in(MouseMode::dragging);
    input.handle({.kind = Event::Kind::cursor, .vector = {200, 100}});
    EXPECT_EQ(input.take(0.1).turn.yaw, 0);

    input.handle({Event::Kind::button, GLFW_MOUSE_BUTTON_LEFT, true});
    input.handle({.kind = Event::Kind::cursor, .vector = {300, 100}});
    input.handle({Event::Kind::button, GLFW_MOUSE_BUTTON_LEFT, false});
    const sandbox::Actions drag = input.take(0.1);
    EXPECT_GT(drag.turn.yaw, 0);
    EXPECT_EQ(drag.events, Events());

    input.handle({Event::Kind::button, GLFW_MOUSE_BUTTON_LEFT, true});
    input.handle({Event::Kind::button, GLFW_MOUSE_BUTTON_LEFT, false});
    EXPECT_EQ(input.take(0.1).events, (Events{{Kind::break_block}}));
}

TEST(Input, TheMenuKeepsThePlayerStill) {
    Input input = input_in(MouseMode::menu);
    for (const int key : {GLFW_KEY_W, GLFW_KEY_F, GLFW_KEY_2, GLFW_KEY_ESCAPE}) {
        tap(input, key);
    }
    input.handle({Event::Kind::button, GLFW_MOUSE_BUTTON_LEFT, true});
    const sandbox::Actions actions = input.take(0.1);
    EXPECT_EQ(actions.intent.forward, 0);
    EXPECT_EQ(actions.events, (Events{{Kind::toggle_menu}}));
}

TEST(Input, FractionsOfANotchAddUp) {
    Input input(defaults);
    for (int i = 0; i < 5; ++i) {
        input.handle({.kind = Event::Kind::scroll, .vector = {0, -0.25}});
    }
    EXPECT_EQ(input.take(0.1).events, (Events{{Kind::scroll_slots, 1}}));
}

TEST(Input, TypingAndClicksOnAPanelDoNotReachTheGame) {
    Input input = input_in(MouseMode::pointing);
    const Claims claims{.mouse = true, .typing = true};
    for (const int key : {GLFW_KEY_W, GLFW_KEY_R, GLFW_KEY_N, GLFW_KEY_TAB}) {
        input.handle({Event::Kind::key, key, true}, claims);
    }
    input.handle({Event::Kind::button, GLFW_MOUSE_BUTTON_LEFT, true}, claims);
    input.handle({.kind = Event::Kind::cursor, .vector = {300, 100}}, claims);
    const sandbox::Actions actions = input.take(0.1);
    EXPECT_EQ(actions.intent.forward, 0);
    EXPECT_EQ(actions.turn.yaw, 0);
    EXPECT_EQ(actions.events, (Events{{Kind::toggle_studio}}));
}

TEST(Input, OnlyTwoQuickClicksAreADoubleClick) {
    Input input = input_in(MouseMode::pointing);
    const auto click = [&] {
        input.handle({Event::Kind::button, GLFW_MOUSE_BUTTON_LEFT, true});
        input.handle({Event::Kind::button, GLFW_MOUSE_BUTTON_LEFT, false});
        return input.take(0.1).events;
    };
    EXPECT_EQ(click(), Events());
    static_cast<void>(input.take(1));
    EXPECT_EQ(click(), Events());
    EXPECT_EQ(click(), (Events{{Kind::double_click}}));
}

TEST(Input, CtrlWithZOrYUndoesOrRedoesAndStopsSinking) {
    Input input(defaults);
    input.handle({Event::Kind::key, GLFW_KEY_LEFT_CONTROL, true});
    input.handle({.kind = Event::Kind::key, .code = GLFW_KEY_Z, .is_down = true, .with_ctrl = true});
    input.handle({.kind = Event::Kind::key, .code = GLFW_KEY_Y, .is_down = true, .with_ctrl = true});
    input.handle(
        {.kind = Event::Kind::key, .code = GLFW_KEY_Z, .is_down = true, .with_ctrl = true, .with_shift = true});
    input.handle({.kind = Event::Kind::key, .code = GLFW_KEY_Z, .is_down = true, .with_ctrl = true}, {.typing = true});
    const sandbox::Actions actions = input.take(0.1);
    EXPECT_EQ(actions.events, (Events{{Kind::undo}, {Kind::redo}, {Kind::redo}}));
    EXPECT_FALSE(actions.intent.sink);
}

TEST(Input, SinkingWhileMovingWithZUndoesNothing) {
    Settings settings;
    settings.bindings.bind(Control::forward, {GLFW_KEY_Z});
    Input input(settings);
    input.handle({Event::Kind::key, GLFW_KEY_LEFT_CONTROL, true});
    input.handle({.kind = Event::Kind::key, .code = GLFW_KEY_Z, .is_down = true, .with_ctrl = true});
    const sandbox::Actions actions = input.take(0.1);
    EXPECT_EQ(actions.events, Events());
    EXPECT_EQ(actions.intent.forward, 1);
}

TEST(Input, FollowsTheSettings) {
    Settings settings{.sensitivity = 2, .invert_y = true};
    settings.bindings.bind(Control::forward, {GLFW_KEY_R});
    Input input(settings);
    input.set_mode(MouseMode::captured);
    input.handle({.kind = Event::Kind::cursor, .vector = {0, 0}});
    input.handle({.kind = Event::Kind::cursor, .vector = {100, 100}});
    tap(input, GLFW_KEY_R);
    tap(input, GLFW_KEY_W);
    const sandbox::Actions actions = input.take(0.1);
    EXPECT_DOUBLE_EQ(actions.turn.yaw, 24);
    EXPECT_DOUBLE_EQ(actions.turn.pitch, 24);
    EXPECT_EQ(actions.intent.forward, 1);
    EXPECT_EQ(actions.events, (Events{{.kind = Kind::press_key, .key = "W"}}));
}

}  // namespace
}  // namespace fieldstone::game
