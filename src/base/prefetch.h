#pragma once

#include <cstddef>
#include <span>

namespace fieldstone {

inline constexpr std::size_t cache_line = 64;

/// Meshes lie all over memory, and drawing empties the cache. So a loop over meshes prefetches this many steps ahead.
inline constexpr std::size_t prefetch_lead = 8;

/// Starts to fetch some bytes into the cache.
inline void prefetch([[maybe_unused]] std::span<const std::byte> bytes) {
#if defined(__GNUC__) && !defined(__EMSCRIPTEN__)
    for (std::size_t at = 0; at < bytes.size(); at += cache_line) {
        __builtin_prefetch(&bytes[at]);
    }
    __builtin_prefetch(bytes.data() + bytes.size());
    asm volatile("");  // GCC drops each call of a function that only prefetches
#endif
}

/// Starts to fetch the first, the middle and the last of one or more values. That takes no loop, whose end would often
/// be predicted wrongly.
template <typename Value>
void prefetch_ends(std::span<Value> values) {
    for (const std::size_t index : {std::size_t{0}, values.size() / 2, values.size() - 1}) {
        prefetch(std::as_bytes(values.subspan(index, 0)));
    }
}

}  // namespace fieldstone
