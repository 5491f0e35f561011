#include "mesh/far_lean.h"

#include <algorithm>
#include <cstdlib>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::mesh {

/// The slope is Sobel's gradient of the tops around the cell. The first level keeps some of the look of blocks, since
/// it borders on them.
std::optional<glm::vec3> lean_of(const FarColumns& columns, const FarLand& land, Face face, glm::ivec3 middle) {
    if (face == Face::neg_y) {
        return std::nullopt;
    }
    const glm::ivec2 cell(middle.x, middle.z);
    const int stride = columns.tile().stride();
    const int cliff = 4 * stride;
    const std::optional<int> top = land.top_near(cell, middle.y);
    const int reach = columns.tile().level == 1 ? 0 : cliff;  // a slope may rise above its column
    if (!top || middle.y < *top - cliff || middle.y > *top + reach ||
        block_at_height(columns.at(cell), *top + stride / 4).is_solid()) {
        return std::nullopt;
    }
    const auto rise = [&](int x, int z) {
        const int found = land.top_near(cell + glm::ivec2(x, z), *top).value_or(*top) - *top;
        const bool is_over_edge = face == Face::pos_y && std::abs(found) > cliff;
        return is_over_edge ? 0 : std::clamp(found, -4 * cliff, 4 * cliff);
    };
    const int diagonal = rise(1, 1) - rise(-1, -1);
    const int other_diagonal = rise(1, -1) - rise(-1, 1);
    const glm::ivec2 gradient(2 * (rise(1, 0) - rise(-1, 0)) + diagonal + other_diagonal,
                              2 * (rise(0, 1) - rise(0, -1)) + diagonal - other_diagonal);
    const glm::vec3 slope = glm::normalize(glm::vec3(-gradient.x, 8 * stride, -gradient.y));
    const float share = columns.tile().level == 1 ? 0.7f : 1;
    return glm::clamp(share * (slope - glm::vec3(normal_of(face))), -1.0f, 1.0f);
}

}  // namespace fieldstone::mesh
