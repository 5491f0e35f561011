#pragma once

#include <filesystem>
#include <vector>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>

#include "fieldstone/error.h"

namespace fieldstone {

/// Red, green, blue and alpha pixels, row by row from the top left. It is a plain value: threads may share one to read
/// it.
struct Image {
    glm::ivec2 size{};
    std::vector<glm::u8vec4> pixels;

    Image() = default;

    /// Transparent black. Throws `Error` for a negative size.
    explicit Image(glm::ivec2 image_size) : size(image_size) {
        if (size.x < 0 || size.y < 0) {
            throw Error("an image cannot have a negative size");
        }
        pixels.resize(static_cast<std::size_t>(size.x) * size.y);
    }

    // For a pixel within `size`.
    [[nodiscard]] glm::u8vec4& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * size.x + x]; }
    [[nodiscard]] glm::u8vec4 at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.x + x]; }

    /// Any kind of PNG, of up to 2^26 pixels. Throws `Error` with the cause.
    [[nodiscard]] static Image load_png(const std::filesystem::path& file);

    /// The file appears whole or not at all. Throws `Error` with the cause.
    void save_png(const std::filesystem::path& file) const;
};

}  // namespace fieldstone
