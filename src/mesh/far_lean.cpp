#include "mesh/far_lean.h"

#include <algorithm>
#include <cstdlib>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::mesh {

/// The slope is Sobel's gradient of the tops around the cell. The first level keeps some of the look of blocks, since
/// it borders on them.
std::optional<glm::vec3> lean_of(const FarColumns& columns, const FarLand& land, Face face, glm::ivec3 middle) {
    const glm::ivec2 cell(middle.x, middle.z);
    const int stride = columns.tile().stride();
    const int cliff = 4 * stride;
    const std::optional<int> top = land.top_near(cell, middle.y);
    const int reach = columns.tile().level == 1 ? 0 : cliff;  // a slope may rise above its column
    if (!top || face == Face::neg_y || middle.y < *top - cliff || middle.y > *top + reach ||
        block_at_height(columns.at(cell), *top + stride / 4).is_solid()) {
        return std::nullopt;
    }
    glm::ivec2 gradient(0);
    for (int index = 0; index < 9; ++index) {
        const glm::ivec2 offset(index % 3 - 1, index / 3 - 1);
        const int rise = land.top_near(cell + offset, *top).value_or(*top) - *top;
        const bool is_over_edge = face == Face::pos_y && std::abs(rise) > cliff;
        gradient += offset * (2 - glm::abs(glm::ivec2(offset.y, offset.x))) *
                    (is_over_edge ? 0 : std::clamp(rise, -4 * cliff, 4 * cliff));
    }
    const glm::vec3 slope = glm::normalize(glm::vec3(-gradient.x, 8 * stride, -gradient.y));
    const float share = columns.tile().level == 1 ? 0.7f : 1;
    return glm::clamp(share * (slope - glm::vec3(normal_of(face))), -1.0f, 1.0f);
}

}  // namespace fieldstone::mesh
