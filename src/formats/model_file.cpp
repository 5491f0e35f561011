#include "formats/model_file.h"

#include <fmt/format.h>

#include "base/files/files.h"
#include "base/text.h"
#include "fieldstone/error.h"
#include "formats/elevation/elevation.h"
#include "formats/file_formats.h"
#include "formats/gzip.h"
#include "formats/minecraft/world_reading/bedrock_files.h"
#include "formats/minecraft/world_reading/world_reader.h"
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
    refuse_if_bedrock_file(bytes);
    const FileFormat* const format = format_to_read(bytes);
    if (format == nullptr) {
        throw Error(fmt::format("it is {}", kind_of(bytes)));
    }
    if (options.box && format->read != read_region) {
        throw Error("a box can be taken only from a Minecraft world or one of its region files");
    }
    return format->read(bytes, options);
}

std::string inflated_model(std::string_view gzip, const ReadOptions& options) {
    return inflated(gzip, most_model_bytes, [&] { require_not_stopped(options); });
}

/// A region file that is too damaged to be told by its content, or has no chunks, goes by its name.
bool is_region_by_name(const std::filesystem::path& file, std::string_view bytes) {
    constexpr std::size_t table_bytes = 8192;
    const std::string extension = lower_case(file.extension().string());
    return (extension == ".mca" || extension == ".mcr") && bytes.size() >= table_bytes;
}

Model read_bytes_of(const std::filesystem::path& file, std::string bytes, const ReadOptions& options,
                    const ChunkVisitor& take_chunk) {
    const bool is_compressed = is_gzip(bytes);
    if (is_compressed) {
        bytes = inflated_model(bytes, options);
    }
    const FileFormat* const format = format_to_read(bytes);
    if (format != nullptr ? format->read == read_region : is_region_by_name(file, bytes)) {
        return read_region_file(bytes, file, options, take_chunk);
    }
    if (is_level_dat(bytes)) {
        return read_world(std::filesystem::absolute(file).parent_path(), options, take_chunk);
    }
    if (format == nullptr && !is_compressed && !is_png(bytes)) {
        refuse_if_bedrock_file(bytes);
        if (elevation_format(file.filename().string(), bytes)) {
            throw Error(fmt::format("it is a file of heights; {}", heightmap_advice));
        }
    }
    return read_inflated(bytes, options);
}

}  // namespace

Model read_model(std::string_view bytes, const ReadOptions& options) {
    return is_gzip(bytes) ? read_inflated(inflated_model(bytes, options), options) : read_inflated(bytes, options);
}

Model load_model(const std::filesystem::path& file, const ReadOptions& options, const ChunkVisitor& take_chunk) {
    constexpr std::size_t telling_bytes = 1 << 20;
    if (options.progress != nullptr) {
        options.progress->report(0);
    }
    std::error_code unknown;
    const bool is_folder = std::filesystem::is_directory(file, unknown);
    const bool is_too_large = std::filesystem::file_size(file, unknown) > most_model_bytes && !unknown;
    std::string bytes = is_folder ? "" : read_file(file, is_too_large ? telling_bytes : most_model_bytes + 1);
    const auto with_name = [&](const Error& error) {
        return fmt::format("cannot import '{}': {}", printable(file.string()), error.what());
    };
    try {
        if (is_too_large || bytes.size() > most_model_bytes) {
            refuse_if_bedrock_file(bytes);
            throw Error(fmt::format("it is too large: the limit is {} MiB", most_model_bytes >> 20));
        }
        return is_folder ? read_world(file, options, take_chunk)
                         : read_bytes_of(file, std::move(bytes), options, take_chunk);
    } catch (const Cancelled&) {
        throw;
    } catch (const BoxNeeded& error) {
        throw BoxNeeded(with_name(error));
    } catch (const Error& error) {
        throw Error(with_name(error));
    }
}

}  // namespace fieldstone::formats
