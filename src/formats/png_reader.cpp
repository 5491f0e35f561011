#include "formats/png_reader.h"

#include <algorithm>

#include <fmt/format.h>
#include <png.h>

#include "base/bytes.h"
#include "base/files/files.h"
#include "base/text.h"
#include "fieldstone/image.h"

namespace fieldstone::formats {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t header_end = 33;

}  // namespace

bool is_png(std::string_view bytes) {
    return bytes.starts_with(png_signature.substr(0, 4));
}

glm::ivec2 png_size(std::string_view bytes) {
    if (!is_png(bytes)) {
        throw Error(bytes.starts_with("\xff\xd8\xff") ? "it is a JPEG picture; save it as a PNG"
                                                      : (bytes.empty() ? "it is empty" : "it is not a PNG picture"));
    }
    if (bytes.size() < header_end) {
        throw Error("it is cut off");
    }
    ByteReader header(bytes.substr(16));
    const std::int64_t width = header.get<std::uint32_t>();
    const std::int64_t height = header.get<std::uint32_t>();
    if (!bytes.starts_with(png_signature) || bytes.substr(12, 4) != "IHDR" || width == 0 || height == 0) {
        throw Error("it is damaged: its header is not that of a PNG");
    }
    return picture_size(width, height);
}

glm::ivec2 picture_size(std::int64_t width, std::int64_t height) {
    if (width == 0 || height == 0) {
        throw Error("it is damaged: it has no pixels");
    }
    if (std::max(width, height) > longest_png_side || width * height > most_png_pixels) {
        throw Error(fmt::format("it is too large: it has {} x {} pixels, and the limit is {} in all and {} a side",
                                width, height, counted(most_png_pixels, "pixel"), counted(longest_png_side, "pixel")));
    }
    return {width, height};
}

}  // namespace fieldstone::formats

fieldstone::Image fieldstone::Image::load_png(const std::filesystem::path& file) {
    const std::string bytes = read_file(file, 8 * formats::most_png_pixels);
    try {
        Image image(formats::png_size(bytes));
        png_image png{.version = PNG_IMAGE_VERSION};
        const bool has_begun = png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) != 0;
        png.format = PNG_FORMAT_RGBA;
        png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
        if (!has_begun || png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0) {
            throw Error(fmt::format("it is damaged: {}", printable(png.message)));
        }
        return image;
    } catch (const Error& error) {
        throw Error(fmt::format("cannot read '{}': {}", printable(file.string()), error.what()));
    }
}
