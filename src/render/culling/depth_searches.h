#pragma once

#include "render/culling/depth_pyramid.h"
#include "render/culling/footprints.h"

namespace fieldstone::render {

/// Searches a pyramid under some footprints. It is meant to be inlined into `with_wide_vectors`.
///
/// Each search is at the finest level at which the footprint is at most 16 texels wide and high. It reads four rows, of
/// the level itself or of its tall copy, and where those lie is worked out for all footprints together.
class DepthSearches {
public:
    /// The pyramid must outlive the searches. The footprints must be valid up to the padded count.
    DepthSearches(const DepthPyramid& pyramid, const Footprints& footprints, std::size_t count)
        : texels_(pyramid.texels()) {
        for (std::size_t i = 0; i < Footprints::padded(count); ++i) {
            plan(pyramid, footprints, i);
        }
    }

    /// Whether any texel that a footprint touches is at least as far as the footprint. An empty footprint touches none.
    [[nodiscard]] bool reaches(std::size_t i) const { return farthest(i, 0, widths_[i]) >= depths_[i]; }

    /// The same without the first and the last column of texels, which also hold pixels from beside the footprint.
    [[nodiscard]] bool reaches_between_edges(std::size_t i) const {
        return farthest(i, 1, std::max(widths_[i] - 2, 0)) >= depths_[i];
    }

    /// The level of the pyramid that a search looks at.
    [[nodiscard]] int level(std::size_t i) const { return levels_[i]; }

private:
    static constexpr int side = DepthPyramid::texels_at_once;
    static constexpr int rows_read = side / DepthPyramid::tall_rows;

    /// A search's width of clear bits, and then as many set ones. A part of it masks the columns of a narrow footprint.
    static constexpr auto outside = [] {
        std::array<ShortDepth, 2 * side> masks{};
        std::fill_n(masks.begin() + side, side, UINT16_MAX);
        return masks;
    }();

    /// `std::bit_width`, for which there is no vector instruction, of a number's whole part.
    [[nodiscard]] static int bit_width_of(float number) {
        return std::max((std::bit_cast<int>(number) >> 23) - 126, 0);
    }

    void plan(const DepthPyramid& pyramid, const Footprints& footprints, std::size_t i) {
        const int is_empty =
            ((footprints.right[i] - footprints.left[i]) | (footprints.top[i] - footprints.bottom[i])) >> 31;
        const int left = (footprints.left[i] & ~is_empty) / pyramid_width;
        const int right = (footprints.right[i] & ~is_empty) / pyramid_width;
        const int bottom = footprints.bottom[i] & ~is_empty;
        const int top = footprints.top[i] & ~is_empty;
        const int across = std::max(right - left, top - bottom);
        const int wanted_level = bit_width_of((static_cast<float>(across) - 0.5f) * (1.0f / (side - 1)));
        const int level = std::min(wanted_level, pyramid_levels - 1);

        const int height = (top >> level) - (bottom >> level) + 1;
        const int is_tall = (DepthPyramid::tall_rows - height) >> 31;
        const int step = 1 + (is_tall & (DepthPyramid::tall_rows - 1));
        const int stride = pyramid.base_size().x >> level;
        const int first =
            pyramid.start_of(level) + (is_tall & pyramid.step_to_tall()) + (bottom >> level) * stride + (left >> level);
        for (int row = 0; row < rows_read; ++row) {
            rows_[row][i] = first + std::min(row * step, height - step) * stride;
        }
        levels_[i] = level;
        widths_[i] = std::min((right >> level) - (left >> level) + 1, side);

        // A footprint that is too large for the top level gets the least depth. An empty one gets a depth beyond all.
        const int is_too_large = (level - wanted_level) >> 31;
        depths_[i] = (footprints.depth[i] & ~is_too_large) | (is_empty & (UINT16_MAX + 1));
    }

    /// It finds the least of the inverted depths, since x86 has an instruction for the least of a vector.
    [[nodiscard]] int farthest(std::size_t i, int skipped, int width) const {
        const ShortDepth* const is_outside = &outside[side - width];
        const auto row = [&](int index) { return texels_ + rows_[index][i] + skipped; };
        const std::array<const ShortDepth*, rows_read> rows{row(0), row(1), row(2), row(3)};
        ShortDepth least = UINT16_MAX;
#ifdef __GNUC__
#pragma GCC unroll 1  // unrolled first, the loop would get no vector instructions
#endif
        for (int x = 0; x < side; ++x) {
            const ShortDepth in_column = std::max(std::max(rows[0][x], rows[1][x]), std::max(rows[2][x], rows[3][x]));
            least = std::min(least, static_cast<ShortDepth>(~in_column | is_outside[x]));
        }
        return UINT16_MAX - least;
    }

    const ShortDepth* texels_;
    std::array<std::array<int, Footprints::most>, rows_read> rows_;  ///< where each row that is read starts
    std::array<int, Footprints::most> widths_;
    std::array<int, Footprints::most> levels_;
    std::array<int, Footprints::most> depths_;  ///< as `short_depth_of` gives them
};

}  // namespace fieldstone::render
