#pragma once

// One of Minecraft's chunks, in any of the forms that it has had since region files began.

#include <map>
#include <memory>
#include <vector>

#include "formats/minecraft/nbt.h"
#include "formats/minecraft/world_reading/region_file.h"

namespace fieldstone::formats::world_reading {

inline constexpr int section_cells = section_side * section_side * section_side;

/// The heights that a data pack can give a world lie within these.
inline constexpr int lowest_world_y = -2048;
inline constexpr int highest_world_y = 2047;

/// The place of a cell in its section.
[[nodiscard]] constexpr int cell_index(BlockPos block) {
    constexpr int mask = section_side - 1;
    return ((block.y & mask) * section_side + (block.z & mask)) * section_side + (block.x & mask);
}

/// A cube of 16 blocks a side.
struct StoredSection {
    std::vector<Nbt> palette;  ///< empty before Minecraft 1.13

    /// By `cell_index`: an index into the palette, or without one a block's number times 16 plus its data. It is empty
    /// if the palette has one entry.
    std::vector<std::uint16_t> cells;
};

struct StoredBlockEntity {
    BlockPos position;
    Nbt tags;
};

struct StoredChunk {
    std::unique_ptr<const std::string> bytes;  ///< what the tags refer to

    std::int32_t data_version = 0;
    bool is_numeric = false;
    bool is_finished = true;  ///< false if Minecraft has only begun to generate it
    bool has_pending_updates = false;

    /// The heights of its world. A section between them that is not stored is air.
    int low_y = 0;
    int high_y = 255;

    std::map<int, StoredSection> sections;  ///< by their height, counted in sections
    std::vector<StoredBlockEntity> block_entities;
    std::optional<Nbt> entities;
};

/// Reads a chunk from its inflated bytes, with those of its sections that reach between two heights. Throws `Error`
/// with what is wrong with it.
[[nodiscard]] StoredChunk stored_chunk_in(std::string nbt, GridPlace place, int low_y, int high_y);

/// Where a chunk says that it is. Throws `Error` if it does not say.
[[nodiscard]] GridPlace place_stated_in(std::string_view nbt);

}  // namespace fieldstone::formats::world_reading
