#pragma once

#include "formats/minecraft/world_writing/biomes.h"

namespace fieldstone::formats::world_writing {

/// The limit on what the chests, signs and the like of one of Minecraft's chunks hold.
inline constexpr std::size_t most_chunk_contents = std::size_t{128} << 20;

/// One kind of light in a section.
struct LightLayer {
    static constexpr std::size_t bytes = section_size * section_size * section_size / 2;

    /// Four bits for each cell, low bits first, with x changing fastest and y slowest. Empty if the light is even.
    std::string levels;
    int even = 0;

    [[nodiscard]] bool is_all(int level) const { return levels.empty() && even == level; }
};

struct SectionLight {
    LightLayer sky;
    LightLayer block;
};

/// One of Minecraft's chunks, which is a quarter of a column.
struct ChunkToWrite {
    const WorldColumn& column;
    glm::ivec2 quarter;  ///< 0 or 1 along x and z
    const BiomeMap& biomes;
    std::span<const SectionLight> light;  ///< for each section of the world, from the lowest
    int highest_nearby;                   ///< the y of the highest block in this chunk and the eight around it, or more

    /// Counted in Minecraft's chunks.
    [[nodiscard]] glm::ivec2 position() const { return 2 * glm::ivec2(column.low.x, column.low.z) + quarter; }
};

struct WrittenChunk {
    std::string nbt;
    std::uint64_t blocks = 0;  ///< how many are not air
};

/// Throws `Error` past `most_chunk_contents`.
[[nodiscard]] WrittenChunk written_chunk(const ChunkToWrite& chunk, WorldHeights heights, WorldPalette& palette);

}  // namespace fieldstone::formats::world_writing
