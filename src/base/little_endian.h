#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <string>

namespace fieldstone {

/// Appends a number with its lowest byte first, as most formats of other programs have them.
template <std::integral Number>
void put_little(std::string& bytes, Number number) {
    for (std::size_t byte = 0; byte < sizeof(Number); ++byte) {
        bytes.push_back(static_cast<char>(static_cast<std::uint64_t>(number) >> 8 * byte));
    }
}

inline void put_little(std::string& bytes, float number) {
    put_little(bytes, std::bit_cast<std::uint32_t>(number));
}

}  // namespace fieldstone
