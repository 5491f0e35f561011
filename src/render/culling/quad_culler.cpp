#include "render/culling/quad_culler.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "mesh/far_forms.h"

namespace fieldstone::render {
namespace {

/// quad.glsl grows a quad by a ten-thousandth of its distance, and a slope by up to eight times that along y.
constexpr float growth_per_distance = 1.1e-4f;
constexpr int growth_of_slopes = 8;

/// In pixels. A rasterizer rounds the places of corners.
constexpr float rounding_of_corners = 1.0f / 32;
constexpr float rounding_of_depth = 4.0f / 0xffffff;

QuadBox quad_box_of(const mesh::Quad& quad, int level, bool is_shaped) {
    const auto [low, high] = mesh::bounds_in_parts(quad, level, is_shaped);
    const bool is_crown = level > 0 && quad.get(mesh::quad_field::far_is_crown) != 0;
    const bool is_slope = level > 0 && quad.get(mesh::quad_field::far_is_sloped) != 0 && quad.face() == Face::pos_y;
    const bool has_one_face = !is_shaped && !is_crown && !is_slope;
    const auto word_of = [](glm::ivec3 corner, int last_byte) {
        const glm::ivec3 bytes = glm::clamp(corner + mesh::Cluster::margin, 0, UINT8_MAX);
        return static_cast<std::uint32_t>(bytes.x | bytes.y << 8 | bytes.z << 16 | last_byte << 24);
    };
    return {word_of(low, has_one_face ? index_of(quad.face()) : static_cast<int>(all_faces.size())),
            word_of(high, is_slope ? growth_of_slopes : 1)};
}

std::span<const QuadBox> quad_boxes_of(const MeshPool& pool, const PooledMesh& pooled) {
    if (!pooled.quad_boxes) {
        pooled.quad_boxes = std::make_shared<std::vector<QuadBox>>();
    }
    std::vector<QuadBox>& boxes = *pooled.quad_boxes;
    if (!boxes.empty()) {
        return boxes;
    }
    std::vector<mesh::Quad> quads(pooled.quad_count);
    pool.table().read(pooled.first_quad, std::as_writable_bytes(std::span(quads)));
    boxes.resize(quads.size());
    for (int group = 0; group < mesh::group_count; ++group) {
        for (std::uint32_t index = pooled.cluster_starts[group]; index < pooled.cluster_starts[group + 1]; ++index) {
            const std::uint32_t first = pooled.clusters[index].first - pooled.first_quad;
            for (std::uint32_t quad = first; quad < first + pooled.clusters[index].count; ++quad) {
                boxes[quad] = quad_box_of(quads[quad], pooled.level, mesh::is_shape_group(group));
            }
        }
    }
    return boxes;
}

glm::vec3 corner_in(std::uint32_t word) {
    return {static_cast<int>(word & 255U), static_cast<int>(word >> 8 & 255U), static_cast<int>(word >> 16 & 255U)};
}

int last_byte_of(std::uint32_t word) {
    return static_cast<int>(word >> 24);
}

// A comparison of floats may trap, so GCC keeps it as a branch. These three functions compare the floats' bits instead.

/// `least` must not be negative.
float at_least(float value, float least) {
    return std::bit_cast<float>(std::max(std::bit_cast<int>(value), std::bit_cast<int>(least)));
}

/// A value's whole part, after clamping it to the range from 0 to `most`.
int truncated(float value, float most) {
    const int bits = std::bit_cast<int>(value);
    return static_cast<int>(std::bit_cast<float>(std::min(bits & ~(bits >> 31), std::bit_cast<int>(most))));
}

/// Returns 1 for a negative value, and otherwise 0.
int sign_bit_of(float value) {
    return static_cast<int>(std::bit_cast<std::uint32_t>(value) >> 31);
}

/// How far on the screen, times w, a step leads from a place.
glm::vec2 reach_of(glm::vec3 step, glm::vec2 place) {
    return {std::abs(step.x - place.x * step.z), std::abs(step.y - place.y * step.z)};
}

/// Returns 1 if the eye is behind a box's face, and otherwise 0. The eye counts from the box's middle.
int faces_away(int face, glm::vec3 eye, glm::vec3 half) {
    const auto is_behind = [&](Face side, float ahead) {
        return static_cast<int>(face == index_of(side)) & sign_bit_of(ahead);
    };
    return is_behind(Face::neg_x, half.x - eye.x) | is_behind(Face::pos_x, half.x + eye.x) |
           is_behind(Face::neg_y, half.y - eye.y) | is_behind(Face::pos_y, half.y + eye.y) |
           is_behind(Face::neg_z, half.z - eye.z) | is_behind(Face::pos_z, half.z + eye.z);
}

/// The rectangles of pixels that some boxes may cover, and their nearest depths. A rectangle may be empty.
struct Footprints {
    static constexpr int most = 64;

    std::array<int, most> left;
    std::array<int, most> bottom;
    std::array<int, most> right;
    std::array<int, most> top;
    std::array<float, most> depth;
};

/// Projects the boxes of one mesh. Its loop has no branch, so that it gets vector instructions.
class BoxProjector {
public:
    BoxProjector(const View& view, glm::ivec2 size, glm::vec3 origin, float side);

    void project(std::span<const QuadBox> boxes, Footprints& footprints) const;

private:
    glm::vec2 size_;
    glm::vec3 viewpoint_;   ///< in the parts of a box
    float growth_;          ///< of each quad on all sides, likewise
    float depth_margin_;    ///< in blocks
    float near_;            ///< the distance of the near plane
    float farthest_depth_;  ///< a depth is this less `depth_scale_` over the distance
    float depth_scale_;

    // Each of these has a pixel's x and y, both times w, and then w: for the corner, and for one part along each axis.
    glm::vec3 origin_;
    std::array<glm::vec3, 3> steps_;
};

BoxProjector::BoxProjector(const View& view, glm::ivec2 size, glm::vec3 origin, float side)
    : size_(size), near_(view.ranges.inner_start) {
    const float part = side / mesh::Cluster::parts;
    const glm::vec3 corner = origin - part * mesh::Cluster::margin;
    const float distance = glm::length(origin + side / 2 - view.eye) + side;
    viewpoint_ = (view.viewpoint - corner) / part;
    growth_ = growth_per_distance * distance / part;
    depth_margin_ = 0.05f + 3e-4f * distance;
    const bool is_inner = view.is_inner(origin, side);
    farthest_depth_ = view.depth_at(std::numeric_limits<float>::infinity(), is_inner);
    depth_scale_ = farthest_depth_ - view.depth_at(1, is_inner);

    // The middles of the pixels are at whole numbers.
    const auto on_screen = [&](glm::vec4 clip) {
        return glm::vec3(0.5f * (glm::vec2(clip) * size_ + (size_ - 1.0f) * clip.w), clip.w);
    };
    origin_ = on_screen(view.to_clip * glm::vec4(corner - view.eye, 1));
    for (int axis = 0; axis < 3; ++axis) {
        steps_[axis] = on_screen(view.to_clip[axis]) * part;
    }
}

/// A point's distance on the screen from the box's middle, times its w, is linear in the point. So the box's reach on
/// the screen follows from its three edges, and no corner need be projected.
void BoxProjector::project(std::span<const QuadBox> boxes, Footprints& footprints) const {
    const BoxProjector own = *this;  // a copy, which the footprints cannot overlap
    const auto& [along_x, along_y, along_z] = own.steps_;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const glm::vec3 low = corner_in(boxes[i].low_and_face);
        const glm::vec3 high = corner_in(boxes[i].high_and_growth);
        const glm::vec3 middle = 0.5f * (low + high);
        const glm::vec3 half = high - middle + own.growth_ * glm::vec3(1, last_byte_of(boxes[i].high_and_growth), 1);
        const glm::vec3 centre = own.origin_ + along_x * middle.x + along_y * middle.y + along_z * middle.z;
        const float nearest =
            centre.z - std::abs(along_x.z) * half.x - std::abs(along_y.z) * half.y - std::abs(along_z.z) * half.z;

        // A box that crosses the near plane gets the whole screen, and a depth of 0.
        const float closest = nearest - own.depth_margin_;
        const float crossing = 1e12f * static_cast<float>(sign_bit_of(closest - own.near_));
        const float per_distance = 1 / at_least(closest, own.near_);
        const glm::vec2 place = glm::vec2(centre) * (1 / at_least(centre.z, own.near_));
        const glm::vec2 reach = (reach_of(along_x, place) * half.x + reach_of(along_y, place) * half.y +
                                 reach_of(along_z, place) * half.z) *
                                    per_distance +
                                (rounding_of_corners + crossing);

        // Each end is counted from just beyond the screen, so that truncating it rounds it inwards.
        const glm::vec2 from_end = own.size_ - (place - reach);
        const glm::vec2 to = place + reach + 1.0f;
        const int facing = faces_away(last_byte_of(boxes[i].low_and_face), own.viewpoint_ - middle, half) - 1;
        footprints.left[i] = static_cast<int>(own.size_.x) - truncated(from_end.x, own.size_.x);
        footprints.bottom[i] = static_cast<int>(own.size_.y) - truncated(from_end.y, own.size_.y);
        footprints.right[i] = (truncated(to.x, own.size_.x) & facing) - 1;
        footprints.top[i] = truncated(to.y, own.size_.y) - 1;
        footprints.depth[i] =
            at_least(own.farthest_depth_ - own.depth_scale_ * per_distance - rounding_of_depth - crossing, 0);
    }
}

}  // namespace

void cull_quads(const DepthPyramid& pyramid, const View& view, const MeshPool& pool, const PooledMesh& mesh,
                glm::vec3 origin, std::vector<QuadCandidate>& candidates) {
    const std::span<const QuadBox> quad_boxes = quad_boxes_of(pool, mesh);
    const BoxProjector projector(view, pyramid.size(), origin, mesh.side());
    std::array<QuadBox, Footprints::most> boxes;
    Footprints footprints;
    std::array<int, Footprints::most> on_pixels;
    std::size_t kept = 0;
    for (std::size_t first = 0; first < candidates.size(); first += Footprints::most) {
        const auto count = static_cast<int>(std::min<std::size_t>(Footprints::most, candidates.size() - first));
        for (int i = 0; i < count; ++i) {
            boxes[i] = quad_boxes[candidates[first + i].quad - mesh.first_quad];
        }
        projector.project(std::span(boxes).first(count), footprints);
        int left_over = 0;
        for (int i = 0; i < count; ++i) {
            on_pixels[left_over] = i;
            left_over +=
                std::min(footprints.right[i] - footprints.left[i], footprints.top[i] - footprints.bottom[i]) >= 0 ? 1
                                                                                                                  : 0;
        }
        for (const int i : std::span(on_pixels).first(left_over)) {
            pyramid.prefetch_pixel({footprints.left[i], footprints.bottom[i]});
            pyramid.prefetch_pixel({footprints.left[i], footprints.top[i]});
        }
        for (const int i : std::span(on_pixels).first(left_over)) {
            candidates[kept] = candidates[first + i];
            kept += pyramid.any_pixel_reaches({footprints.left[i], footprints.bottom[i]},
                                              {footprints.right[i], footprints.top[i]}, footprints.depth[i])
                        ? 1
                        : 0;
        }
    }
    candidates.resize(kept);
}

}  // namespace fieldstone::render
