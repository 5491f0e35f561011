#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "fieldstone/image.h"

namespace fieldstone::formats {

/// A text chunk, in Latin-1. One with no text is left out.
struct PngText {
    std::string keyword;
    std::string text;
};

/// Encodes a PNG row by row, from the top. Every member throws `Error` on failure.
class PngWriter {
public:
    enum class Pixels : std::uint8_t { rgba, grey8, grey16 };  ///< 16 bits come with their high byte first

    using Sink = std::function<void(std::string_view bytes)>;

    PngWriter(glm::ivec2 size, Pixels pixels, Sink sink, PngText text = {});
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

[[nodiscard]] std::string png_of(const Image& image, PngText text = {});

}  // namespace fieldstone::formats
