#pragma once

#include <array>
#include <functional>
#include <random>
#include <utility>

#include "base/ticker.h"
#include "entity/entities.h"
#include "fieldstone/world.h"
#include "sandbox/actions.h"
#include "sandbox/building/hand_symmetry.h"

namespace fieldstone::sandbox {

struct Hotbar {
    std::array<Block, hotbar_size> blocks;
    int selected = 0;

    [[nodiscard]] Block held() const { return blocks[selected]; }
    void hold(Block block) { blocks[selected] = block; }
};

/// The rules of the game: a player in a world, driven by actions. It knows nothing of windows or drawing.
class Gameplay {
public:
    static constexpr double usual_reach = 8;

    /// The steps of the speed of flight, as multiples of the usual speed.
    static constexpr std::array flight_speeds{0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0};

    /// A block that the player has broken or placed. The other of the two blocks is air.
    struct Click {
        BlockPos position;
        Block removed;
        Block placed;
    };

    Gameplay(World& world, const Player& player);

    /// Runs the ticks that fit in `seconds` and moves the entities, then obeys the events that are its own.
    void advance(const Actions& actions, double seconds);

    void restart(const Player& player);

    /// Puts the player's feet somewhere else at once, at rest.
    void teleport(glm::dvec3 feet);

    /// Stops the player where they are, in flight.
    void hover();

    /// Sets how many blocks away the hand places, breaks and picks.
    void set_reach(double blocks) { reach_ = blocks; }

    [[nodiscard]] double flight_speed() const { return flight_speed_; }

    /// Throws `Error` outside the range of `flight_speeds`.
    void set_flight_speed(double factor);

    [[nodiscard]] const HandSymmetry& symmetry() const { return symmetry_; }

    /// Lays the planes through the block under the crosshair, or in the direction `aim`, however far it is. With no
    /// block there they go through the player's.
    void set_symmetry(HandSymmetry::Axes axes, const std::optional<glm::dvec3>& aim = {});

    /// The same through a block's middle.
    void set_symmetry_at(HandSymmetry::Axes axes, BlockPos cell);

    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] const Hotbar& hotbar() const { return hotbar_; }
    [[nodiscard]] Hotbar& hotbar() { return hotbar_; }

    [[nodiscard]] const entity::Entities& entities() const { return entities_; }

    /// The eye between the last two ticks, so that motion is smooth at any frame rate.
    [[nodiscard]] glm::dvec3 eye() const;

    /// The direction under a free pointer, or else through the crosshair.
    [[nodiscard]] glm::dvec3 aim() const { return pointer_.value_or(player_.look.direction()); }

    /// The solid block or plant under the crosshair, or in the direction `aim`.
    [[nodiscard]] std::optional<RayHit> target(const std::optional<glm::dvec3>& aim = {}) const;

    /// The cells that the held block would change there, and their mirror images. There are none if the player is in
    /// its way, or if the click would open or close something.
    [[nodiscard]] std::vector<PlacedBlock> would_place(const std::optional<glm::dvec3>& aim = {}) const;

    /// The doors, gates and trapdoors that were clicked since the last call. It is the site that opens them.
    [[nodiscard]] std::vector<BlockPos> take_used() { return std::exchange(used_, {}); }

    /// The last click that has changed a block, if there was one since the last call.
    [[nodiscard]] std::optional<Click> take_click() { return std::exchange(click_, std::nullopt); }

private:
    [[nodiscard]] bool would_use(Block block) const;
    void move(Intent intent, double seconds);
    void tick(const Intent& intent);
    void step_flight_speed(int steps);
    void perform(const Action& action);
    void take_back_sinking();
    void break_target(const Action& action);
    void place_on_target(const Action& action);
    void pick_target(const Action& action);

    World& world_;
    Player player_;
    glm::dvec3 previous_eye_;
    std::optional<glm::dvec3> pointer_;
    Ticker ticker_;
    bool wants_to_rise_ = false;  ///< keeps a tap from a frame that had no tick
    bool places_on_doors_ = false;
    double sinking_seconds_ = 0;
    double height_before_sinking_ = 0;
    double reach_ = usual_reach;
    double flight_speed_ = 1;
    HandSymmetry symmetry_;
    Hotbar hotbar_;
    std::vector<BlockPos> used_;
    std::optional<Click> click_;
    entity::Entities entities_;
    std::minstd_rand random_;
};

}  // namespace fieldstone::sandbox
