#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include <glm/vec2.hpp>

#include "base/files/output_file.h"

namespace fieldstone::formats {

enum class HeightmapEncoding : std::uint8_t {
    png,      ///< grey, with 16 bits
    raw,      ///< 16 bits, the low byte first, with no header
    geotiff,  ///< the heights themselves, as floats, with the map's place and scale
};

/// The encoding that a file's extension names, in any letter case.
[[nodiscard]] std::optional<HeightmapEncoding> heightmap_encoding_for(const std::filesystem::path& file);

/// What the pixels of a heightmap stand for. Lengths are in metres.
struct HeightmapLayout {
    glm::ivec2 size{};
    double black = 0;    ///< the height that 16 bits give as 0
    double white = 1;    ///< the height that 16 bits give as 65,535; it is above `black`
    glm::dvec2 first{};  ///< how far east and north the middle of the top left pixel lies
    double spacing = 1;  ///< the side of a pixel
};

/// Encodes heights row by row from the top. Every member throws `Error` on failure.
class HeightmapWriter {
public:
    HeightmapWriter() = default;
    HeightmapWriter(const HeightmapWriter&) = delete;
    HeightmapWriter& operator=(const HeightmapWriter&) = delete;
    virtual ~HeightmapWriter() = default;

    /// Takes a height from black to white for each pixel of a row, or NaN for none, which 16 bits give as black.
    /// The last row ends the file.
    virtual void add_row(std::span<const double> heights) = 0;
};

/// The file must outlive the writer, and is the caller's to finish.
[[nodiscard]] std::unique_ptr<HeightmapWriter> make_heightmap_writer(HeightmapEncoding encoding,
                                                                     const HeightmapLayout& layout, OutputFile& file);

}  // namespace fieldstone::formats
