#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/coordinates.h"
#include "fieldstone/physics.h"
#include "physics/obstacles.h"

namespace fieldstone {
namespace {

// These speeds and accelerations are in blocks and seconds.
constexpr double walking_speed = 4.5;
constexpr double swimming_speed = 3;
constexpr double flying_speed = 16;
constexpr double sinking_speed = 1;
constexpr double unburying_speed = 8;
constexpr double gravity = 28;
constexpr double jump_speed = 8.6;  // clears one block and a quarter
constexpr double fastest_fall = 70;
constexpr double ladder_speed = 3;

// These heights are in blocks.
constexpr double highest_step = 0.6;
constexpr double highest_lift = 1;  // out of a shape

// The share of the difference from the wanted velocity that one tick makes up.
constexpr double ground_grip = 0.3;
constexpr double air_grip = 0.1;
constexpr double water_grip = 0.12;
constexpr double flight_grip = 0.18;

/// The level direction that the intent asks for, at twice the length when sprinting.
glm::dvec3 heading(const Intent& intent, double yaw) {
    const glm::dvec3 way = Look{yaw, 0}.direction() * intent.forward + Look{yaw + 90, 0}.direction() * intent.right;
    return way / std::max(glm::length(way), 1.0) * (intent.sprint ? 2.0 : 1.0);
}

double climb(const Intent& intent) {
    return ((intent.rise ? 1 : 0) - (intent.sink ? 1 : 0)) * (intent.sprint ? 2.0 : 1.0);
}

bool is_liquid_at(const BlockView& blocks, glm::dvec3 point) {
    return blocks.block_at(block_containing(point)).value_or(blocks::air).has_water();
}

bool is_climbable_at(const BlockView& blocks, glm::dvec3 point) {
    const shapes::Shape* const shape = shapes::shape_of(blocks.block_at(block_containing(point)).value_or(blocks::air));
    return shape != nullptr && shape->is_climbable;
}

void drift(Player& player, glm::dvec3 velocity) {
    const double edge = world_limit - player.body.height;
    player.velocity = velocity;
    player.body.feet = glm::clamp(player.body.feet + velocity * Player::tick_seconds, -edge, edge);
    player.is_on_ground = false;
}

glm::dvec3 swimming_velocity(const Player& player, const Intent& intent) {
    glm::dvec3 wanted = heading(intent, player.look.yaw) * swimming_speed;
    wanted.y = climb(intent) != 0 ? climb(intent) * swimming_speed : -sinking_speed;
    return glm::mix(player.velocity, wanted, water_grip);
}

glm::dvec3 walking_velocity(const Player& player, const Intent& intent) {
    glm::dvec3 velocity = glm::mix(player.velocity, heading(intent, player.look.yaw) * walking_speed,
                                   player.is_on_ground ? ground_grip : air_grip);
    const double fall = std::max(player.velocity.y - gravity * Player::tick_seconds, -fastest_fall);
    velocity.y = intent.rise && player.is_on_ground ? jump_speed - gravity * Player::tick_seconds : fall;
    return velocity;
}

glm::dvec3 climbing_velocity(const Player& player, const Intent& intent) {
    glm::dvec3 velocity = glm::mix(player.velocity, heading(intent, player.look.yaw) * walking_speed, ground_grip);
    velocity.y = std::max(walking_velocity(player, intent).y, intent.rise ? ladder_speed : -ladder_speed);
    return velocity;
}

/// Tries a level move that was stopped again, from `start` and from each sixteenth of a block above it. If a try gets
/// further and ends on a step, the body and the axes on which it was stopped become those of that try.
void step_up(const BlockView& blocks, const Body& start, glm::dvec3 move, Body& body, glm::bvec3& stopped) {
    const auto progress_of = [&](const Body& moved) {
        return std::abs(moved.feet.x - start.feet.x) + std::abs(moved.feet.z - start.feet.z);
    };
    // A move that was stopped at its very end must still reach on to the step.
    move += 4 * physics::skin * glm::sign(move) * glm::dvec3(stopped);
    // The least lift that will do is the one to take, since a higher one may not fit under a lintel.
    for (int lift = 1; lift <= static_cast<int>(highest_step * shapes::sixteenths) && (stopped.x || stopped.z);
         ++lift) {
        Body raised = start;
        const glm::bvec3 still_stopped = move_body(blocks, raised, {move.x, 1.0 * lift / shapes::sixteenths, move.z});
        if (progress_of(raised) > progress_of(body) + physics::skin &&
            move_body(blocks, raised, {0, start.feet.y - raised.feet.y, 0}).y) {
            body = raised;
            stopped = {still_stopped.x, true, still_stopped.z};
        }
    }
}

/// Moves the player by a tick of their velocity, and up any step in the way. Returns the axes on which they were
/// stopped.
glm::bvec3 advance(const BlockView& blocks, Player& player) {
    const glm::dvec3 move = player.velocity * Player::tick_seconds;
    Body start = player.body;
    glm::bvec3 stopped = move_body(blocks, player.body, move);
    player.is_on_ground = stopped.y && player.velocity.y < 0;
    if (player.is_on_ground) {
        start.feet.y = player.body.feet.y;
        step_up(blocks, start, move, player.body, stopped);
    }
    player.velocity = glm::mix(player.velocity, glm::dvec3(0), stopped);
    return stopped;
}

/// Lifts a player who is inside the ground, or whose legs are inside a shape with room above it. Returns whether it
/// did. A player in any other shape, such as a door that was closed on them, stays and can walk out.
bool unbury(const BlockView& blocks, Player& player) {
    Body& body = player.body;
    if (physics::has_cube(blocks, body.blocks_overlapped(), blocks::air)) {
        drift(player, {0, unburying_speed, 0});
        return true;
    }
    const std::optional<double> top = physics::top_of_obstacles_in(blocks, body);
    if (!top || *top - body.feet.y > highest_lift ||
        is_buried(blocks, {{body.feet.x, *top, body.feet.z}, body.width, body.height})) {
        return false;
    }
    body.feet.y = std::min(body.feet.y + unburying_speed * Player::tick_seconds, *top);
    player.is_on_ground = false;
    return true;
}

bool is_pushing(glm::dvec3 push, glm::bvec3 stopped) {
    constexpr double least = 0.1;
    return (stopped.x && std::abs(push.x) > least) || (stopped.z && std::abs(push.z) > least);
}

/// Whether the player, with feet in water and head out of it, is pushing against a bank that is low enough to climb.
bool can_climb_out(const BlockView& blocks, const Player& player, glm::dvec3 push, glm::bvec3 stopped) {
    if (!is_liquid_at(blocks, player.body.feet) || is_liquid_at(blocks, player.eye())) {
        return false;
    }
    Body raised = player.body;
    raised.feet.y = std::floor(raised.feet.y) + (is_liquid_at(blocks, raised.feet + glm::dvec3(0, 1, 0)) ? 3 : 2);
    const glm::bvec3 still_stopped = move_body(blocks, raised, push * 0.1);
    return (stopped.x && push.x != 0 && !still_stopped.x) || (stopped.z && push.z != 0 && !still_stopped.z);
}

}  // namespace

void Player::tick(const BlockView& blocks, const Intent& intent) {
    if (is_flying) {
        const glm::dvec3 wanted = (heading(intent, look.yaw) + glm::dvec3(0, climb(intent), 0)) * flying_speed;
        return drift(*this, glm::mix(velocity, wanted, flight_grip));
    }
    if (unbury(blocks, *this)) {
        velocity = {};
        return;
    }

    const bool is_on_ladder = is_climbable_at(blocks, body.feet);
    if (is_liquid_at(blocks, body.feet + glm::dvec3(0, body.height / 2, 0))) {
        velocity = swimming_velocity(*this, intent);
    } else {
        velocity = is_on_ladder ? climbing_velocity(*this, intent) : walking_velocity(*this, intent);
    }
    const glm::bvec3 stopped = advance(blocks, *this);

    const glm::dvec3 push = heading(intent, look.yaw);
    if (is_on_ladder && is_pushing(push, stopped)) {
        velocity.y = std::max(velocity.y, ladder_speed);
    } else if (can_climb_out(blocks, *this, push, stopped)) {
        velocity.y = jump_speed;
    }
}

}  // namespace fieldstone
