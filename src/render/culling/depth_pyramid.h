#pragma once

#include "fieldstone/renderer.h"
#include "render/culling/depth_grid.h"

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
    // Either of the first two methods reads the bound framebuffer: its depth, or the base that pyramid.frag has drawn.
    // `build` then makes the other levels.
    void read_depth(glm::ivec2 size, FrameStats& stats);
    void read_base(glm::ivec2 size);
    void build();

    /// The depth of each pixel. This needs `read_depth`.
    [[nodiscard]] const DepthGrid& pixels() const { return pixels_; }

    [[nodiscard]] glm::ivec2 size() const { return size_; }

    /// Whether any pixel from `low` to `high` may be at least as far as a short depth. It looks at the finest level at
    /// which two patches cover the rectangle.
    [[nodiscard]] bool may_reach(glm::ivec2 low, glm::ivec2 high, int depth) const {
        low.x /= pyramid_width;
        high.x /= pyramid_width;
        const int across = std::max(high.x - low.x, high.y - low.y);
        const auto too_wide = static_cast<unsigned>(across / (DepthGrid::patch_width - 1));
        const int level = std::min(static_cast<int>(std::bit_width(too_wide)), pyramid_levels - 1);
        const DepthGrid& grid = levels_[level];
        low >>= level;
        high >>= level;
        if (level == pyramid_levels - 1) {
            return grid.reaches(low, high, depth);
        }
        const glm::ivec2 lower(high.x, std::max(high.y - DepthGrid::patch_height, low.y));
        return std::max(grid.farthest_in_patch(low, high), grid.farthest_in_patch(low, lower)) >= depth;
    }

private:
    void resize(glm::ivec2 size);

    glm::ivec2 size_{};
    DepthGrid pixels_;
    std::array<DepthGrid, pyramid_levels> levels_;

    // What OpenGL writes to, for `read_depth` and for `read_base`.
    std::vector<std::uint32_t> band_;
    std::vector<float> base_;
};

}  // namespace fieldstone::render
