#pragma once

#include <vector>

#include "fieldstone/renderer.h"
#include "render/culling/short_depth.h"

namespace fieldstone::render {

/// A texel of a pyramid's base is this many pixels wide and one high, because distant land lies in thin, wide strips.
inline constexpr int pyramid_width = 8;
inline constexpr int pyramid_levels = 7;

/// The size of one level, for a picture's size. The base is padded so that every level is exactly half the level
/// before.
[[nodiscard]] inline glm::ivec2 pyramid_size(glm::ivec2 picture, int level) {
    constexpr int top = pyramid_levels - 1;
    return (((picture - 1) / glm::ivec2(pyramid_width, 1) >> top) + 1) << (top - level);
}

/// The farthest depth in ever larger parts of the screen, in the processor's memory (Greene, Kass and Miller,
/// "Hierarchical Z-Buffer Visibility", 1993). pyramid.comp and cull.comp do the same on a graphics card.
class DepthPyramid {
public:
    /// A search reads this many texels side by side at once, which may lie past the end of their row.
    static constexpr int texels_at_once = 16;

    /// Each level has a *tall* copy, in which a texel has the farthest depth of this many rows, from its own upwards.
    static constexpr int tall_rows = 4;

    // Either of the first two methods reads the bound framebuffer: its depth, or the base that pyramid.frag has drawn.
    // `build` then makes the other levels.
    void read_depth(glm::ivec2 size, FrameStats& stats);
    void read_base(glm::ivec2 size);
    void build();

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] glm::ivec2 base_size() const { return base_size_; }

    /// The texels of all levels, row by row, and then the tall copies in the same order.
    [[nodiscard]] const ShortDepth* texels() const { return texels_.data(); }

    /// Where a level starts among the texels. The coarsest is first, and each has four times the area of the last.
    [[nodiscard]] int start_of(int level) const {
        constexpr int sum_of_powers_of_four = ((1 << 2 * pyramid_levels) - 1) / 3;
        return top_area_ * (sum_of_powers_of_four >> 2 >> 2 * level);
    }

    /// How far after its level a tall copy starts.
    [[nodiscard]] int step_to_tall() const { return start_of(0) + base_size_.x * base_size_.y; }

    /// A row of the pixels' own depths, which is padded to whole texels. This needs `read_depth`.
    [[nodiscard]] const ShortDepth* pixel_row(int y) const {
        return &pixels_[static_cast<std::size_t>(y) * pixel_stride_];
    }

private:
    void resize(glm::ivec2 size);
    [[nodiscard]] ShortDepth* row(int level, int y) { return &texels_[start_of(level) + y * (base_size_.x >> level)]; }

    glm::ivec2 size_{};
    glm::ivec2 base_size_{};
    int top_area_ = 0;
    int pixel_stride_ = 0;
    std::vector<ShortDepth> texels_;
    std::vector<ShortDepth> pixels_;

    // What OpenGL writes to, for `read_depth` and for `read_base`.
    std::vector<std::uint32_t> band_;
    std::vector<float> base_;
};

}  // namespace fieldstone::render
