#include "formats/model_file.h"

#include <fmt/format.h>

#include "base/files/files.h"
#include "base/text.h"
#include "fieldstone/error.h"
#include "formats/elevation/elevation.h"
#include "formats/file_formats.h"
#include "formats/gzip.h"
#include "formats/png_reader.h"

namespace fieldstone::formats {
namespace {

constexpr std::string_view heightmap_advice =
    "'fieldstone play' opens one as a heightmap, and so does a drop on the start menu";

/// A Slab6 file has no signature: three sizes, a byte for each cell, and a palette.
bool is_slab6(std::string_view bytes) {
    constexpr std::size_t sizes_and_palette = 12 + 768;
    double cells = 1;
    for (std::size_t at = 0; at < 12 && bytes.size() > sizes_and_palette; at += 4) {
        cells *= static_cast<std::uint8_t>(bytes[at]) + 256 * static_cast<std::uint8_t>(bytes[at + 1]);
    }
    return cells + sizes_and_palette == static_cast<double>(bytes.size()) && cells > 1;
}

/// What a file that no format reads seems to be, in words for the user.
std::string kind_of(std::string_view bytes) {
    constexpr auto kinds = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"\xff\xd8\xff", "a JPEG picture"},
        {"PK\x03\x04", "a zip archive; unpack it first"},
        {"glTF", "a glTF mesh"},
        {"SQLite format", "a save or another database"},
        {"Kvxl", "a Slab6 model; convert it with MagicaVoxel"},
    });
    for (const auto& [signature, kind] : kinds) {
        if (bytes.starts_with(signature)) {
            return std::string(kind);
        }
    }
    if (is_png(bytes)) {
        return fmt::format("a PNG picture; {}", heightmap_advice);
    }
    if (is_slab6(bytes)) {
        return "a Slab6 model; convert it with MagicaVoxel";
    }
    return bytes.empty() ? "empty" : fmt::format("not {} file", readable_titles());
}

Model read_inflated(std::string_view bytes, const ReadOptions& options) {
    if (const FileFormat* const format = format_to_read(bytes)) {
        return format->read(bytes, options);
    }
    throw Error(fmt::format("it is {}", kind_of(bytes)));
}

}  // namespace

Model read_model(std::string_view bytes, const ReadOptions& options) {
    return is_gzip(bytes) ? read_inflated(inflated(bytes, most_model_bytes), options) : read_inflated(bytes, options);
}

Model load_model(const std::filesystem::path& file, const ReadOptions& options) {
    std::error_code unknown;
    const bool is_too_large = std::filesystem::file_size(file, unknown) > most_model_bytes && !unknown;
    const std::string bytes = is_too_large ? "" : read_file(file, most_model_bytes + 1);
    try {
        if (is_too_large || bytes.size() > most_model_bytes) {
            throw Error(fmt::format("it is too large: the limit is {} MiB", most_model_bytes >> 20));
        }
        const bool may_be_model = is_gzip(bytes) || format_to_read(bytes) != nullptr;
        if (!may_be_model && !is_png(bytes) && elevation_format(file.filename().string(), bytes)) {
            throw Error(fmt::format("it is a file of heights; {}", heightmap_advice));
        }
        return read_model(bytes, options);
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        throw Error(fmt::format("cannot import '{}': {}", printable(file.string()), error.what()));
    }
}

}  // namespace fieldstone::formats
