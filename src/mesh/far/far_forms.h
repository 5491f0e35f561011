#pragma once

// The distant quads that are not faces of boxes. far_quad.glsl draws them.

#include <bit>

#include <glm/vec2.hpp>

#include "mesh/quad.h"

namespace fieldstone::mesh {

/// How far each corner of a sloped quad lies above the quad's bottom, in quarters of a column's width, with the corner
/// (u, v) at index `u + 2 * v`. No corner leaves its brick: it stops at the border.
struct Lifts {
    static constexpr int per_stride = 4;
    static constexpr int bits = 5;
    static constexpr int least = -(1 << (bits - 1));

    std::array<std::int8_t, 4> corners{};

    /// Whether a top keeps its shape if it is stretched along x or z.
    [[nodiscard]] bool is_level_along(int axis) const {
        const auto all = std::bit_cast<std::uint32_t>(corners);
        return (axis == 0 ? (all ^ all >> 8) & 0x00ff00ffU : (all ^ all >> 16) & 0xffffU) == 0;
    }

    [[nodiscard]] bool is_level() const {
        const auto all = std::bit_cast<std::uint32_t>(corners);
        return all == std::rotl(all, 8);
    }

    /// Comparing the arrays would call `memcmp`.
    friend bool operator==(Lifts a, Lifts b) {
        return std::bit_cast<std::uint32_t>(a.corners) == std::bit_cast<std::uint32_t>(b.corners);
    }
};

/// Lifts the corners of a distant quad that has no height yet.
void lift_corners(Quad& quad, Lifts lifts);

/// A part of a tree's crown: a cone without its tip, which is drawn as one quad that turns to the eye. Its lengths are
/// in eighths of a column's width.
struct Crown {
    static constexpr int per_stride = 8;
    static constexpr int last_level = 5;

    glm::ivec2 middle{};  ///< within its column
    int rise = 0;
    int low_radius = 0;
    int high_radius = 0;
};

/// Turns a distant quad of one column that faces +Z and has no height yet into a crown, which is cut to fit its fields.
void make_crown(Quad& quad, const Crown& crown);

/// The four corners of a quad that is no crown, in blocks, with the corner (u, v) at index `u + 2 * v`.
[[nodiscard]] std::array<glm::vec3, 4> vertices_of(const Quad& quad, int level);

/// The four sides and the top of a crown, for a renderer that turns no quad to the eye. Each has its corners as
/// `vertices_of` gives them.
[[nodiscard]] std::array<glm::vec3, 4> crown_face(const Quad& quad, int level, Face face);

/// The lowest and highest corners of a box around a quad of any form, in blocks. A crown may stick out of its brick.
[[nodiscard]] std::array<glm::ivec3, 2> bounds_of(const Quad& quad, int level);

/// The same box in the `Cluster::parts` of its mesh's cube, rounded outwards. A shaped block's quad gets its whole
/// cell.
[[nodiscard]] std::array<glm::ivec3, 2> bounds_in_parts(const Quad& quad, int level, bool is_shaped);

}  // namespace fieldstone::mesh
