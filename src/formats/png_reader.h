#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

namespace fieldstone::formats {

inline constexpr std::int64_t most_png_pixels = std::int64_t{1} << 26;
inline constexpr int longest_png_side = 1 << 16;

/// Rows from the top, with 65,535 for white.
struct GreyImage {
    glm::ivec2 size{};
    std::vector<std::uint16_t> shades;
};

[[nodiscard]] bool is_png(std::string_view bytes);

/// From the header alone. Throws `Error` with the cause for what is no PNG, or is past a limit.
[[nodiscard]] glm::ivec2 png_size(std::string_view bytes);

/// Any kind of PNG as its brightness, with no regard to gamma or alpha. Throws `Error` with the cause.
[[nodiscard]] GreyImage read_png(std::string_view bytes);

}  // namespace fieldstone::formats
