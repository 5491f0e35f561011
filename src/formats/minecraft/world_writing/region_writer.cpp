#include "formats/minecraft/world_writing/region_writer.h"

#include <ctime>

#include <fmt/format.h>
#include <zlib.h>

#include "base/bytes.h"
#include "base/coordinates.h"
#include "base/files/files.h"

namespace fieldstone::formats::world_writing {
namespace {

constexpr std::size_t sector_bytes = 4096;
constexpr std::size_t most_sectors = 255;
constexpr std::size_t chunk_header_bytes = 5;

constexpr std::uint8_t compressed_by_zlib = 2;
constexpr std::uint8_t in_own_file = 128;

/// A chunk is padded to whole sectors, so a slower level saves little.
std::string zlib_stream_of(std::string_view bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string stream(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(stream.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                  static_cast<uLong>(bytes.size()), Z_BEST_SPEED) != Z_OK) {
        throw std::bad_alloc();
    }
    stream.resize(size);
    return stream;
}

}  // namespace

RegionWriter::RegionWriter(const std::filesystem::path& folder, glm::ivec2 region)
    : folder_(folder), file_(folder / fmt::format("r.{}.{}.mca", region.x, region.y)) {
    file_.write(std::string(sizeof locations_ + sizeof times_, '\0'));
}

void RegionWriter::add(glm::ivec2 position, std::string_view nbt) {
    std::string stream = zlib_stream_of(nbt);
    const bool is_too_large = chunk_header_bytes + stream.size() > most_sectors * sector_bytes;
    if (is_too_large) {
        write_file(folder_ / fmt::format("c.{}.{}.mcc", position.x, position.y), std::exchange(stream, {}));
    }
    ByteWriter header;
    header.put(static_cast<std::uint32_t>(1 + stream.size()));
    header.put(static_cast<std::uint8_t>(compressed_by_zlib | (is_too_large ? in_own_file : 0)));
    const std::size_t sectors = (chunk_header_bytes + stream.size() + sector_bytes - 1) / sector_bytes;
    stream.resize(sectors * sector_bytes - chunk_header_bytes);

    const int slot = floor_modulo(position.y, region_side) * region_side + floor_modulo(position.x, region_side);
    locations_[slot] = static_cast<std::uint32_t>(file_.size() / sector_bytes << 8U | sectors);
    times_[slot] = static_cast<std::uint32_t>(std::time(nullptr));
    file_.write(header.bytes());
    file_.write(stream);
}

void RegionWriter::finish() {
    ByteWriter header;
    header.put_all<std::uint32_t>(locations_);
    header.put_all<std::uint32_t>(times_);
    file_.overwrite(0, header.bytes());
    file_.finish();
}

}  // namespace fieldstone::formats::world_writing
