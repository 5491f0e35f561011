#pragma once

// What the tests of clusters and of single quads share.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace fieldstone::render {

inline constexpr float rounding_of_depth = 4.0f / 0xffffff;

/// The rectangles of pixels that some boxes may cover, and their nearest depths. A rectangle may be empty.
struct Footprints {
    static constexpr std::size_t most = 192;

    /// Boxes are projected in multiples of this many, which fill whole vectors.
    static constexpr std::size_t lanes = 8;

    [[nodiscard]] static std::size_t padded(std::size_t count) { return (count + lanes - 1) / lanes * lanes; }

    [[nodiscard]] glm::ivec2 low(std::size_t i) const { return {left[i], bottom[i]}; }
    [[nodiscard]] glm::ivec2 high(std::size_t i) const { return {right[i], top[i]}; }

    /// Writes the indices of the rectangles that are not empty among the first `count`, and returns that list.
    [[nodiscard]] std::span<std::uint32_t> find_filled(std::size_t count,
                                                       std::span<std::uint32_t, most> indices) const {
        std::size_t found = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            indices[found] = i;
            found += ((right[i] - left[i]) | (top[i] - bottom[i])) >= 0 ? 1 : 0;
        }
        return indices.first(found);
    }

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

}  // namespace fieldstone::render
