#pragma once

// Culling builds many short lists from unpredictable data, where a branch for each entry would often be predicted
// wrongly. These functions do without, and are meant to be inlined into `with_wide_vectors`.

#include <bit>
#include <cstdint>
#include <span>

namespace fieldstone::render {

/// Writes `make(i)` for each set bit, lowest first, and returns the end of that list. It writes eight values at a time,
/// so there must be room for 64, and `make` may get the number 64 for the spare ones.
template <typename Value>
Value* write_for_each_bit(std::uint64_t mask, Value* out, const auto& make) {
    Value* const end = out + std::popcount(mask);
    while (out < end) {
        for (int step = 0; step < 8; ++step, mask &= mask - 1) {
            *out++ = make(static_cast<std::uint32_t>(std::countr_zero(mask)));
        }
    }
    return end;
}

/// Moves the values for which `is_kept(value)` to the front, in their order, and returns them. It asks once about each.
template <typename Value>
[[nodiscard]] std::span<Value> keep_if(std::span<Value> values, const auto& is_kept) {
    std::size_t kept = 0;
    for (const Value value : values) {
        values[kept] = value;
        kept += is_kept(value) ? 1 : 0;
    }
    return values.first(kept);
}

}  // namespace fieldstone::render
