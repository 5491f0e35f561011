#include "voxel/shapes/turned_cubes.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/coordinates.h"
#include "base/text.h"
#include "fieldstone/error.h"

namespace fieldstone::shapes {

Face textured_side(Block block, Face side) {
    const Face top = orientations[orientation_of(block)].top;
    return side == top ? Face::pos_y : side == opposite(top) ? Face::neg_y : Face::pos_x;
}

Block oriented(Block cube, std::string_view property, std::string_view value) {
    const Block plain = cube.material();
    if (!cube.is_solid()) {
        throw Error(fmt::format("{} has no properties", in_quotes(plain.name())));
    }
    if (property != "axis" && property != "facing") {
        throw Error(fmt::format("{} has no property {}; a cube can have axis or facing", in_quotes(plain.name()),
                                in_quotes(property)));
    }
    const auto is_named = [&](const Orientation& it) { return it.property == property && it.value == value; };
    const auto found = static_cast<std::uint32_t>(std::ranges::find_if(orientations, is_named) - orientations.begin());
    if (found == orientations.size() && value != (property == "axis" ? "y" : "up")) {
        throw Error(fmt::format("the {} of a cube cannot be {}; its values are {}", in_quotes(property),
                                in_quotes(value),
                                property == "axis" ? "y, x, z" : "up, down, north, east, south, west"));
    }
    if (found == orientations.size() || plain.kind() == Block::Kind::coloured) {
        return plain;
    }
    return {plain.kind(), plain.index() | found << orientation_shift};
}

Block changed_cube(Block block, Symmetry symmetry) {
    const Orientation& orientation = orientations[orientation_of(block)];
    return orientation.property.empty() ? block : oriented(block, orientation.property, symmetry(orientation.value));
}

}  // namespace fieldstone::shapes
