#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

namespace fieldstone::formats {

/// A picture in shades of grey.
struct GreyImage {
    glm::ivec2 size{};
    std::vector<std::uint16_t> shades;  ///< row by row from the top, with 65,535 for white
};

/// The brightness of any kind of PNG, with no regard to gamma or alpha. Throws `Error` with the cause.
[[nodiscard]] GreyImage read_heightmap(std::string_view bytes);

/// The numbers that a PNG stores.
struct PngValues {
    glm::ivec2 size{};
    bool has_16_bits = false;
    bool is_grey = true;  ///< whether red, green and blue are equal wherever the picture is not transparent

    /// Row by row from the top: a grey of 8 or 16 bits, or else the colour 0xrrggbb, or the green of a 16-bit colour.
    /// A transparent pixel is NaN.
    std::vector<float> values;
};

/// Throws `Error` with the cause.
[[nodiscard]] PngValues read_png_values(std::string_view bytes);

}  // namespace fieldstone::formats
