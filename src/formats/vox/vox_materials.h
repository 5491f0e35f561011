#pragma once

// Translation between the entries of a MagicaVoxel palette and our blocks.

#include <array>

#include "base/bytes.h"
#include "fieldstone/block.h"

namespace fieldstone::formats {

enum class VoxMaterial : std::uint8_t { plain, glass, lamp };

/// The material of each colour index.
using VoxMaterials = std::array<VoxMaterial, 256>;

/// An entry of a palette.
struct VoxColour {
    VoxMaterial material = VoxMaterial::plain;
    std::uint32_t rgb = 0;

    friend bool operator==(const VoxColour&, const VoxColour&) = default;
};

/// A plain colour, or the engine's glass or lamp of the nearest hue. Glass of exactly our water's colour is water.
[[nodiscard]] Block block_for(VoxColour colour);

/// The entry for a cube. `block_for` gives the engine's glass, lamps and water back.
[[nodiscard]] VoxColour vox_colour_of(Block cube);

/// Reads a MATL chunk, or the older MATT. One that is damaged changes nothing, since the voxels do not depend on it.
void read_vox_material(std::string_view kind, ByteReader content, VoxMaterials& materials);

/// The dictionary of a MATL chunk for glass or a lamp.
[[nodiscard]] std::string vox_dictionary_for(VoxMaterial material);

}  // namespace fieldstone::formats
