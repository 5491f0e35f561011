#pragma once

// Positions in a world. Y is up. Block n covers [n, n + 1) on each axis, so its centre is at n + 0.5.
// These are plain values: nothing here fails, and any thread may use them.

#include <algorithm>
#include <cstdint>

#include <glm/vec3.hpp>

namespace fieldstone {

/// Block coordinates run from `-world_limit` to `world_limit` on all three axes.
inline constexpr std::int32_t world_limit = 1 << 30;

/// The position of one block.
struct BlockPos {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t z = 0;

    friend constexpr bool operator==(BlockPos, BlockPos) = default;
    friend constexpr BlockPos operator+(BlockPos p, glm::ivec3 by) { return {p.x + by.x, p.y + by.y, p.z + by.z}; }
};

/// Whether a position is within `world_limit`.
[[nodiscard]] constexpr bool in_world(BlockPos p) {
    return std::min({p.x, p.y, p.z}) >= -world_limit && std::max({p.x, p.y, p.z}) <= world_limit;
}

/// The block that contains a point. Points outside the world give the nearest block inside it.
[[nodiscard]] BlockPos block_containing(glm::dvec3 point);

/// The blocks from `min` to `max`, both included.
struct Box {
    BlockPos min;
    BlockPos max;

    /// The box with two opposite corners, given in either order.
    [[nodiscard]] static constexpr Box between(BlockPos a, BlockPos b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
                {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
    }

    [[nodiscard]] constexpr bool contains(BlockPos p) const {
        return min.x <= p.x && p.x <= max.x && min.y <= p.y && p.y <= max.y && min.z <= p.z && p.z <= max.z;
    }

    friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// A side of a block, named for the direction that it faces.
enum class Face : std::uint8_t { neg_x, pos_x, neg_y, pos_y, neg_z, pos_z };

/// The step from a block to its neighbour across a face.
[[nodiscard]] constexpr glm::ivec3 normal_of(Face face) {
    const int axis = static_cast<int>(face) / 2;
    const int sign = static_cast<int>(face) % 2 == 0 ? -1 : 1;
    return {axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

/// A viewing direction in degrees. Yaw 0 faces -Z and 90 faces +X; negative pitch looks down.
struct Look {
    double yaw = 0;
    double pitch = 0;

    /// The direction as a unit vector.
    [[nodiscard]] glm::dvec3 direction() const;
};

}  // namespace fieldstone
