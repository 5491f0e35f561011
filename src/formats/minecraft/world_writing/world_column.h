#pragma once

#include <glm/vec2.hpp>

#include "formats/minecraft/world_writing/world_palette.h"
#include "voxel/chunk.h"

namespace fieldstone::formats::world_writing {

/// Minecraft's chunks are columns of *sections*, which are cubes of this side. Each of our chunks has eight.
inline constexpr int section_size = 16;

/// The heights that a world has, both included. They span whole sections.
struct WorldHeights {
    int low = -64;
    int high = 319;

    [[nodiscard]] constexpr int count() const { return high - low + 1; }
    friend constexpr bool operator==(WorldHeights, WorldHeights) = default;
};

/// The most that a data pack can give a world.
inline constexpr WorldHeights widest_heights{-2032, 2031};

/// Our chunks from the bottom of a world to its top, which become 2 x 2 of Minecraft's, and what is on top of them.
struct WorldColumn {
    /// The height of a surface where the column has no such block.
    static constexpr int nothing = widest_heights.low - 2 * chunk_size;

    /// `stack` stands on `first`, and is air wherever nothing is to be written.
    WorldColumn(ChunkPos first, std::vector<ChunkRef> stack, WorldPalette& palette);

    [[nodiscard]] int top(surface::Kind kind, int x, int z) const { return tops[kind][z * chunk_size + x]; }
    [[nodiscard]] Cover cover(int x, int z) const { return covers[z * chunk_size + x]; }

    ChunkPos low;
    std::vector<ChunkRef> chunks;
    std::int32_t data_version = data_versions::own;  ///< the oldest that has all of the blocks

    std::array<std::array<int, chunk_area>, surface::count> tops;
    std::array<Cover, chunk_area> covers{};
};

}  // namespace fieldstone::formats::world_writing
