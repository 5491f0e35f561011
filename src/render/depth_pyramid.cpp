#include "render/depth_pyramid.h"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/gl.h"

namespace fieldstone::render {
namespace {

/// A box is tested at the finest level at which it covers no more texels than this.
constexpr int most_texels = 64;

glm::vec3 xyw(glm::vec4 clip) {
    return {clip.x, clip.y, clip.w};
}

}  // namespace

void DepthPyramid::resize(glm::ivec2 size) {
    if (std::exchange(size_, size) != size) {
        base_width_ = pyramid_size(size, 0).x;
        for (int level = 0; level < pyramid_levels; ++level) {
            levels_[level].assign(static_cast<std::size_t>(pyramid_size(size, level).x) * pyramid_size(size, level).y,
                                  0);
        }
    }
}

void DepthPyramid::read_depth(glm::ivec2 size) {
    resize(size);
    depth_.resize(static_cast<std::size_t>(size.x) * size.y);
    glReadPixels(0, 0, size.x, size.y, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, depth_.data());
}

void DepthPyramid::read_base(glm::ivec2 size) {
    resize(size);
    depth_.clear();
    glReadPixels(0, 0, base_width_, pyramid_size(size, 0).y, GL_RED, GL_FLOAT, levels_[0].data());
}

void DepthPyramid::shrink_depth() {
    const auto farthest = [](const std::uint32_t* pixels, int count) {
        std::uint32_t most = 0;
        for (int i = 0; i < count; ++i) {
            most = std::max(most, pixels[i]);
        }
        return static_cast<float>(static_cast<int>(most >> 8)) / 0xffffff;
    };
    const int whole = size_.x / pyramid_width;
    for (int y = 0; y < size_.y; ++y) {
        const std::uint32_t* const pixels = &depth_[static_cast<std::size_t>(y) * size_.x];
        float* const texels = &levels_[0][static_cast<std::size_t>(y) * base_width_];
        for (int x = 0; x < whole; ++x) {
            texels[x] = farthest(pixels + x * pyramid_width, pyramid_width);
        }
        if (const int rest = size_.x % pyramid_width; rest > 0) {
            texels[whole] = farthest(pixels + whole * pyramid_width, rest);
        }
    }
}

void DepthPyramid::build() {
    if (!depth_.empty()) {
        shrink_depth();
    }
    for (int level = 1; level < pyramid_levels; ++level) {
        const glm::ivec2 size = pyramid_size(size_, level);
        for (int y = 0; y < size.y; ++y) {
            const float* const lower = &levels_[level - 1][static_cast<std::size_t>(4 * y) * size.x];
            const float* const upper = lower + 2 * size.x;
            float* const texels = &levels_[level][static_cast<std::size_t>(y) * size.x];
            for (int x = 0; x < size.x; ++x) {
                texels[x] =
                    std::max(std::max(lower[2 * x], lower[2 * x + 1]), std::max(upper[2 * x], upper[2 * x + 1]));
            }
        }
    }
}

bool DepthPyramid::reaches(glm::ivec2 low, glm::ivec2 high, float depth) const {
    low.x /= pyramid_width;
    high.x /= pyramid_width;
    int level = 0;
    for (; level + 1 < pyramid_levels && (high.x - low.x + 1) * (high.y - low.y + 1) > most_texels; ++level) {
        low >>= 1;
        high >>= 1;
    }
    for (int y = high.y; y >= low.y; --y) {
        const float* const row = &levels_[level][static_cast<std::size_t>(y) * (base_width_ >> level)];
        if (std::any_of(row + low.x, row + high.x + 1, [&](float farthest) { return farthest >= depth; })) {
            return true;
        }
    }
    return false;
}

/// The margin is for quads that grow by a hair, and for plants in the wind.
DepthPyramid::Tester::Tester(const DepthPyramid& pyramid, const View& view, glm::vec3 origin, float side)
    : pyramid_(pyramid),
      view_(view),
      is_inner_(view.is_inner(origin, side)),
      margin_((0.15f + 3e-4f * (glm::length(origin) + 2 * side)) * mesh::Cluster::parts / side),
      origin_(xyw(view.to_clip * glm::vec4(origin - view.eye, 1))) {
    for (int axis = 0; axis < 3; ++axis) {
        steps_[axis] = xyw(view.to_clip[axis]) * (side / mesh::Cluster::parts);
    }
}

bool DepthPyramid::Tester::may_show(const mesh::Cluster& cluster) const {
    const glm::vec3 low = glm::vec3(cluster.low) - margin_;
    const glm::vec3 size = glm::vec3(cluster.high) + margin_ - low;
    std::array<glm::vec3, 8> corners;
    corners[0] = origin_ + steps_[0] * low.x + steps_[1] * low.y + steps_[2] * low.z;
    float nearest = corners[0].z;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 edge = steps_[axis] * size[axis];
        nearest += std::min(edge.z, 0.0f);
        for (int corner = 0; corner < 1 << axis; ++corner) {
            corners[corner + (1 << axis)] = corners[corner] + edge;
        }
    }
    if (nearest <= view_.ranges.inner_start) {
        const auto is_beyond = [&](glm::vec3 side) {
            return std::ranges::all_of(corners, [&](glm::vec3 corner) { return glm::dot(corner, side) < 0; });
        };
        return !is_beyond({1, 0, 1}) && !is_beyond({-1, 0, 1}) && !is_beyond({0, 1, 1}) && !is_beyond({0, -1, 1});
    }
    glm::vec2 least(2);
    glm::vec2 most(-2);
    for (const glm::vec3& corner : corners) {
        const glm::vec2 point = glm::vec2(corner) * (1 / corner.z);
        least = glm::min(least, point);
        most = glm::max(most, point);
    }
    if (std::max(least.x, least.y) >= 1 || std::min(most.x, most.y) <= -1) {
        return false;
    }
    const auto pixel_at = [&](glm::vec2 point) {
        return glm::min(glm::ivec2((0.5f + 0.5f * glm::clamp(point, -1.0f, 1.0f)) * glm::vec2(pyramid_.size_)),
                        pyramid_.size_ - 1);
    };
    constexpr float rounding = 4.0f / 0xffffff;
    return pyramid_.reaches(pixel_at(least), pixel_at(most), view_.depth_at(nearest, is_inner_) - rounding);
}

}  // namespace fieldstone::render
