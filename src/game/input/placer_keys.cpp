#include "game/input/placer_keys.h"

#include <GLFW/glfw3.h>

#include "game/input/keys.h"

namespace fieldstone::game {
namespace {

constexpr int long_step = 8;

std::optional<sandbox::Placer::Direction> direction_of_key(int key) {
    using enum sandbox::Placer::Direction;
    switch (key) {
        case GLFW_KEY_UP: return ahead;
        case GLFW_KEY_DOWN: return back;
        case GLFW_KEY_RIGHT: return right;
        case GLFW_KEY_LEFT: return left;
        case GLFW_KEY_PAGE_UP: return up;
        case GLFW_KEY_PAGE_DOWN: return down;
        default: return std::nullopt;
    }
}

}  // namespace

bool steer_placer(sandbox::Placer& placer, const Event& event) {
    if (placer.is_loading() && event.is_key_press() && event.code == GLFW_KEY_ESCAPE) {
        placer.cancel_loading();
        return true;
    }
    if (!placer.box() || !event.is_keystroke() || event.with_ctrl) {
        return false;
    }
    if (const auto direction = direction_of_key(event.code)) {
        placer.move(*direction, event.with_shift ? long_step : 1);
    } else if (event.code == turn_model_key) {
        placer.turn();
    } else if (event.code == mirror_model_key) {
        placer.mirror();
    } else if (event.code == model_air_key) {
        placer.toggle_air();
    } else if (is_enter_key(event.code)) {
        placer.confirm();
    } else if (event.code == GLFW_KEY_ESCAPE) {
        placer.dismiss();
    } else {
        return false;
    }
    return true;
}

}  // namespace fieldstone::game
