#pragma once

#include <algorithm>

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>

#include "base/coordinates.h"
#include "fieldstone/renderer.h"

namespace fieldstone::render {

/// 24 bits of depth cannot reach from an arm's length to the horizon, so each half of the depth buffer is a range of
/// its own. The inner range is for a box around the eye, and the outer range for all else. Nothing outside a convex
/// shape around the eye can hide what is inside, so both ranges are drawn in any order, and no quad is cut.
struct DepthRanges {
    /// The box is 3 x 3 x 3 cubes of this size, which hold whole chunks and the first two levels of bricks.
    static constexpr int cube = 64;

    glm::vec3 inner_low{};  ///< the box's lowest corner, relative to the camera's block
    float inner_start = 0;  ///< the near plane of each range, along the line of sight
    float outer_start = 0;
};

/// The range of depth that an object lies in.
enum class DepthRange : std::uint8_t { inner, outer, both };

/// The rectangle that a frame shows, from the camera's axis to the right and up. It lies one block ahead of the eye,
/// or for parallel rays in the plane of the eye.
struct Framing {
    glm::dvec2 low{};
    glm::dvec2 high{};
    bool is_parallel = false;

    /// The whole of a camera's picture.
    [[nodiscard]] static Framing of(const Camera& camera, glm::ivec2 size);

    /// The part between two corners, which are shares of the rectangle and may lie outside it.
    [[nodiscard]] Framing part(glm::dvec2 from, glm::dvec2 to) const {
        return {low + from * (high - low), low + to * (high - low), is_parallel};
    }
};

/// A camera in the form that drawing uses. Floats hold only positions relative to the camera's block, so a scene
/// looks the same anywhere in the world.
struct View {
    /// The corners of the near plane are this far from the eye: less than the gap between a player's eye and a ceiling.
    static constexpr double near_reach = 0.16;

    View(const Camera& camera, glm::ivec2 size, int view_distance)
        : View(camera, size, view_distance, Framing::of(camera, size)) {}

    /// A parallel view has one even range of depth, from the view distance behind the eye to as far in front of it.
    View(const Camera& camera, glm::ivec2 size, int view_distance, const Framing& framing);

    /// A position relative to `block`; exact for anything in view.
    [[nodiscard]] glm::vec3 relative(BlockPos position) const { return corner_of(position) - corner_of(block); }

    /// Whether any of a box, with its origin relative to `block`, may be in the frustum.
    [[nodiscard]] bool may_see(glm::vec3 origin, glm::vec3 size) const {
        const glm::vec3 middle = origin + size / 2.0f - eye;
        glm::vec4 inside = sides[3];
        for (int axis = 0; axis < 3; ++axis) {
            inside += sides[axis] * middle[axis] + glm::abs(sides[axis]) * (0.51f * size[axis]);
        }
        return std::min(std::min(inside.x, inside.y), std::min(inside.z, inside.w)) > 0;
    }

    /// Whether a cube belongs to the inner range of depth.
    [[nodiscard]] bool is_inner(glm::vec3 origin, float side) const;

    /// The range of a box that need not lie on the grid of chunks. Its origin is relative to `block`.
    [[nodiscard]] DepthRange depth_range_of(glm::vec3 origin, glm::vec3 size) const;

    /// What the depth buffer holds for something this far along the line of sight.
    [[nodiscard]] float depth_at(float along, bool is_inner) const {
        return is_inner ? 0.5f - 0.5f * ranges.inner_start / along : 1 - 0.5f * ranges.outer_start / along;
    }

    BlockPos block;
    DepthRanges ranges;
    glm::vec3 eye;            ///< relative to `block`
    glm::mat4 to_clip;        ///< from a position relative to the eye, for the inner range
    float distance;           ///< the view distance
    double pixels_per_block;  ///< at a distance of one block
    glm::mat4 sides;          ///< a row for each of the frustum's planes, relative to the eye
    bool is_parallel;
    glm::vec3 viewpoint;  ///< what a face must turn to if it is to show: `eye`, or a point far behind a parallel view
};

/// A projection times the rotation of a camera that looks in some direction.
[[nodiscard]] glm::dmat4 view_projection(const glm::dmat4& projection, Look look, double roll = 0);

}  // namespace fieldstone::render
