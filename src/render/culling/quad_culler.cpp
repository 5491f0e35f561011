#include "render/culling/quad_culler.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/wide_vectors.h"
#include "mesh/far/far_forms.h"
#include "render/culling/footprints.h"

namespace fieldstone::render {
namespace {

/// quad.glsl grows a quad by a ten-thousandth of its distance, and a slope by up to eight times that along y.
constexpr float growth_per_distance = 1.1e-4f;
constexpr int growth_of_slopes = 8;

/// In pixels. A rasterizer rounds the places of corners.
constexpr float rounding_of_corners = 1.0f / 32;

QuadBox quad_box_of(const mesh::Quad& quad, int level, bool is_shaped) {
    const auto [low, high] = mesh::bounds_in_parts(quad, level, is_shaped);
    const bool is_crown = level > 0 && quad.get(mesh::quad_field::far_is_crown) != 0;
    const bool is_slope = level > 0 && quad.get(mesh::quad_field::far_is_sloped) != 0 && quad.face() == Face::pos_y;
    const bool has_one_face = !is_shaped && !is_crown && !is_slope;
    const auto word_of = [](glm::ivec3 corner, int last_byte) {
        constexpr int largest_byte = UINT8_MAX;
        const glm::ivec3 bytes = glm::clamp(corner + mesh::Cluster::margin, 0, largest_byte);
        return static_cast<std::uint32_t>(bytes.x | bytes.y << 8 | bytes.z << 16 | last_byte << 24);
    };
    return {word_of(low, has_one_face ? index_of(quad.face()) : static_cast<int>(all_faces.size())),
            word_of(high, is_slope ? growth_of_slopes : 1)};
}

std::vector<QuadBox> make_quad_boxes(const MeshPool& pool, const PooledMesh& pooled) {
    std::vector<mesh::Quad> quads(pooled.quad_count);
    pool.table().read(pooled.first_quad, std::as_writable_bytes(std::span(quads)));
    std::vector<QuadBox> boxes(quads.size());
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

void give_quad_boxes(const MeshPool& pool, const PooledMesh& pooled) {
    if (!pooled.box_store) {
        pooled.box_store = std::make_shared<std::vector<QuadBox>>();
    }
    if (pooled.box_store->empty()) {
        *pooled.box_store = make_quad_boxes(pool, pooled);
    }
    pooled.quad_boxes = *pooled.box_store;
}

int last_byte_of(std::uint32_t word) {
    return static_cast<int>(word >> 24);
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
        footprints.depth[i] = short_depth_of(
            at_least(own.farthest_depth_ - own.depth_scale_ * per_distance - rounding_of_depth - crossing, 0));
    }
}

/// The boxes of quads that wait to be tested together, and where each result goes.
class WaitingQuads {
public:
    [[nodiscard]] bool has_room() const {
        return count_ + mesh::Cluster::most_quads + Footprints::lanes <= Footprints::most;
    }

    /// Takes all quads out of `quads`. `first` is the box of its lowest bit.
    void take(std::uint64_t& quads, const QuadBox* first) {
        for (std::uint64_t left = std::exchange(quads, 0); left != 0; left &= left - 1, ++count_) {
            const int bit = std::countr_zero(left);
            boxes_[count_] = first[bit];
            masks_[count_] = &quads;
            bits_[count_] = static_cast<std::uint8_t>(bit);
        }
    }

    /// Gives back the quads that may show, and forgets the others.
    void test(const BoxProjector& projector, const DepthGrid& pixels) {
        Footprints footprints;
        std::fill_n(&boxes_[count_], Footprints::lanes, QuadBox{});
        projector.project(std::span(boxes_).first(Footprints::padded(count_)), footprints);
        std::array<std::uint32_t, Footprints::most> indices;
        const std::span<std::uint32_t> filled = footprints.find_filled(std::exchange(count_, 0), indices);

        // One patch decides most tests. This loop does nothing with what it reads, so its misses of the cache overlap.
        std::array<int, Footprints::most> farthest;
        for (const std::uint32_t i : filled) {
            farthest[i] = pixels.farthest_in_patch(footprints.low(i), footprints.high(i));
        }
        std::size_t undecided = 0;
        for (const std::uint32_t i : filled) {
            const bool may_show = farthest[i] >= footprints.depth[i];
            const glm::uvec2 last(footprints.high(i) - footprints.low(i));
            const unsigned more_patches = last.x / DepthGrid::patch_width | last.y / DepthGrid::patch_height;
            give_back(i, may_show);
            filled[undecided] = i;
            undecided += std::min(more_patches, may_show ? 0U : 1U);
        }
        for (const std::uint32_t i : filled.first(undecided)) {
            give_back(i, pixels.reaches(footprints.low(i), footprints.high(i), footprints.depth[i]));
        }
    }

private:
    void give_back(std::size_t i, bool may_show) { *masks_[i] |= static_cast<std::uint64_t>(may_show) << bits_[i]; }

    std::size_t count_ = 0;
    std::array<QuadBox, Footprints::most> boxes_;
    std::array<std::uint64_t*, Footprints::most> masks_;
    std::array<std::uint8_t, Footprints::most> bits_;
};

}  // namespace

void cull_quads(const DepthPyramid& pyramid, const View& view, const MeshPool& pool, const PooledMesh& mesh,
                glm::vec3 origin, std::span<QuadCandidates> candidates) {
    if (mesh.quad_boxes.empty()) {
        give_quad_boxes(pool, mesh);
    }
    with_wide_vectors([&] {
        const BoxProjector projector(view, pyramid.size(), origin, mesh.side());
        WaitingQuads waiting;
        for (auto next = candidates.begin(); next != candidates.end();) {
            for (; next != candidates.end() && waiting.has_room(); ++next) {
                waiting.take(next->quads, &mesh.quad_boxes[next->cluster->first - mesh.first_quad]);
            }
            waiting.test(projector, pyramid.pixels());
        }
    });
}

}  // namespace fieldstone::render
