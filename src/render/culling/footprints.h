#pragma once

// What the tests of clusters and of single quads share.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "render/culling/short_depth.h"
#include "render/view.h"

namespace fieldstone::render {

/// The rectangles of pixels that some boxes may cover, and their nearest depths. A rectangle may be empty.
struct Footprints {
    static constexpr std::size_t most = 256;

    /// Boxes are projected in multiples of this many, which fill whole vectors.
    static constexpr std::size_t lanes = 8;

    [[nodiscard]] static std::size_t padded(std::size_t count) { return (count + lanes - 1) / lanes * lanes; }

    [[nodiscard]] glm::ivec2 low(std::size_t i) const { return {left[i], bottom[i]}; }
    [[nodiscard]] glm::ivec2 high(std::size_t i) const { return {right[i], top[i]}; }

    std::array<int, most> left;
    std::array<int, most> bottom;
    std::array<int, most> right;
    std::array<int, most> top;
    std::array<int, most> depth;  ///< as `short_depth_of` gives it
};

/// The point in the three low bytes of a word.
[[nodiscard]] inline glm::vec3 corner_in(std::uint32_t word) {
    return {static_cast<int>(word & 255U), static_cast<int>(word >> 8 & 255U), static_cast<int>(word >> 16 & 255U)};
}

// A comparison of floats may trap, so GCC keeps it as a branch. These three functions compare the floats' bits instead.

/// `least` must not be negative.
[[nodiscard]] inline float at_least(float value, float least) {
    return std::bit_cast<float>(std::max(std::bit_cast<int>(value), std::bit_cast<int>(least)));
}

/// A value's whole part, after clamping it to the range from 0 to `most`.
[[nodiscard]] inline int truncated(float value, float most) {
    const int bits = std::bit_cast<int>(value);
    return static_cast<int>(std::bit_cast<float>(std::min(bits & ~(bits >> 31), std::bit_cast<int>(most))));
}

/// Returns 1 for a negative value, and otherwise 0.
[[nodiscard]] inline int sign_bit_of(float value) {
    return static_cast<int>(std::bit_cast<std::uint32_t>(value) >> 31);
}

/// Shortens what `View::depth_at` gives for the range of a cube, less its rounding, from one over the distance.
[[nodiscard]] inline int least_depth_at(const DepthRanges& ranges, float per_distance, glm::vec3 origin, float side) {
    constexpr float rounding = 4.0f / 0xffffff;
    const glm::vec3 from_box = origin - ranges.inner_low;
    const auto overlaps = [&](float from) {
        return sign_bit_of(from - 3 * DepthRanges::cube) & sign_bit_of(0.5f - side - from);
    };
    const auto inner = static_cast<float>(overlaps(from_box.x) & overlaps(from_box.y) & overlaps(from_box.z));
    const float start = inner * ranges.inner_start + (1 - inner) * ranges.outer_start;
    return short_depth_of(at_least(1 - 0.5f * inner - 0.5f * start * per_distance - rounding, 0));
}

/// The columns of a matrix from a position relative to the eye to a pixel's x and y, both times w, and then w. The
/// screen's corner is at `corner`.
[[nodiscard]] inline std::array<glm::vec3, 4> to_screen_of(const View& view, glm::vec2 size, float corner) {
    std::array<glm::vec3, 4> columns{};
    for (int column = 0; column < 4; ++column) {
        const glm::vec4 clip = view.to_clip[column];
        columns[column] = {0.5f * (glm::vec2(clip) + clip.w) * size + corner * clip.w, clip.w};
    }
    return columns;
}

}  // namespace fieldstone::render
