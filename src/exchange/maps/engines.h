#pragma once

#include <array>

#include "fieldstone/region.h"
#include "formats/elevation/heightmap_writer.h"

namespace fieldstone::exchange {

/// What another engine wants of a heightmap. A block is a metre there.
struct TerrainEngine {
    std::string name;
    std::vector<int> sides;               ///< the pixels on the longer side that suit it, in rising order
    bool is_square = true;                ///< whether it needs both sides to be the same
    std::vector<std::string> extensions;  ///< the extensions of those of our files that it imports

    /// The values to enter in its importer, for a file of 16 bits.
    std::string (*settings)(const formats::HeightmapLayout& layout) = nullptr;

    /// Throws `Error` unless it can take a box with these lengths along x and z.
    void require_shape(glm::dvec2 lengths) const;

    /// The shortest of its sides that has as many pixels. Throws `Error` if none has.
    [[nodiscard]] int side_for(double pixels) const;

    /// The same, but no longer than a map's side usually is.
    [[nodiscard]] int usual_side_for(double pixels) const;
};

/// The names of the engines on the command line, in the order of `MapOptions::Engine` after `none`.
inline constexpr std::array<std::string_view, 3> engine_names{"unity", "unreal", "godot"};

/// Throws `Error` for a name that is not among `engine_names`.
[[nodiscard]] MapOptions::Engine engine_named(std::string_view name);

/// `engine` is not `none`.
[[nodiscard]] const TerrainEngine& terrain_engine(MapOptions::Engine engine);

/// Tells the user how to import a heightmap into `engine`. With `none`, a raw file gets the settings of each engine
/// that its size suits.
[[nodiscard]] std::vector<std::string> import_notes(MapOptions::Engine engine, const std::filesystem::path& file,
                                                    const formats::HeightmapLayout& layout);

}  // namespace fieldstone::exchange
