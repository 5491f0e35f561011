#include "entity/entity_systems.h"

#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include "base/coordinates.h"

namespace fieldstone::entity {
namespace {

// Speed decays at these rates a second.
constexpr double ground_friction = 9;
constexpr double water_drag = 10;

/// A rebound that is slower than this is dropped, so that things come to rest.
constexpr double least_rebound = 0.6;

constexpr double chip_bounce = 0.35;

// These speeds are in blocks a second. Above the higher speed, strides get longer rather than quicker.
constexpr double full_swing_speed = 3;
constexpr double quickest_stepping_speed = 7;

constexpr double blocks_per_stride = 2.8;
constexpr double vigour_rate = 10;

void move(Body& body, Motion& motion, const BlockView& blocks, double seconds) {
    glm::dvec3& velocity = motion.velocity;
    if (blocks.block_at(block_containing(body.feet)).value_or(blocks::air).has_water()) {
        velocity *= std::exp(-water_drag * seconds);
    }
    // The mean of the speeds before and after makes the arc the same at any frame rate.
    const glm::dvec3 gained(0, -entity_gravity * seconds, 0);
    const glm::dvec3 displacement = (velocity + gained / 2.0) * seconds;
    const glm::bvec3 stopped = move_body(blocks, body, displacement);
    for (int axis = 0; axis < 3; ++axis) {
        if (stopped[axis]) {
            const double rebound = -motion.bounce * velocity[axis];
            velocity[axis] = std::abs(rebound) < least_rebound ? 0 : rebound;
        } else {
            velocity[axis] += gained[axis];
        }
    }
    if (stopped.y && displacement.y < 0) {
        const double kept = std::exp(-ground_friction * seconds);
        velocity *= glm::dvec3(kept, 1, kept);
    }
}

void step(Gait& gait, glm::dvec3 moved, double seconds) {
    const double speed = gait.is_flying ? 0 : std::hypot(moved.x, moved.z) / seconds;
    const double strides = std::min(speed, quickest_stepping_speed) * seconds / blocks_per_stride;
    gait.phase = std::fmod(gait.phase + 2 * std::numbers::pi * strides, 2 * std::numbers::pi);
    gait.vigour = std::lerp(std::min(speed / full_swing_speed, 1.0), gait.vigour, std::exp(-vigour_rate * seconds));
}

}  // namespace

void move_entities(Entities& entities, const BlockView& blocks, double seconds) {
    Components<Motion>& motions = entities.all<Motion>();
    for (std::size_t i = 0; i < motions.size(); ++i) {
        if (Body* const body = entities.all<Body>().find(motions.owners()[i])) {
            move(*body, motions.values()[i], blocks, seconds);
        }
    }
}

void send_to(Entities& entities, Entity entity, glm::dvec3 feet, Look look) {
    Glide* const glide = entities.all<Glide>().find(entity);
    Body* const body = entities.all<Body>().find(entity);
    if (glide == nullptr || body == nullptr) {
        return;
    }
    if (glm::distance(glide->feet, feet) > longest_glide) {
        body->feet = feet;
        entities.all<Look>().set(entity, look);
    }
    if (feet != glide->feet || look.yaw != glide->look.yaw || look.pitch != glide->look.pitch) {
        *glide = {feet, look, glide_seconds};
    }
}

void glide_entities(Entities& entities, double seconds) {
    Components<Glide>& glides = entities.all<Glide>();
    for (std::size_t i = 0; i < glides.size() && seconds > 0; ++i) {
        Glide& glide = glides.values()[i];
        Body* const body = entities.all<Body>().find(glides.owners()[i]);
        Look* const look = entities.all<Look>().find(glides.owners()[i]);
        if (body == nullptr || look == nullptr) {
            continue;
        }
        const double share = seconds / std::max(glide.seconds_left, seconds);
        const glm::dvec3 moved = share * (glide.feet - body->feet);
        body->feet += moved;
        look->yaw = std::remainder(look->yaw + share * std::remainder(glide.look.yaw - look->yaw, 360.0), 360.0);
        look->pitch = std::lerp(look->pitch, glide.look.pitch, share);
        glide.seconds_left = std::max(glide.seconds_left - seconds, 0.0);
        if (Gait* const gait = entities.all<Gait>().find(glides.owners()[i])) {
            step(*gait, moved, seconds);
        }
    }
}

void age_entities(Entities& entities, double seconds) {
    Components<Lifetime>& lifetimes = entities.all<Lifetime>();
    for (std::size_t i = lifetimes.size(); i-- > 0;) {  // backwards, since the last component moves into a gap
        lifetimes.values()[i].seconds_left -= seconds;
        if (lifetimes.values()[i].seconds_left <= 0) {
            entities.destroy(lifetimes.owners()[i]);
        }
    }
}

void throw_chips(Entities& entities, BlockPos position, Chip chip, std::minstd_rand& random) {
    const auto between = [&](double least, double most) { return std::uniform_real_distribution(least, most)(random); };
    const auto scatter = [&] { return glm::dvec3{between(-1, 1), between(-1, 1), between(-1, 1)}; };
    const double scale = chip.block.is_plant() ? 0.5 : 1;
    for_each_neighbour_offset([&](glm::ivec3 offset) {
        if (entities.all<Chip>().size() >= most_chips) {
            return;
        }
        const double size = scale * between(0.09, 0.18);
        const glm::dvec3 from_middle = 0.28 * glm::dvec3(offset) + 0.1 * scatter();
        const glm::dvec3 feet = corner_of(position) + 0.5 + from_middle - glm::dvec3(0, size / 2, 0);
        const glm::dvec3 velocity = scale * (4.0 * from_middle + 0.8 * scatter() + glm::dvec3(0, 3.5, 0));
        chip.variety = static_cast<std::uint32_t>(random());
        entities.create(Body{feet, size, size}, Motion{velocity, chip_bounce}, Lifetime{between(0.8, 1.7)}, chip);
    });
}

}  // namespace fieldstone::entity
