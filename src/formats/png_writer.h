#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "fieldstone/image.h"

namespace fieldstone::formats {

/// Encodes a PNG row by row, from the top. Every member throws `Error` on failure.
class PngWriter {
public:
    enum class Pixels : std::uint8_t { rgba, grey8, grey16 };  ///< 16 bits come with their high byte first

    using Sink = std::function<void(std::string_view bytes)>;

    PngWriter(glm::ivec2 size, Pixels pixels, Sink sink);
    ~PngWriter();

    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;

    /// Encodes the next row. The last row ends the file.
    void add_row(std::span<const std::byte> row);

private:
    struct Library;

    std::unique_ptr<Library> library_;
    int rows_left_;
};

[[nodiscard]] std::string png_of(const Image& image);

}  // namespace fieldstone::formats
