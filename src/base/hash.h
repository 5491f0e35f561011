#pragma once

// Integer hashing. Terrain is made with these, so their results must never change.

#include <cstdint>

namespace fieldstone {

/// Scrambles 64 bits one-to-one: the SplitMix64 step (Steele, Lea and Flood, 2014).
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t value) {
    value += 0x9e3779b97f4a7c15U;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

/// A hash of a seed and some integers, in order.
template <typename... Integers>
[[nodiscard]] constexpr std::uint64_t hash_of(std::uint64_t seed, Integers... values) {
    std::uint64_t hash = scramble(seed);
    ((hash = scramble(hash ^ static_cast<std::uint64_t>(values))), ...);
    return hash;
}

/// A hash as a number in [0, 1).
[[nodiscard]] constexpr double to_unit(std::uint64_t hash) {
    return static_cast<double>(static_cast<std::int64_t>(hash >> 11)) * 0x1p-53;
}

}  // namespace fieldstone
