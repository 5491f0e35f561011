#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "voxel/shapes/shape.h"

namespace fieldstone::formats {

/// The content of minecraft_shapes.txt, which says what each section means. No name here has a namespace.
struct ShapeRules {
    std::vector<std::pair<std::string, const shapes::Shape*>> endings;
    std::vector<std::string> written;  ///< the names of shaped blocks that an export chooses from
    std::vector<std::string> choices;  ///< whole states, for the shapes that have no such names
    std::map<std::string, Block, std::less<>> blocks;
    std::map<const shapes::Shape*, const shapes::Shape*> substitutes;
    std::vector<std::string> dry;
    std::set<std::string, std::less<>> pillars;
    std::set<std::string, std::less<>> facing;
};

[[nodiscard]] const ShapeRules& shape_rules();

/// The facings of a standing sign, for each fourth value of its `rotation`.
inline constexpr std::array<std::string_view, 4> sign_facings{"south", "west", "north", "east"};

}  // namespace fieldstone::formats
