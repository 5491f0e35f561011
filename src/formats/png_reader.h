#pragma once

#include <cstdint>
#include <string_view>

#include <glm/vec2.hpp>

namespace fieldstone::formats {

inline constexpr std::int64_t most_png_pixels = std::int64_t{1} << 26;
inline constexpr int longest_png_side = 1 << 16;

[[nodiscard]] bool is_png(std::string_view bytes);

/// The size that a PNG's header states. Throws `Error` with the cause for a file that is no PNG, or is past a limit.
[[nodiscard]] glm::ivec2 png_size(std::string_view bytes);

/// The size of a picture of any format. Throws `Error` with the cause if it is past the limits of a PNG.
[[nodiscard]] glm::ivec2 picture_size(std::int64_t width, std::int64_t height);

}  // namespace fieldstone::formats
