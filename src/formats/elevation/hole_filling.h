#pragma once

#include <vector>

#include <glm/vec2.hpp>

namespace fieldstone::formats {

/// Replaces each NaN in a grid of heights, so that a smooth sheet spans each hole. A hole in a slope continues the
/// slope, and no new height lies outside the range of the known ones. The time is linear in the size of the grid.
/// Throws `Error` if no height is known.
void fill_holes(glm::ivec2 size, std::vector<float>& heights);

}  // namespace fieldstone::formats
