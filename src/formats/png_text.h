#pragma once

// The text chunks of a PNG. `png_of` writes one.

#include <optional>
#include <string>
#include <string_view>

namespace fieldstone::formats {

/// Texts are looked for in this many of a file's first bytes.
inline constexpr std::size_t png_head_bytes = std::size_t{1} << 20;

/// The text under a keyword, if a PNG has one before its pixels, which are not decoded. Nothing for any other bytes.
/// Throws `Error` if the text is there, but is damaged, cut off or huge.
[[nodiscard]] std::optional<std::string> find_png_text(std::string_view bytes, std::string_view keyword);

}  // namespace fieldstone::formats
