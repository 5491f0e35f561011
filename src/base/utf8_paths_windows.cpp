// Before GCC 12.3, a `std::filesystem::path` gives its name as UTF-8 but reads one with `mbrtowc`, which the C runtime
// of Windows cannot set to UTF-8. For that compiler the linker sends the call here.

#include <bit>
#include <cstdint>
#include <cstring>
#include <cwchar>

namespace {

/// The character in 2 to 4 bytes, or 0 if they are not its shortest form.
std::uint32_t decoded(const char* bytes, std::size_t length) {
    std::uint32_t code = static_cast<std::uint8_t>(bytes[0]) & 0x7fU >> length;
    for (std::size_t i = 1; i < length; ++i) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3f);
    }
    const std::uint32_t least = length == 2 ? 0x80U : 1U << (5 * length - 4);
    return code < least || code > 0x10ffff ? 0 : code;
}

}  // namespace

/// A character that needs two UTF-16 units gives the first for three of its bytes, and the second for the last.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t count, std::mbstate_t* state) {
    constexpr auto invalid = static_cast<std::size_t>(-1);
    constexpr auto incomplete = static_cast<std::size_t>(-2);
    if (bytes == nullptr || count == 0) {
        return bytes == nullptr ? 0 : incomplete;
    }
    wchar_t low_unit = 0;
    if (state != nullptr) {
        std::memcpy(&low_unit, state, sizeof(low_unit));
        *state = {};
    }
    const auto give = [unit](std::uint32_t value, std::size_t used) {
        if (unit != nullptr) {
            *unit = static_cast<wchar_t>(value);
        }
        return value == 0 ? 0 : used;
    };
    const auto first = static_cast<std::uint8_t>(bytes[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    if (low_unit != 0 || length == 0) {
        return give(low_unit != 0 ? low_unit : first, 1);
    }
    if (length > count && length <= 4) {
        return incomplete;
    }
    const std::uint32_t code = length == 1 || length > 4 ? 0 : decoded(bytes, length);
    if (code == 0 || (length == 4 && state == nullptr)) {
        return invalid;
    }
    if (length < 4) {
        return give(code, length);
    }
    low_unit = static_cast<wchar_t>(0xdc00 + (code & 0x3ff));
    std::memcpy(state, &low_unit, sizeof(low_unit));
    return give(0xd800 + ((code - 0x10000) >> 10), 3);
}
