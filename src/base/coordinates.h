#pragma once

// How the world is cut into chunks, and the types that keep chunk, block and local positions apart.

#include <array>
#include <cstddef>
#include <cstdint>

#include "fieldstone/geometry.h"

namespace fieldstone {

inline constexpr int chunk_shift = 5;
inline constexpr int chunk_size = 1 << chunk_shift;
inline constexpr int chunk_area = chunk_size * chunk_size;
inline constexpr int chunk_volume = chunk_area * chunk_size;

/// The position of a chunk, counted in chunks.
struct ChunkPos {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t z = 0;

    friend constexpr bool operator==(ChunkPos, ChunkPos) = default;
    friend constexpr ChunkPos operator+(ChunkPos p, glm::ivec3 by) { return {p.x + by.x, p.y + by.y, p.z + by.z}; }
    friend constexpr glm::ivec3 operator-(ChunkPos a, ChunkPos b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
};

struct ChunkPosHash {
    std::size_t operator()(ChunkPos p) const noexcept {
        return static_cast<std::size_t>(static_cast<std::uint64_t>(p.x) * 0x9e3779b97f4a7c15U +
                                        static_cast<std::uint64_t>(p.y) * 0xbf58476d1ce4e5b9U +
                                        static_cast<std::uint64_t>(p.z) * 0x94d049bb133111ebU);
    }
};

/// A block's position within its chunk: 0 to 31 on each axis.
struct LocalPos {
    int x = 0;
    int y = 0;
    int z = 0;

    friend constexpr bool operator==(LocalPos, LocalPos) = default;
};

[[nodiscard]] constexpr ChunkPos chunk_of(BlockPos p) {
    return {p.x >> chunk_shift, p.y >> chunk_shift, p.z >> chunk_shift};
}

[[nodiscard]] constexpr LocalPos local_of(BlockPos p) {
    return {p.x & (chunk_size - 1), p.y & (chunk_size - 1), p.z & (chunk_size - 1)};
}

/// The chunk's block with the lowest coordinates.
[[nodiscard]] constexpr BlockPos origin_of(ChunkPos p) {
    return {p.x * chunk_size, p.y * chunk_size, p.z * chunk_size};
}

/// The quotient rounded down, and the remainder that goes with it, for a positive divisor.
[[nodiscard]] constexpr int floor_divide(int value, int divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

[[nodiscard]] constexpr int floor_modulo(int value, int divisor) {
    return value % divisor + (value % divisor < 0 ? divisor : 0);
}

/// The corner of a block with the lowest coordinates.
[[nodiscard]] constexpr glm::dvec3 corner_of(BlockPos p) {
    return {p.x, p.y, p.z};
}

inline constexpr std::array all_faces{Face::neg_x, Face::pos_x, Face::neg_y, Face::pos_y, Face::neg_z, Face::pos_z};

[[nodiscard]] constexpr int index_of(Face face) {
    return static_cast<int>(face);
}

[[nodiscard]] constexpr int axis_of(Face face) {
    return index_of(face) / 2;
}

[[nodiscard]] constexpr bool is_positive(Face face) {
    return index_of(face) % 2 == 1;
}

[[nodiscard]] constexpr Face face_on(int axis, bool positive) {
    return static_cast<Face>(2 * axis + (positive ? 1 : 0));
}

[[nodiscard]] constexpr Face opposite(Face face) {
    return face_on(axis_of(face), !is_positive(face));
}

/// Calls `visit(offset)` for the 27 offsets from (-1, -1, -1) to (1, 1, 1).
template <typename Visit>
constexpr void for_each_neighbour_offset(Visit visit) {
    for (int y = -1; y <= 1; ++y) {
        for (int z = -1; z <= 1; ++z) {
            for (int x = -1; x <= 1; ++x) {
                visit(glm::ivec3(x, y, z));
            }
        }
    }
}

/// Calls `visit(position)` for every block of a box, with x changing fastest and y slowest.
template <typename Visit>
constexpr void for_each_position(const Box& box, Visit visit) {
    for (std::int32_t y = box.min.y; y <= box.max.y; ++y) {
        for (std::int32_t z = box.min.z; z <= box.max.z; ++z) {
            for (std::int32_t x = box.min.x; x <= box.max.x; ++x) {
                visit(BlockPos{x, y, z});
            }
        }
    }
}

}  // namespace fieldstone
