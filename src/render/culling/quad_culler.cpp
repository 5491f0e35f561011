#include "render/culling/quad_culler.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/wide_vectors.h"
#include "mesh/mesh.h"
#include "render/culling/depth_searches.h"
#include "render/culling/short_lists.h"

namespace fieldstone::render {
namespace {

/// quad.glsl grows a quad by a ten-thousandth of its distance, and a slope by up to eight times that along y.
constexpr float growth_per_distance = 1.1e-4f;
constexpr int growth_of_slopes = 8;

/// In pixels. A rasterizer rounds the places of corners.
constexpr float rounding_of_corners = 1.0f / 32;

/// A quad that is searched for at a coarser level of the pyramid has so many pixels that drawing it costs less than
/// looking at them.
constexpr int last_level_with_pixels = 1;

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

/// Projects the boxes of quads. It has no branch, so that a loop over boxes gets vector instructions.
class QuadProjector {
public:
    /// The middles of the pixels are at whole numbers.
    QuadProjector(const View& view, glm::ivec2 size)
        : size_(size),
          eye_(view.eye),
          viewpoint_(view.viewpoint - view.eye),
          ranges_(view.ranges),
          to_screen_(to_screen_of(view, size_, -0.5f)) {}

    void project(mesh::QuadBox box, glm::vec3 origin, float side, Footprints& footprints, std::size_t i) const;

private:
    glm::vec2 size_;
    glm::vec3 eye_;
    glm::vec3 viewpoint_;  ///< relative to the eye
    DepthRanges ranges_;
    std::array<glm::vec3, 4> to_screen_;
};

/// A point's distance on the screen from the box's middle, times its w, is linear in the point. So the box's reach on
/// the screen follows from its three edges, and no corner need be projected.
void QuadProjector::project(mesh::QuadBox box, glm::vec3 origin, float side, Footprints& footprints,
                            std::size_t i) const {
    const float half_part = side / (2 * mesh::Cluster::parts);
    const float distance = glm::length(origin - eye_ + side / 2) + side;
    const glm::vec3 growth(1, 1 + (growth_of_slopes - 1) * last_byte_of(box.high_and_is_slope), 1);
    const glm::vec3 low = corner_in(box.low_and_face);
    const glm::vec3 high = corner_in(box.high_and_is_slope);
    const glm::vec3 middle = origin - eye_ + (low + high - float{2 * mesh::Cluster::margin}) * half_part;
    const glm::vec3 half = (high - low) * half_part + growth_per_distance * distance * growth;

    const auto& [along_x, along_y, along_z, at_eye] = to_screen_;
    const glm::vec3 centre = at_eye + along_x * middle.x + along_y * middle.y + along_z * middle.z;
    const float nearest = centre.z - std::abs(along_x.z) * half.x - std::abs(along_y.z) * half.y -
                          std::abs(along_z.z) * half.z - (0.05f + 3e-4f * distance);

    // A box that crosses the near plane gets the whole screen, and a depth of 0.
    const int crossing = sign_bit_of(nearest - ranges_.inner_start);
    const float per_distance = 1 / at_least(nearest, ranges_.inner_start);
    const glm::vec2 place = glm::vec2(centre) * (1 / at_least(centre.z, ranges_.inner_start));
    const glm::vec2 reach =
        (reach_of(along_x, place) * half.x + reach_of(along_y, place) * half.y + reach_of(along_z, place) * half.z) *
            per_distance +
        (rounding_of_corners + 1e12f * static_cast<float>(crossing));

    // Each end is counted from just beyond the screen, so that truncating it rounds it inwards.
    const glm::vec2 from_end = size_ - (place - reach);
    const glm::vec2 to = place + reach + 1.0f;
    const int facing = faces_away(last_byte_of(box.low_and_face), viewpoint_ - middle, half) - 1;
    footprints.left[i] = static_cast<int>(size_.x) - truncated(from_end.x, size_.x);
    footprints.bottom[i] = static_cast<int>(size_.y) - truncated(from_end.y, size_.y);
    footprints.right[i] = (truncated(to.x, size_.x) & facing) - 1;
    footprints.top[i] = truncated(to.y, size_.y) - 1;
    footprints.depth[i] = least_depth_at(ranges_, per_distance, origin, side) & (crossing - 1);
}

/// The farthest pixel of a rectangle. It reads whole texels' widths, four rows at a time, and masks what lies outside.
ShortDepth farthest_pixel(const DepthPyramid& pyramid, glm::ivec2 low, glm::ivec2 high) {
    ShortDepth farthest = 0;
    for (int left = low.x & -pyramid_width; left <= high.x; left += pyramid_width) {
        const auto first = static_cast<std::int16_t>(std::max(low.x - left, 0));
        const auto last = static_cast<std::int16_t>(std::min(high.x - left, pyramid_width));
        for (int bottom = low.y; bottom <= high.y; bottom += 4) {
            const auto row = [&](int up) { return pyramid.pixel_row(std::min(bottom + up, high.y)) + left; };
            const std::array rows{row(0), row(1), row(2), row(3)};
#ifdef __GNUC__
#pragma GCC unroll 1  // unrolled first, the loop would get no vector instructions
#endif
            for (std::int16_t x = 0; x < pyramid_width; ++x) {
                const auto is_outside =
                    static_cast<ShortDepth>((x < first ? UINT16_MAX : 0) | (x > last ? UINT16_MAX : 0));
                const ShortDepth in_column =
                    std::max(std::max(rows[0][x], rows[1][x]), std::max(rows[2][x], rows[3][x]));
                farthest = std::max(farthest, static_cast<ShortDepth>(in_column & ~is_outside));
            }
        }
    }
    return farthest;
}

/// The farthest of a rectangle's pixels that lie under its first or its last column of texels of some level.
ShortDepth farthest_at_edges(const DepthPyramid& pyramid, glm::ivec2 low, glm::ivec2 high, int level) {
    const int width = pyramid_width << level;
    const int first_end = std::min((low.x & -width) + width, high.x + 1);
    const int last_start = std::max(high.x & -width, first_end);
    return std::max(farthest_pixel(pyramid, low, {first_end - 1, high.y}),
                    farthest_pixel(pyramid, {last_start, low.y}, high));
}

/// Quads of any meshes that are tested together. Each step of the test is a loop of its own over those that are left.
class QuadQueue {
public:
    explicit QuadQueue(std::span<QuadCandidates> candidates) : candidates_(candidates) {}

    /// Takes the quads out of the next candidates, and returns whether there were any.
    [[nodiscard]] bool refill() {
        std::uint32_t* end = names_.data();
        for (; next_ < candidates_.size() && end <= &names_[names_.size() - mesh::Cluster::most_quads]; ++next_) {
            end = write_for_each_bit(std::exchange(candidates_[next_].quads, 0), end,
                                     [&](std::uint32_t bit) { return next_ * mesh::Cluster::most_quads + bit; });
        }
        count_ = end - names_.data();
        for (std::size_t i = 0; i < count_; ++i) {
            const QuadCandidates& owner = owner_of(i);
            const mesh::QuadBox box = owner.boxes[names_[i] % mesh::Cluster::most_quads];
            low_[i] = box.low_and_face;
            high_[i] = box.high_and_is_slope;
            for (int part = 0; part < 4; ++part) {
                cube_[part][i] = owner.cube[part];
            }
        }
        return count_ > 0;
    }

    /// Gives back the quads that may show.
    void test(const QuadProjector& projector, const DepthPyramid& pyramid) {
        Footprints footprints;
        for (std::size_t i = 0; i < Footprints::padded(count_); ++i) {
            projector.project({low_[i], high_[i]}, {cube_[0][i], cube_[1][i], cube_[2][i]}, cube_[3][i], footprints, i);
        }
        const DepthSearches searches(pyramid, footprints, count_);
        std::array<std::uint32_t, Footprints::most> indices;
        std::span<std::uint32_t> open = std::span(indices).first(count_);
        std::iota(open.begin(), open.end(), 0);

        // The pyramid is small, and decides most tests. Two pixels in the corners decide most of the rest.
        open = keep_if(open, [&](std::uint32_t i) { return searches.reaches(i); });
        open = keep_if(open, [&](std::uint32_t i) {
            const bool is_large = searches.level(i) > last_level_with_pixels;
            return !give_back_if(searches.reaches_between_edges(i) || is_large, i);
        });
        open = keep_if(open, [&](std::uint32_t i) {
            const ShortDepth* const top = pyramid.pixel_row(footprints.top[i]);
            return !give_back_if(std::max(top[footprints.left[i]], top[footprints.right[i]]) >= footprints.depth[i], i);
        });
        for (const std::uint32_t i : open) {
            give_back_if(farthest_at_edges(pyramid, footprints.low(i), footprints.high(i), searches.level(i)) >=
                             footprints.depth[i],
                         i);
        }
    }

private:
    [[nodiscard]] QuadCandidates& owner_of(std::size_t i) const {
        return candidates_[names_[i] / mesh::Cluster::most_quads];
    }

    /// Returns `may_show`.
    bool give_back_if(bool may_show, std::size_t i) {
        owner_of(i).quads |= static_cast<std::uint64_t>(may_show) << names_[i] % mesh::Cluster::most_quads;
        return may_show;
    }

    std::span<QuadCandidates> candidates_;
    std::uint32_t next_ = 0;
    std::size_t count_ = 0;
    std::array<std::uint32_t, Footprints::most> names_{};  ///< 64 times the index of a quad's cluster, plus its bit
    std::array<std::uint32_t, Footprints::most> low_{};
    std::array<std::uint32_t, Footprints::most> high_{};
    std::array<std::array<float, Footprints::most>, 4> cube_{};
};

}  // namespace

void cull_quads(const DepthPyramid& pyramid, const View& view, std::span<QuadCandidates> candidates) {
    with_wide_vectors([&] {
        const QuadProjector projector(view, pyramid.size());
        for (QuadQueue queue(candidates); queue.refill();) {
            queue.test(projector, pyramid);
        }
    });
}

}  // namespace fieldstone::render
