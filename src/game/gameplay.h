#pragma once

#include <array>

#include "fieldstone/world.h"
#include "game/actions.h"

namespace fieldstone::game {

struct Hotbar {
    std::array<Block, hotbar_size> blocks;
    int selected = 0;

    [[nodiscard]] Block held() const { return blocks[selected]; }
};

/// The rules of the game: a player in a world, driven by actions. It knows nothing of windows or drawing.
class Gameplay {
public:
    static constexpr double reach = 8;

    Gameplay(World& world, const Player& player);

    /// Runs the ticks that fit in `seconds`, then the events that are its own.
    void advance(const Actions& actions, double seconds);

    void restart(const Player& player);

    /// Puts the player's feet somewhere else at once, at rest.
    void teleport(glm::dvec3 feet);

    /// Stops the player where they are, in flight.
    void hover();

    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] const Hotbar& hotbar() const { return hotbar_; }

    /// The eye between the last two ticks, so that motion is smooth at any frame rate.
    [[nodiscard]] glm::dvec3 eye() const;

    /// The block under the crosshair.
    [[nodiscard]] std::optional<RayHit> target() const;

private:
    void move(Intent intent, double seconds);
    void perform(Action action);
    void break_target();
    void place_on_target();
    void pick_target();

    World& world_;
    Player player_;
    glm::dvec3 previous_eye_;
    double unticked_seconds_ = 0;
    bool wants_to_rise_ = false;  ///< keeps a tap from a frame that had no tick
    Hotbar hotbar_;
};

}  // namespace fieldstone::game
