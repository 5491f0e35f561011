#pragma once

// The corners of a cube are numbered with x in bit 0, y in bit 1 and z in bit 2. A set of them is a byte.

#include <array>

#include "base/coordinates.h"

namespace fieldstone::exchange {

inline constexpr int cube_corners = 8;
inline constexpr unsigned whole_cube = 255;

[[nodiscard]] constexpr glm::ivec3 offset_of(int corner) {
    return {corner & 1, corner >> 1 & 1, corner >> 2};
}

[[nodiscard]] constexpr bool has_corner(unsigned set, int corner) {
    return (set >> corner & 1U) != 0;
}

/// The corners of a face, anticlockwise as seen from outside.
[[nodiscard]] constexpr std::array<int, 4> corners_of(Face face) {
    const int u = 1 << (axis_of(face) + 1) % 3;
    const int v = 1 << (axis_of(face) + 2) % 3;
    const int out = 1 << axis_of(face);
    return is_positive(face) ? std::array{out, out + u, out + u + v, out + v} : std::array{0, v, u + v, u};
}

}  // namespace fieldstone::exchange
