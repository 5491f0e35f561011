#include "game/input.h"

#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

namespace fieldstone::game {
namespace {

using Kind = Action::Kind;
using Events = std::vector<Action>;

void tap(Input& input, int key) {
    input.on_key(key, true);
    input.on_key(key, false);
}

Input input_in(MouseMode mode) {
    Input input;
    input.set_mode(mode);
    input.on_cursor({100, 100});
    return input;
}

TEST(Input, ATapWithinOneFrameCountsOnce) {
    Input input;
    tap(input, GLFW_KEY_SPACE);
    EXPECT_TRUE(input.take(0.1).intent.rise);
    EXPECT_FALSE(input.take(0.1).intent.rise);
}

TEST(Input, TheClickThatCapturesBreaksNothing) {
    Input input;
    input.on_button(GLFW_MOUSE_BUTTON_LEFT, true);
    EXPECT_EQ(input.take(0.1).events, (Events{{Kind::capture_mouse}}));
    input.set_mode(MouseMode::captured);
    EXPECT_EQ(input.take(1).events, Events());
}

TEST(Input, AHeldButtonRepeatsButASlowFrameDoesNotDoubleAClick) {
    Input input = input_in(MouseMode::captured);
    input.on_button(GLFW_MOUSE_BUTTON_RIGHT, true);
    EXPECT_EQ(input.take(1).events, (Events{{Kind::place_block}}));
    EXPECT_EQ(input.take(0.2).events, Events());
    EXPECT_EQ(input.take(0.2).events, (Events{{Kind::place_block}}));
}

TEST(Input, WithoutCaptureADragLooksAndAClickActs) {
    Input input = input_in(MouseMode::dragging);
    input.on_cursor({200, 100});
    EXPECT_EQ(input.take(0.1).turn.yaw, 0);

    input.on_button(GLFW_MOUSE_BUTTON_LEFT, true);
    input.on_cursor({300, 100});
    input.on_button(GLFW_MOUSE_BUTTON_LEFT, false);
    const Actions drag = input.take(0.1);
    EXPECT_GT(drag.turn.yaw, 0);
    EXPECT_EQ(drag.events, Events());

    input.on_button(GLFW_MOUSE_BUTTON_LEFT, true);
    input.on_button(GLFW_MOUSE_BUTTON_LEFT, false);
    EXPECT_EQ(input.take(0.1).events, (Events{{Kind::break_block}}));
}

TEST(Input, TheMenuKeepsThePlayerStill) {
    Input input = input_in(MouseMode::menu);
    for (const int key : {GLFW_KEY_W, GLFW_KEY_F, GLFW_KEY_2, GLFW_KEY_ESCAPE}) {
        tap(input, key);
    }
    input.on_button(GLFW_MOUSE_BUTTON_LEFT, true);
    const Actions actions = input.take(0.1);
    EXPECT_EQ(actions.intent.forward, 0);
    EXPECT_EQ(actions.events, (Events{{Kind::toggle_menu}}));
}

TEST(Input, FractionsOfANotchAddUp) {
    Input input;
    for (int i = 0; i < 5; ++i) {
        input.on_scroll(-0.25);
    }
    EXPECT_EQ(input.take(0.1).events, (Events{{Kind::scroll_slots, 1}}));
}

}  // namespace
}  // namespace fieldstone::game
