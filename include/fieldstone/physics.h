#pragma once

// Rays and bodies against a grid of blocks. These are pure functions: any thread that may read the grid may call them.

#include <optional>

#include "fieldstone/block.h"

namespace fieldstone {

struct Ray {
    glm::dvec3 origin{};
    glm::dvec3 direction{};  ///< of any length
};

struct RayHit {
    BlockPos position;
    Block block;
    Face face = Face::pos_y;
    double distance = 0;
};

/// The first cube or box of a shape that the ray meets within `reach`, with the face it enters by. A ray that starts
/// inside one hits it at distance 0. A ray that comes to an unknown block, or has no direction, hits nothing.
[[nodiscard]] std::optional<RayHit> cast_ray(const BlockView& blocks, const Ray& ray, double reach);

/// An upright box. The default size is a player's.
struct Body {
    glm::dvec3 feet{};  ///< the centre of its bottom face
    double width = 0.6;
    double height = 1.8;

    /// The blocks that it is inside of. Merely touching a block does not count.
    [[nodiscard]] Box blocks_overlapped() const;
};

/// Whether a body is inside a solid cube, or a part of a shape that stops bodies.
[[nodiscard]] bool is_buried(const BlockView& blocks, const Body& body);

/// Moves a body along y, then x, then z. On each axis it stops at the first solid or unknown block in its way,
/// however long the move. A fence is a block and a half high. Returns the axes on which it was stopped.
glm::bvec3 move_body(const BlockView& blocks, Body& body, glm::dvec3 displacement);

/// What a player wants to do during one tick.
struct Intent {
    double forward = 0;  ///< -1 to 1
    double right = 0;    ///< -1 to 1
    bool rise = false;   ///< jump, or climb, swim or fly up
    bool sink = false;
    bool sprint = false;
};

/// A body that walks, jumps, swims, flies, climbs ladders, and steps up to 0.6 of a block without a jump.
struct Player {
    static constexpr double tick_seconds = 1.0 / 60;
    static constexpr double eye_height = 1.62;

    Body body;
    glm::dvec3 velocity{};  ///< in blocks a second
    Look look;
    bool is_flying = false;  ///< without gravity, and through blocks
    bool is_on_ground = false;

    [[nodiscard]] glm::dvec3 eye() const { return body.feet + glm::dvec3(0, eye_height, 0); }

    /// Advances by `tick_seconds`.
    void tick(const BlockView& blocks, const Intent& intent);
};

}  // namespace fieldstone
