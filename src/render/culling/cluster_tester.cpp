#include "render/culling/cluster_tester.h"

#include <cmath>
#include <utility>

#include <glm/geometric.hpp>

#include "base/wide_vectors.h"
#include "render/culling/depth_searches.h"

namespace fieldstone::render {
namespace {

/// A box on the screen. Each vector has a pixel's x and y, both times w, and then w.
struct ClipBox {
    glm::vec3 middle;
    std::array<glm::vec3, 3> half_edges;

    /// The most that a linear function of those three numbers gives anywhere in the box.
    [[nodiscard]] float most_of(const auto& function) const {
        return function(middle) + std::abs(function(half_edges[0])) + std::abs(function(half_edges[1])) +
               std::abs(function(half_edges[2]));
    }

    [[nodiscard]] glm::vec3 corner(int index) const {
        const auto step = [&](int axis) { return (index >> axis & 1) != 0 ? half_edges[axis] : -half_edges[axis]; };
        return middle + step(0) + step(1) + step(2);
    }
};

/// Projects the boxes of clusters. It has no branch, so that a loop over boxes gets vector instructions.
class ClusterProjector {
public:
    ClusterProjector(const View& view, glm::ivec2 size)
        : size_(size), eye_(view.eye), ranges_(view.ranges), to_screen_(to_screen_of(view, size_, 0)) {}

    void project(glm::vec3 low, glm::vec3 high, glm::vec3 origin, float side, Footprints& footprints,
                 std::size_t i) const {
        const ClipBox box = on_screen(low, high, origin, side);
        const float nearest = -box.most_of([](glm::vec3 point) { return -point.z; });

        // A box that crosses the near plane gets the whole screen, and a depth of 0.
        const int crossing = -sign_bit_of(nearest - ranges_.inner_start);
        const glm::ivec2 last = glm::ivec2(size_) - 1;
        glm::ivec2 from = last & ~crossing;
        glm::ivec2 to = last & crossing;
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec3 point = box.corner(corner);
            const float scale = 1 / at_least(point.z, ranges_.inner_start);
            const int x = truncated(point.x * scale, size_.x - 1);
            const int y = truncated(point.y * scale, size_.y - 1);
            from = {std::min(from.x, x), std::min(from.y, y)};
            to = {std::max(to.x, x), std::max(to.y, y)};
        }
        footprints.left[i] = from.x;
        footprints.bottom[i] = from.y;
        footprints.right[i] = to.x | -is_outside(box);
        footprints.top[i] = to.y;
        footprints.depth[i] =
            least_depth_at(ranges_, 1 / at_least(nearest, ranges_.inner_start), origin, side) & ~crossing;
    }

private:
    /// The margin is for quads that grow slightly to close cracks, and for plants in the wind.
    [[nodiscard]] ClipBox on_screen(glm::vec3 low, glm::vec3 high, glm::vec3 origin, float side) const {
        const float part = side / mesh::Cluster::parts;
        const float margin = 0.15f + 3e-4f * (glm::length(origin) + 2 * side);
        const glm::vec3 middle = origin - eye_ + (0.5f * (low + high) - float{mesh::Cluster::margin}) * part;
        const glm::vec3 half = 0.5f * part * (high - low) + margin;
        return {to_screen_[0] * middle.x + to_screen_[1] * middle.y + to_screen_[2] * middle.z + to_screen_[3],
                {to_screen_[0] * half.x, to_screen_[1] * half.y, to_screen_[2] * half.z}};
    }

    /// Returns 1 if a box lies beyond a side of the frustum, and otherwise 0.
    [[nodiscard]] int is_outside(const ClipBox& box) const {
        return sign_bit_of(box.most_of([](glm::vec3 point) { return point.x; })) |
               sign_bit_of(box.most_of([](glm::vec3 point) { return point.y; })) |
               sign_bit_of(box.most_of([&](glm::vec3 point) { return size_.x * point.z - point.x; })) |
               sign_bit_of(box.most_of([&](glm::vec3 point) { return size_.y * point.z - point.y; }));
    }

    glm::vec2 size_;
    glm::vec3 eye_;
    DepthRanges ranges_;
    std::array<glm::vec3, 4> to_screen_;
};

}  // namespace

void ClusterTester::begin(const DepthPyramid& pyramid, const View& view) {
    pyramid_ = &pyramid;
    view_ = &view;
    answers_.clear();
    answered_ = 0;
}

void ClusterTester::test_waiting() {
    const std::size_t count = std::exchange(waiting_, 0);
    answers_.resize(answers_.size() + count);
    const std::span<std::uint8_t> answers = std::span(answers_).last(count);
    with_wide_vectors([&] {
        const ClusterProjector projector(*view_, pyramid_->size());
        const auto& [low, high, cube] = boxes_;
        Footprints footprints;
        for (std::size_t i = 0; i < Footprints::padded(count); ++i) {
            projector.project(corner_in(low[i]), corner_in(high[i]), {cube[0][i], cube[1][i], cube[2][i]}, cube[3][i],
                              footprints, i);
        }
        const DepthSearches searches(*pyramid_, footprints, count);
        for (std::size_t i = 0; i < count; ++i) {
            answers[i] = searches.reaches(i) ? 1 : 0;
        }
    });
}

}  // namespace fieldstone::render
