#include "render/culling/depth_pyramid.h"

#include <algorithm>
#include <bit>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/cpu_timer.h"
#include "render/gl/gl.h"

namespace fieldstone::render {
namespace {

/// A box is tested at the finest level at which it covers no more texels than this.
constexpr int most_texels = 64;

/// Four rows of pixels are tested this many at a time, with no branch among them.
constexpr int pixels_at_once = 8;

/// A rectangle of more pixels than this is tested in the pyramid instead.
constexpr int most_pixels = 512;

glm::vec3 xyw(glm::vec4 clip) {
    return {clip.x, clip.y, clip.w};
}

/// The screen bounds of a box in front of the eye, from x, y and w of a corner and of its edges. Each lane of a vector
/// takes one of the four edges along the last axis.
std::pair<glm::vec2, glm::vec2> bounds_on_screen(glm::vec3 first, const std::array<glm::vec3, 3>& edges) {
    const auto starts = [&](int part) {
        return first[part] + glm::vec4(0, 1, 0, 1) * edges[0][part] + glm::vec4(0, 0, 1, 1) * edges[1][part];
    };
    const glm::vec4 start_scale = 1.0f / starts(2);
    const glm::vec4 end_scale = 1.0f / (starts(2) + edges[2].z);
    std::pair<glm::vec2, glm::vec2> bounds;
    for (int part = 0; part < 2; ++part) {
        const glm::vec4 start = starts(part) * start_scale;
        const glm::vec4 end = (starts(part) + edges[2][part]) * end_scale;
        const glm::vec4 lows = glm::min(start, end);
        const glm::vec4 highs = glm::max(start, end);
        bounds.first[part] = std::min(std::min(lows.x, lows.z), std::min(lows.y, lows.w));
        bounds.second[part] = std::max(std::max(highs.x, highs.z), std::max(highs.y, highs.w));
    }
    return bounds;
}

/// Whether any of some rows has a greater depth than `limit`, up to the index `last` and within `pixels_at_once`.
bool any_is_beyond(const std::array<const std::uint32_t*, 4>& rows, int last, int limit) {
    int signs = 0;
#ifdef __GNUC__
#pragma GCC unroll 1  // unrolled first, the loop would get no vector instructions
#endif
    for (int x = 0; x < pixels_at_once; ++x) {
        const auto room = [&](int row) { return limit - static_cast<int>(rows[row][x] >> 8); };
        signs |= (room(0) | room(1) | room(2) | room(3)) & ~(last - x);
    }
    return signs < 0;
}

/// Reduces a row of depths to the farthest under each texel. It works in floats and in steps that halve, because every
/// processor has vector instructions for both.
void shrink_row(const std::uint32_t* pixels, float* halves, float* texels, int count) {
    static_assert(pyramid_width == 8);
    const auto depth = [&](int x) { return static_cast<float>(static_cast<int>(pixels[x] >> 8)); };
    for (int x = 0; x < 4 * count; ++x) {
        halves[x] = std::max(depth(2 * x), depth(2 * x + 1));
    }
    for (int x = 0; x < count; ++x) {
        const float* const four = halves + 4 * x;
        texels[x] = std::max(std::max(four[0], four[1]), std::max(four[2], four[3])) / 0xffffff;
    }
}

}  // namespace

void DepthPyramid::resize(glm::ivec2 size) {
    if (std::exchange(size_, size) != size) {
        pixels_.clear();
        base_width_ = pyramid_size(size, 0).x;
        for (int level = 0; level < pyramid_levels; ++level) {
            levels_[level].assign(static_cast<std::size_t>(pyramid_size(size, level).x) * pyramid_size(size, level).y,
                                  0);
        }
    }
}

/// The depth is read a band of rows at a time, so that each band is reduced while it is in the cache.
void DepthPyramid::read_depth(glm::ivec2 size, FrameStats& stats) {
    constexpr int band_height = 32;
    resize(size);
    const int texels = (size.x - 1) / pyramid_width + 1;
    stride_ = texels * pyramid_width;
    pixels_.resize(static_cast<std::size_t>(stride_) * size.y + pixels_at_once);
    std::vector<float> halves(stride_ / 2);
    glPixelStorei(GL_PACK_ROW_LENGTH, stride_);
    for (int low = 0; low < size.y; low += band_height) {
        const int height = std::min(band_height, size.y - low);
        glReadPixels(0, low, size.x, height, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                     &pixels_[static_cast<std::size_t>(low) * stride_]);
        const CpuTimer timed(stats);
        for (std::size_t y = low; y < static_cast<std::size_t>(low) + height; ++y) {
            shrink_row(&pixels_[y * stride_], halves.data(), &levels_[0][y * base_width_], texels);
        }
    }
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

void DepthPyramid::read_base(glm::ivec2 size) {
    resize(size);
    glReadPixels(0, 0, base_width_, pyramid_size(size, 0).y, GL_RED, GL_FLOAT, levels_[0].data());
}

void DepthPyramid::build() {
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

/// Most of what is hidden lies so far behind that a few coarse texels decide the test.
bool DepthPyramid::reaches(glm::ivec2 low, glm::ivec2 high, float depth) const {
    low.x /= pyramid_width;
    high.x /= pyramid_width;
    const int coarse =
        static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(high.x - low.x, high.y - low.y))));
    if (coarse < pyramid_levels) {
        const float* const lower = row(coarse, low.y >> coarse);
        const float* const upper = row(coarse, high.y >> coarse);
        const int left = low.x >> coarse;
        const int right = high.x >> coarse;
        if (std::max(std::max(lower[left], lower[right]), std::max(upper[left], upper[right])) < depth) {
            return false;
        }
    }
    int level = 0;
    for (; level + 1 < pyramid_levels && (high.x - low.x + 1) * (high.y - low.y + 1) > most_texels; ++level) {
        low >>= 1;
        high >>= 1;
    }
    for (int y = high.y; y >= low.y; --y) {
        float farthest = 0;
        for (int x = low.x; x <= high.x; ++x) {
            farthest = std::max(farthest, row(level, y)[x]);
        }
        if (farthest >= depth) {
            return true;
        }
    }
    return false;
}

bool DepthPyramid::any_pixel_reaches(glm::ivec2 low, glm::ivec2 high, float depth) const {
    const glm::ivec2 size = high - low + 1;
    if (size.x * size.y > most_pixels) {
        return reaches(low, high, depth);
    }
    const auto nearer = static_cast<int>(depth * 0xffffff) - 1;
    for (int y = low.y; y <= high.y; y += 4) {
        for (int x = low.x; x <= high.x; x += pixels_at_once) {
            const auto row_at = [&](int rise) {
                return &pixels_[static_cast<std::size_t>(std::min(y + rise, high.y)) * stride_ + x];
            };
            if (any_is_beyond({row_at(0), row_at(1), row_at(2), row_at(3)}, high.x - x, nearer)) {
                return true;
            }
        }
    }
    return false;
}

/// The margin is for quads that grow slightly to close cracks, and for plants in the wind.
DepthPyramid::OcclusionTester::OcclusionTester(const DepthPyramid& pyramid, const View& view, glm::vec3 origin,
                                               float side)
    : pyramid_(pyramid),
      view_(view),
      is_inner_(view.is_inner(origin, side)),
      margin_((0.15f + 3e-4f * (glm::length(origin) + 2 * side)) * mesh::Cluster::parts / side),
      origin_(
          xyw(view.to_clip * glm::vec4(origin - side * mesh::Cluster::margin / mesh::Cluster::parts - view.eye, 1))) {
    for (int axis = 0; axis < 3; ++axis) {
        steps_[axis] = xyw(view.to_clip[axis]) * (side / mesh::Cluster::parts);
    }
}

bool DepthPyramid::OcclusionTester::may_show(const mesh::Cluster& cluster) const {
    const glm::vec3 low = glm::vec3(cluster.low) - margin_;
    const glm::vec3 size = glm::vec3(cluster.high) + margin_ - low;
    const glm::vec3 first = origin_ + steps_[0] * low.x + steps_[1] * low.y + steps_[2] * low.z;
    const std::array edges{steps_[0] * size.x, steps_[1] * size.y, steps_[2] * size.z};
    const float nearest =
        first.z + std::min(edges[0].z, 0.0f) + std::min(edges[1].z, 0.0f) + std::min(edges[2].z, 0.0f);
    if (nearest <= view_.ranges.inner_start) {
        const auto is_beyond = [&](glm::vec3 side) {
            const auto gain = [&](int axis) { return std::max(glm::dot(edges[axis], side), 0.0f); };
            return glm::dot(first, side) + gain(0) + gain(1) + gain(2) < 0;
        };
        return !is_beyond({1, 0, 1}) && !is_beyond({-1, 0, 1}) && !is_beyond({0, 1, 1}) && !is_beyond({0, -1, 1});
    }
    const auto [least, most] = bounds_on_screen(first, edges);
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
