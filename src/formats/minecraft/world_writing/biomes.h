#pragma once

// Chooses Minecraft's biomes by what is on top of the land. A biome is the same at every height.

#include "formats/minecraft/world_writing/world_column.h"

namespace fieldstone::formats::world_writing {

/// A biome fills *cells* of this side.
inline constexpr int biome_cell_size = 4;
inline constexpr int biome_cells = chunk_size / biome_cell_size;

struct CoverCell {
    std::array<std::uint16_t, cover_count> counts{};  ///< how many of its columns have each cover
    Cover commonest = Cover::none;                    ///< `none` only if the cell is empty
    int top = WorldColumn::nothing;
    int water_top = WorldColumn::nothing;
    int water_depth = 0;
};

// The cells of a column of our chunks, with x changing fastest.
using CoverMap = std::array<CoverCell, biome_cells * biome_cells>;
using BiomeMap = std::array<std::string_view, biome_cells * biome_cells>;

[[nodiscard]] CoverMap cover_map_of(const WorldColumn& column);

/// The biomes' names for the middle of nine columns, which are ordered as the cells are.
[[nodiscard]] BiomeMap biomes_amid(const std::array<const CoverMap*, 9>& around);

}  // namespace fieldstone::formats::world_writing
