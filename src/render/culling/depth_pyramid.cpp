#include "render/culling/depth_pyramid.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/wide_vectors.h"
#include "render/cpu_timer.h"
#include "render/gl/gl.h"

namespace fieldstone::render {
namespace {

template <typename Depth>
void shorten(std::span<const Depth> depths, ShortDepth* shortened) {
    std::ranges::transform(depths, shortened,
                           [](Depth depth) { return static_cast<ShortDepth>(short_depth_of(depth)); });
}

/// Writes the farthest of each two depths that lie side by side in two rows, which may be one and the same.
void halve_rows(const ShortDepth* lower, const ShortDepth* upper, ShortDepth* halved, int count) {
    for (std::ptrdiff_t x = 0; x < count; ++x) {
        halved[x] = std::max(std::max(lower[2 * x], upper[2 * x]), std::max(lower[2 * x + 1], upper[2 * x + 1]));
    }
}

/// Reduces a row of pixels to the farthest under each texel, in steps that halve, for which there are vector
/// instructions. `scratch` is as long as the row.
void shrink_row(const ShortDepth* pixels, ShortDepth* scratch, ShortDepth* texels, int count) {
    static_assert(pyramid_width == 8);
    ShortDepth* const quarters = scratch + 4 * count;
    halve_rows(pixels, pixels, scratch, 4 * count);
    halve_rows(scratch, scratch, quarters, 2 * count);
    halve_rows(quarters, quarters, texels, count);
}

void make_tall(const ShortDepth* level, glm::ivec2 size, ShortDepth* tall) {
    static_assert(DepthPyramid::tall_rows == 4);
    const std::ptrdiff_t up = size.x;
    for (std::ptrdiff_t i = 0; i < up * (size.y - 3); ++i) {
        tall[i] = std::max(std::max(level[i], level[i + up]), std::max(level[i + 2 * up], level[i + 3 * up]));
    }
}

}  // namespace

void DepthPyramid::resize(glm::ivec2 size) {
    if (std::exchange(size_, size) != size) {
        base_size_ = pyramid_size(size, 0);
        top_area_ = base_size_.x * base_size_.y >> 2 * (pyramid_levels - 1);
        pixel_stride_ = ((size.x - 1) / pyramid_width + 1) * pyramid_width;
        texels_.assign(2 * step_to_tall() + texels_at_once, 0);
        pixels_ = std::vector<ShortDepth>();
        band_.clear();
    }
}

/// The depth is read a band of rows at a time, so that each band is reduced while it is in the cache.
/// Having OpenGL write all the pixels to memory takes the driver longer than shortening them takes here.
void DepthPyramid::read_depth(glm::ivec2 size, FrameStats& stats) {
    constexpr int band_height = 32;
    resize(size);
    pixels_.resize(static_cast<std::size_t>(pixel_stride_) * size.y);
    band_.resize(static_cast<std::size_t>(pixel_stride_) * band_height);
    std::vector<ShortDepth> scratch(pixel_stride_);
    glPixelStorei(GL_PACK_ROW_LENGTH, pixel_stride_);
    for (int low = 0; low < size.y; low += band_height) {
        const int height = std::min(band_height, size.y - low);
        glReadPixels(0, low, size.x, height, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, band_.data());
        const CpuTimer timed(stats);
        with_wide_vectors([&] {
            for (int y = low; y < low + height; ++y) {
                shorten(std::span<const std::uint32_t>(band_).subspan((y - low) * pixel_stride_, pixel_stride_),
                        &pixels_[static_cast<std::size_t>(y) * pixel_stride_]);
                shrink_row(pixel_row(y), scratch.data(), row(0, y), pixel_stride_ / pyramid_width);
            }
        });
    }
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

void DepthPyramid::read_base(glm::ivec2 size) {
    resize(size);
    base_.resize(static_cast<std::size_t>(base_size_.x) * base_size_.y);
    glReadPixels(0, 0, base_size_.x, base_size_.y, GL_RED, GL_FLOAT, base_.data());
    shorten<float>(base_, row(0, 0));
}

void DepthPyramid::build() {
    with_wide_vectors([&] {
        for (int level = 0; level < pyramid_levels; ++level) {
            const glm::ivec2 size = base_size_ >> level;
            for (int y = 0; y < size.y && level > 0; ++y) {
                halve_rows(row(level - 1, 2 * y), row(level - 1, 2 * y + 1), row(level, y), size.x);
            }
            make_tall(row(level, 0), size, row(level, 0) + step_to_tall());
        }
    });
}

}  // namespace fieldstone::render
