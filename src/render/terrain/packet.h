#pragma once

#include <bit>
#include <cstdint>

#include <glm/vec4.hpp>

namespace fieldstone::render {

/// A few consecutive quads of the pool, and the cube of their mesh. A list of packets, of any number of meshes, is one
/// instanced draw, in which a vertex finds its packet by its number. shaders/packet.glsl has the same layout.
struct Packet {
    static constexpr std::uint32_t most_quads = 8;

    /// An empty packet. `cube` is a mesh's origin, relative to the camera's block, and its side.
    [[nodiscard]] static Packet of_cube(glm::vec4 cube) {
        const glm::ivec4 whole(cube);
        return {256 * whole.x + std::countr_zero(static_cast<unsigned>(whole.w)), 256 * whole.y, whole.z};
    }

    /// A copy of this empty packet, with some quads.
    [[nodiscard]] Packet with(std::uint32_t first, std::uint32_t count) const {
        return {x_and_side, y_and_count + static_cast<std::int32_t>(count), z, first};
    }

    /// A packet with the same cube and no quads.
    [[nodiscard]] Packet emptied() const { return {x_and_side, y_and_count & ~255, z, first_quad}; }

    std::int32_t x_and_side = 0;   ///< the low byte has the logarithm of the side
    std::int32_t y_and_count = 0;  ///< the low byte has the number of quads
    std::int32_t z = 0;
    std::uint32_t first_quad = 0;
};

static_assert(sizeof(Packet) == sizeof(glm::ivec4));

inline constexpr int vertices_per_quad = 4;
inline constexpr int indices_per_quad = 6;

/// An instance draws the packets of this many quads, so a list is padded with empty packets.
inline constexpr int quads_per_instance = 128;

}  // namespace fieldstone::render
