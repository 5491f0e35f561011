#pragma once

#include <optional>

#include <glm/vec4.hpp>

#include "fieldstone/moment.h"
#include "voxel/block_types.h"

namespace fieldstone::render {

/// How a plant looks in a season. The default is its look in summer.
struct PlantLook {
    int shrinking = 0;                     ///< how much smaller it is, in sixteenths
    int lost_rows = 0;                     ///< the rows of texels that have fallen from its top
    std::optional<glm::vec4> recolouring;  ///< as in `recolourings_in`, instead of that of its nature
};

/// Other blocks, and a program's own plants, keep the default look all year.
[[nodiscard]] PlantLook plant_look(const BlockType& type, Season season);

}  // namespace fieldstone::render
