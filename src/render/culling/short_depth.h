#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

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

}  // namespace fieldstone::render
