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

}  // namespace

void DepthPyramid::resize(glm::ivec2 size) {
    if (std::exchange(size_, size) != size) {
        pixels_ = {};
        for (int level = 0; level < pyramid_levels; ++level) {
            levels_[level].reset(pyramid_size(size, level));
        }
    }
}

/// The depth is read a band of rows at a time, so that each band is reduced while it is in the cache.
void DepthPyramid::read_depth(glm::ivec2 size, FrameStats& stats) {
    constexpr int band_height = 32;
    resize(size);
    const int texels = (size.x - 1) / pyramid_width + 1;
    const int stride = texels * pyramid_width;
    if (pixels_.size().x == 0) {
        pixels_.reset({stride, size.y});
        band_.assign(static_cast<std::size_t>(stride) * band_height, 0);
    }
    std::vector<ShortDepth> scratch(stride);
    glPixelStorei(GL_PACK_ROW_LENGTH, stride);
    for (int low = 0; low < size.y; low += band_height) {
        const int height = std::min(band_height, size.y - low);
        glReadPixels(0, low, size.x, height, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, band_.data());
        const CpuTimer timed(stats);
        with_wide_vectors([&] {
            for (int y = low; y < low + height; ++y) {
                shorten(std::span<const std::uint32_t>(band_).subspan((y - low) * stride, stride), pixels_.row(y));
                shrink_row(pixels_.row(y), scratch.data(), levels_[0].row(y), texels);
            }
        });
    }
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

void DepthPyramid::read_base(glm::ivec2 size) {
    resize(size);
    const glm::ivec2 base = levels_[0].size();
    base_.resize(static_cast<std::size_t>(base.x) * base.y);
    glReadPixels(0, 0, base.x, base.y, GL_RED, GL_FLOAT, base_.data());
    shorten<float>(base_, levels_[0].row(0));
}

void DepthPyramid::build() {
    with_wide_vectors([&] {
        for (int level = 1; level < pyramid_levels; ++level) {
            DepthGrid& finer = levels_[level - 1];
            DepthGrid& grid = levels_[level];
            for (int y = 0; y < grid.size().y; ++y) {
                halve_rows(finer.row(2 * y), finer.row(2 * y + 1), grid.row(y), grid.size().x);
            }
        }
    });
}

}  // namespace fieldstone::render
