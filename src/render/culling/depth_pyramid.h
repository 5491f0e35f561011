#pragma once

#include <vector>

#include "mesh/mesh.h"
#include "render/prefetch.h"
#include "render/view.h"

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

    /// Whether any pixel from `low` to `high` is at least as far as `depth`. This needs `read_depth`.
    [[nodiscard]] bool any_pixel_reaches(glm::ivec2 low, glm::ivec2 high, float depth) const;

    /// Starts to fetch a pixel that `any_pixel_reaches` will need.
    void prefetch_pixel(glm::ivec2 pixel) const {
        prefetch(std::as_bytes(std::span(&pixels_[static_cast<std::size_t>(pixel.y) * stride_ + pixel.x], 1)));
    }

    [[nodiscard]] glm::ivec2 size() const { return size_; }

    /// Tests the clusters of one mesh.
    class OcclusionTester {
    public:
        /// The origin is relative to the camera's block.
        OcclusionTester(const DepthPyramid& pyramid, const View& view, glm::vec3 origin, float side);

        /// Returns false only if the cluster is outside the frustum or behind the depth.
        [[nodiscard]] bool may_show(const mesh::Cluster& cluster) const;

    private:
        const DepthPyramid& pyramid_;
        const View& view_;
        bool is_inner_;
        float margin_;      ///< in parts of the cube
        glm::vec3 origin_;  ///< x, y and w in clip space, as are the steps of one part along each axis
        std::array<glm::vec3, 3> steps_;
    };

private:
    void resize(glm::ivec2 size);

    [[nodiscard]] const float* row(int level, int y) const {
        return &levels_[level][static_cast<std::size_t>(y) * (base_width_ >> level)];
    }

    /// Whether any pixel from `low` to `high` is at least as far as `depth`.
    [[nodiscard]] bool reaches(glm::ivec2 low, glm::ivec2 high, float depth) const;

    glm::ivec2 size_{};
    std::vector<std::uint32_t> pixels_;  ///< as `read_depth` has read them, and room to read past the last
    int stride_ = 0;
    std::array<std::vector<float>, pyramid_levels> levels_;
    int base_width_ = 0;
};

}  // namespace fieldstone::render
