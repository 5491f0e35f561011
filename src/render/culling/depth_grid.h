#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include <glm/vec2.hpp>

namespace fieldstone::render {

/// A depth in 16 bits, which halves the memory that culling has to fetch. A greater depth never gets a smaller value.
using ShortDepth = std::uint16_t;

/// Shortens a depth that OpenGL has given as 32 bits. The top bit is the range of depth. What is left to that range's
/// end falls with the distance, and is kept as a float of 15 bits, which tells distances apart to a part in 2,000.
[[nodiscard]] inline int short_depth_of(std::uint32_t depth) {
    constexpr int dropped_bits = 12;
    constexpr int most = std::bit_cast<int>(0x1p31f) >> dropped_bits;
    const auto to_end = static_cast<float>(static_cast<int>(~depth & 0x7fff'ffffU));
    const int within_range = std::min(most - (std::bit_cast<int>(to_end) >> dropped_bits), 0x7fff);
    return static_cast<int>(depth >> 16 & 0x8000U) | within_range;
}

/// Shortens a depth from 0 to 1.
[[nodiscard]] inline int short_depth_of(float depth) {
    return short_depth_of(static_cast<std::uint32_t>(static_cast<int>(depth * 0xffffff)) << 8);
}

/// Rows of depths. Its searches are meant to be inlined into `with_wide_vectors`.
class DepthGrid {
public:
    /// A *patch* is as much as is searched with no branch.
    static constexpr int patch_width = 16;
    static constexpr int patch_height = 8;

    /// Gives the grid a size, and depths of 0.
    void reset(glm::ivec2 size) {
        size_ = size;
        depths_.assign(static_cast<std::size_t>(size.x) * size.y + patch_width, 0);
        for (int last = 0; last < patch_height; ++last) {
            for (int down = 0; down < patch_height; ++down) {
                row_steps_[last][down] = -std::min(down, last) * size.x;
            }
        }
    }

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] ShortDepth* row(int y) { return &depths_[static_cast<std::size_t>(y) * size_.x]; }

    /// Whether any depth from `low` to `high` is at least `depth`.
    [[nodiscard]] bool reaches(glm::ivec2 low, glm::ivec2 high, int depth) const {
        for (int y = high.y; y >= low.y; y -= patch_height) {
            for (int x = low.x; x <= high.x; x += patch_width) {
                if (farthest_in_patch({x, low.y}, {high.x, y}) >= depth) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Searches only the patch in a rectangle's top left corner. A low rectangle's bottom row is read several times.
    [[nodiscard]] int farthest_in_patch(glm::ivec2 low, glm::ivec2 high) const {
        const ShortDepth* const top = &depths_[static_cast<std::size_t>(high.y) * size_.x + low.x];
        const RowSteps& steps = row_steps_[std::min(high.y - low.y, patch_height - 1)];
        const ShortDepth* const is_inside = &edge[patch_width - std::min(high.x - low.x + 1, patch_width)];
        ShortDepth farthest = 0;
#ifdef __GNUC__
#pragma GCC unroll 1  // unrolled first, the loop would get no vector instructions
#endif
        for (int x = 0; x < patch_width; ++x) {
            const auto two_rows = [&](int down) { return std::max(top[steps[down] + x], top[steps[down + 1] + x]); };
            const ShortDepth in_column =
                std::max(std::max(two_rows(0), two_rows(2)), std::max(two_rows(4), two_rows(6)));
            farthest = std::max(farthest, static_cast<ShortDepth>(in_column & is_inside[x]));
        }
        return farthest;
    }

private:
    using RowSteps = std::array<std::ptrdiff_t, patch_height>;

    /// A patch's width of set bits, and then as many clear ones. A part of it masks the columns of a narrow rectangle.
    static constexpr auto edge = [] {
        std::array<ShortDepth, 2 * patch_width> masks{};
        std::fill_n(masks.begin(), patch_width, UINT16_MAX);
        return masks;
    }();

    glm::ivec2 size_{};
    std::vector<ShortDepth> depths_;                  ///< with room to read past the last
    std::array<RowSteps, patch_height> row_steps_{};  ///< from a patch's top to each row, for each height
};

}  // namespace fieldstone::render
