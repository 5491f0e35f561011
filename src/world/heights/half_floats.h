#pragma once

#include <bit>
#include <cstdint>

namespace fieldstone::world {

/// Two half floats in a word, as `glm::packHalf2x16` gives them in three times as long. The values must be finite as
/// half floats, and those below the least normal one, 2^-14, become 0.
[[nodiscard]] inline std::uint32_t pack_halves(float low, float high) {
    const auto half_of = [](float value) {
        constexpr std::uint32_t exponent_shift = (127 - 15) << 23;
        constexpr std::uint32_t least_normal = (127 - 14) << 23;
        constexpr int dropped_bits = 13;
        const auto bits = std::bit_cast<std::uint32_t>(value);
        const std::uint32_t size = bits & 0x7fff'ffffU;
        const std::uint32_t rounded = (size - exponent_shift + (1U << (dropped_bits - 1))) >> dropped_bits;
        return (bits >> 16 & 0x8000U) | (size < least_normal ? 0 : rounded);
    };
    return half_of(low) | half_of(high) << 16;
}

}  // namespace fieldstone::world
