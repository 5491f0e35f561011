#pragma once

// A cube with an axis or a facing keeps its kind, and so is meshed and lit as any other. Its index has an
// *orientation* above the number of its type.

#include "voxel/shapes/symmetry.h"

namespace fieldstone::shapes {

inline constexpr int orientation_shift = 16;

struct Orientation {
    std::string_view property;
    std::string_view value;
    Face top;  ///< the side that shows the top's texture
};

/// The first is the plain cube, which also has `axis=y` and `facing=up`.
inline constexpr std::array<Orientation, 8> orientations{{{"", "", Face::pos_y},
                                                          {"axis", "x", Face::pos_x},
                                                          {"axis", "z", Face::pos_z},
                                                          {"facing", "down", Face::neg_y},
                                                          {"facing", "north", Face::neg_z},
                                                          {"facing", "east", Face::pos_x},
                                                          {"facing", "south", Face::pos_z},
                                                          {"facing", "west", Face::neg_x}}};

/// The index into `orientations`, which is 0 for all but turned cubes.
[[nodiscard]] constexpr std::uint32_t orientation_of(Block block) {
    const bool is_named_cube = block.is_solid() && !block.is_shaped() && block.kind() != Block::Kind::coloured;
    return is_named_cube ? block.index() >> orientation_shift : 0;
}

/// The side of the plain cube whose texture shows on a side of this one: the top, the bottom or else +X.
[[nodiscard]] Face textured_side(Block block, Face side);

/// The cube with an axis or a facing. A plain colour looks the same every way, and stays as it is. Throws `Error` that
/// names the properties or the values, for others.
[[nodiscard]] Block oriented(Block cube, std::string_view property, std::string_view value);

[[nodiscard]] Block changed_cube(Block block, Symmetry symmetry);

}  // namespace fieldstone::shapes
