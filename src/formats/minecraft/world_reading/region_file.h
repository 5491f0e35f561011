#pragma once

#include <compare>
#include <filesystem>
#include <optional>
#include <string>

#include "base/boxes.h"

namespace fieldstone::formats::world_reading {

/// The side of one of Minecraft's chunks in blocks, and of a region in such chunks.
inline constexpr int section_side = 16;
inline constexpr int region_side = 32;

/// One of Minecraft's chunks may have this many bytes, before or after it is inflated.
inline constexpr std::size_t most_chunk_bytes = 32 << 20;

/// The position of one of Minecraft's chunks, or of a region, counted in such.
struct GridPlace {
    int x = 0;
    int z = 0;

    friend auto operator<=>(const GridPlace&, const GridPlace&) = default;
};

[[nodiscard]] constexpr GridPlace chunk_place_of(BlockPos block) {
    return {floor_divide(block.x, section_side), floor_divide(block.z, section_side)};
}

[[nodiscard]] constexpr GridPlace region_place_of(GridPlace chunk) {
    return {floor_divide(chunk.x, region_side), floor_divide(chunk.z, region_side)};
}

/// The blocks of a chunk between two heights, both included.
[[nodiscard]] constexpr Box blocks_of(GridPlace chunk, int low_y, int high_y) {
    const BlockPos corner{chunk.x * section_side, low_y, chunk.z * section_side};
    return {corner, {corner.x + section_side - 1, high_y, corner.z + section_side - 1}};
}

/// Whether a box has some of a chunk's blocks, at any height.
[[nodiscard]] constexpr bool touches(const Box& box, GridPlace chunk) {
    const GridPlace low = chunk_place_of(box.min);
    const GridPlace high = chunk_place_of(box.max);
    return low.x <= chunk.x && chunk.x <= high.x && low.z <= chunk.z && chunk.z <= high.z;
}

/// No region is farther than this from the origin. Minecraft's border is at 58,594.
inline constexpr int farthest_region = 1 << 20;

/// The region that a file's name gives, as `r.-1.2.mca` does.
[[nodiscard]] std::optional<GridPlace> region_named_by(const std::filesystem::path& file);

/// Whether bytes look like a region file, which has no signature.
[[nodiscard]] bool is_region(std::string_view bytes);

/// A table of up to 32 x 32 chunks, and the way to their NBT. Any thread may use it.
class RegionFile {
public:
    /// Reads only the table, and each chunk when it is asked for. Throws `Error` if the file cannot be read.
    explicit RegionFile(std::filesystem::path file);

    /// A file that is in memory, in bytes that must outlive this. Its path may be empty.
    RegionFile(std::string_view bytes, std::filesystem::path file);

    [[nodiscard]] const std::filesystem::path& path() const { return file_; }

    /// Whether the table has a chunk. Only the chunk's place within its region counts.
    [[nodiscard]] bool has(GridPlace chunk) const { return location_of(chunk) != 0; }

    /// Calls `visit(chunk)` for each chunk of the table, given the region's own place.
    template <typename Visit>
    void for_each_chunk(GridPlace region, Visit visit) const {
        for (int slot = 0; slot < region_side * region_side; ++slot) {
            const GridPlace chunk{region.x * region_side + slot % region_side,
                                  region.z * region_side + slot / region_side};
            if (has(chunk)) {
                visit(chunk);
            }
        }
    }

    /// The inflated bytes of a chunk that the table has. Throws `Error` with what is wrong with it.
    [[nodiscard]] std::string nbt_of(GridPlace chunk) const;

private:
    [[nodiscard]] std::uint32_t location_of(GridPlace chunk) const {
        return locations_[floor_modulo(chunk.z, region_side) * region_side + floor_modulo(chunk.x, region_side)];
    }

    /// Fewer bytes come if the file ends.
    [[nodiscard]] std::string bytes_at(std::uint64_t offset, std::size_t count) const;
    [[nodiscard]] std::string external_data_of(GridPlace chunk) const;

    std::filesystem::path file_;
    std::optional<std::string_view> bytes_;
    std::array<std::uint32_t, std::size_t{region_side} * region_side> locations_{};
};

}  // namespace fieldstone::formats::world_reading
