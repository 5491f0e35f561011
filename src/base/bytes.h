#pragma once

// Big-endian numbers and length-prefixed strings, as all of the engine's own formats write them.

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "fieldstone/error.h"

namespace fieldstone {

/// Converts a number between this processor's order of bytes and the big-endian one, in either direction.
template <std::integral Number>
[[nodiscard]] constexpr Number big_endian(Number number) {
    if constexpr (std::endian::native == std::endian::big) {
        return number;
    }
    using Bits = std::make_unsigned_t<Number>;
    Bits swapped = 0;  // compilers make one instruction of this loop
    for (std::size_t byte = 0; byte < sizeof(Bits); ++byte) {
        swapped = static_cast<Bits>(swapped << 8U | (static_cast<Bits>(number) >> 8 * byte & 0xffU));
    }
    return static_cast<Number>(swapped);
}

class ByteWriter {
public:
    template <std::integral Number>
    void put(Number number) {
        put_all<Number>({&number, 1});
    }

    template <std::integral Number>
    void put_all(std::span<const Number> numbers) {
        bytes_.resize(bytes_.size() + numbers.size_bytes());
        char* next = bytes_.data() + bytes_.size() - numbers.size_bytes();
        for (const Number number : numbers) {
            const Number stored = big_endian(number);
            std::memcpy(std::exchange(next, next + sizeof stored), &stored, sizeof stored);
        }
    }

    /// Writes the text's length in 32 bits, and then its bytes.
    void put_string(std::string_view text) {
        put(static_cast<std::uint32_t>(text.size()));
        bytes_ += text;
    }

    /// Writes any position that has 32-bit `x`, `y` and `z`.
    template <typename Position>
    void put_position(Position position) {
        put(position.x);
        put(position.y);
        put(position.z);
    }

    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
};

/// Reads what a `ByteWriter` wrote. Every call throws `Error` if the bytes end too soon.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    template <std::integral Number>
    [[nodiscard]] Number get() {
        std::uint64_t number = 0;
        for (const char byte : take(sizeof(Number))) {
            number = number << 8 | static_cast<unsigned char>(byte);
        }
        return static_cast<Number>(number);
    }

    template <std::integral Number>
    void get_all(std::span<Number> numbers) {
        const char* next = take(numbers.size_bytes()).data();
        for (Number& number : numbers) {
            std::memcpy(&number, std::exchange(next, next + sizeof number), sizeof number);
            number = big_endian(number);
        }
    }

    /// Reads a little-endian number, as other programs' formats have them.
    template <std::integral Number>
    [[nodiscard]] Number get_little() {
        std::uint64_t number = 0;
        for (int shift = 0; const char byte : take(sizeof(Number))) {
            number |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
            shift += 8;
        }
        return static_cast<Number>(number);
    }

    [[nodiscard]] std::string_view get_string() { return take(get<std::uint32_t>()); }

    template <typename Position>
    [[nodiscard]] Position get_position() {
        return {get<std::int32_t>(), get<std::int32_t>(), get<std::int32_t>()};
    }

    [[nodiscard]] bool is_at_end() const { return rest_.empty(); }
    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::string_view take(std::uint64_t count) {
        if (count > rest_.size()) {
            throw Error("its data ends too soon");
        }
        const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(count));
        rest_.remove_prefix(taken.size());
        return taken;
    }

private:
    std::string_view rest_;
};

}  // namespace fieldstone
