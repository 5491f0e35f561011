#include "formats/minecraft/world_reading/region_file.h"

#include <fstream>

#include <fmt/format.h>

#include "base/bytes.h"
#include "base/files/files.h"
#include "base/text.h"
#include "formats/gzip.h"
#include "formats/minecraft/world_reading/lz4_stream.h"

namespace fieldstone::formats::world_reading {
namespace {

constexpr std::size_t sector_bytes = 4096;
constexpr std::uint64_t first_chunk_sector = 2;

/// A chunk starts with its length, which counts the next byte: its compression.
constexpr std::size_t chunk_head_bytes = 5;

enum ChunkCompression : std::uint8_t {
    with_gzip = 1,
    with_zlib = 2,
    uncompressed = 3,
    with_lz4 = 4,
    in_external_file = 128,
};

/// An entry of a region's table.
struct SectorRun {
    explicit SectorRun(std::uint32_t location) : first(location >> 8), count(location & 0xff) {}

    [[nodiscard]] bool is_possible() const { return first >= first_chunk_sector && count > 0; }

    /// Spigot lets a chunk go on past the largest count.
    [[nodiscard]] bool holds(std::uint64_t length) const {
        return length > 0 && (length + sizeof(std::uint32_t) <= count * sector_bytes || count == 0xff);
    }

    std::uint64_t first;
    std::uint64_t count;
};

/// A file that is shorter than its table, such as an empty one, lacks the later chunks.
auto locations_in(std::string_view bytes) {
    std::string table(bytes.substr(0, sector_bytes));
    table.resize(sector_bytes);
    std::array<std::uint32_t, sector_bytes / sizeof(std::uint32_t)> locations{};
    ByteReader(table).get_all<std::uint32_t>(locations);
    return locations;
}

bool starts_chunk(SectorRun run, std::string_view file) {
    if (!run.is_possible() || run.first * sector_bytes + chunk_head_bytes > file.size()) {
        return false;
    }
    ByteReader chunk(file.substr(static_cast<std::size_t>(run.first * sector_bytes)));
    const auto length = chunk.get<std::uint32_t>();
    const auto compression = chunk.get<std::uint8_t>();
    const std::string_view data = chunk.rest();
    switch (compression) {
        case with_gzip: return run.holds(length) && is_gzip(data);
        case with_zlib: return run.holds(length) && !data.empty() && (data[0] & 0x0f) == 8;
        case uncompressed: return run.holds(length) && data.starts_with('\x0a');
        case with_lz4: return run.holds(length) && data.starts_with(lz4_signature);
        default: return length == 1 && compression > in_external_file && compression <= in_external_file + with_lz4;
    }
}

[[noreturn]] void refuse_large_chunk() {
    throw Error(fmt::format("it is too large: the limit is {} MiB", most_chunk_bytes >> 20));
}

std::string decompressed_chunk(int compression, std::string data) {
    switch (compression) {
        case with_gzip:
        case with_zlib: return inflated(data, most_chunk_bytes);
        case uncompressed: return data;
        case with_lz4: return lz4_stream_content(data, most_chunk_bytes);
        default: throw Error(fmt::format("its compression {} is none of gzip, zlib and LZ4", compression));
    }
}

}  // namespace

std::optional<GridPlace> region_named_by(const std::filesystem::path& file) {
    const std::string stem = file.stem().string();
    const std::size_t dot = stem.rfind('.');
    if (!stem.starts_with("r.") || dot < 2) {
        return std::nullopt;
    }
    const std::int64_t x = parse_whole_number(stem.substr(2, dot - 2)).value_or(INT32_MAX);
    const std::int64_t z = parse_whole_number(stem.substr(dot + 1)).value_or(INT32_MAX);
    if (std::min(x, z) < -farthest_region || std::max(x, z) > farthest_region) {
        return std::nullopt;
    }
    return GridPlace{static_cast<int>(x), static_cast<int>(z)};
}

/// A file that is cut off or partly damaged still passes: one chunk must start right, and most must be possible.
bool is_region(std::string_view bytes) {
    constexpr std::uint64_t last_likely_sector = 1 << 19;
    int vote = 0;
    bool has_chunk = false;
    for (const std::uint32_t location : locations_in(bytes)) {
        if (const SectorRun run(location); location != 0) {
            vote += run.is_possible() && run.first <= last_likely_sector ? 1 : -1;
            has_chunk = has_chunk || starts_chunk(run, bytes);
        }
    }
    return has_chunk && vote >= 0;
}

RegionFile::RegionFile(std::filesystem::path file)
    : file_(std::move(file)), locations_(locations_in(read_file(file_, sector_bytes))) {}

RegionFile::RegionFile(std::string_view bytes, std::filesystem::path file)
    : file_(std::move(file)), bytes_(bytes), locations_(locations_in(bytes)) {}

std::string RegionFile::nbt_of(GridPlace chunk) const {
    const SectorRun run(location_of(chunk));
    if (!run.is_possible()) {
        throw Error("the file's table gives it an impossible place");
    }
    const std::string head = bytes_at(run.first * sector_bytes, chunk_head_bytes);
    if (head.size() < chunk_head_bytes) {
        throw Error("the file ends before it");
    }
    ByteReader reader(head);
    const auto length = reader.get<std::uint32_t>();
    const int compression = reader.get<std::uint8_t>();
    if (!run.holds(length)) {
        throw Error("its length does not fit its place in the file");
    }
    if (compression >= in_external_file) {
        return decompressed_chunk(compression - in_external_file, external_data_of(chunk));
    }
    if (length - 1 > most_chunk_bytes) {
        refuse_large_chunk();
    }
    return decompressed_chunk(compression, bytes_at(run.first * sector_bytes + chunk_head_bytes, length - 1));
}

std::string RegionFile::bytes_at(std::uint64_t offset, std::size_t count) const {
    if (bytes_) {
        return offset < bytes_->size() ? std::string(bytes_->substr(static_cast<std::size_t>(offset), count)) : "";
    }
    std::ifstream file(file_, std::ios::binary);
    std::string bytes(count, '\0');
    file.seekg(static_cast<std::streamoff>(offset));
    file.read(bytes.data(), static_cast<std::streamsize>(count));
    if (!file.is_open() || file.bad()) {
        throw Error("the file can no longer be read");
    }
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

std::string RegionFile::external_data_of(GridPlace chunk) const {
    const std::string name = fmt::format("c.{}.{}.mcc", chunk.x, chunk.z);
    const std::filesystem::path file = file_.parent_path() / name;
    std::error_code missing;
    const std::uintmax_t size = file_.empty() ? 0 : std::filesystem::file_size(file, missing);
    if (file_.empty() || missing) {
        throw Error(fmt::format("its file {} is missing", name));
    }
    if (size > most_chunk_bytes) {
        refuse_large_chunk();
    }
    return read_file(file, most_chunk_bytes);
}

}  // namespace fieldstone::formats::world_reading
