#include "mesh/quad_boxes.h"

#include <algorithm>

#include "base/wide_vectors.h"
#include "mesh/far/far_forms.h"
#include "mesh/mesh.h"

namespace fieldstone::mesh {
namespace {

QuadBox quad_box_of(const Quad& quad, int level, bool is_shaped) {
    const auto [low, high] = bounds_in_parts(quad, level, is_shaped);
    const bool is_crown = level > 0 && quad.get(quad_field::far_is_crown) != 0;
    const bool is_slope = level > 0 && quad.get(quad_field::far_is_sloped) != 0 && quad.face() == Face::pos_y;
    const bool has_one_face = !is_shaped && !is_crown && !is_slope;
    const auto word_of = [](glm::ivec3 corner, int last_byte) {
        const auto byte = [&](int axis) { return std::clamp<int>(corner[axis] + Cluster::margin, 0, UINT8_MAX); };
        return static_cast<std::uint32_t>(byte(0) | byte(1) << 8 | byte(2) << 16 | last_byte << 24);
    };
    return {word_of(low, has_one_face ? index_of(quad.face()) : static_cast<int>(all_faces.size())),
            word_of(high, is_slope ? 1 : 0)};
}

}  // namespace

void find_quad_boxes(std::span<const Quad> quads, int level, int group, std::span<QuadBox> boxes) {
    with_wide_vectors([&] {
        std::ranges::transform(quads, boxes.begin(),
                               [&](const Quad& quad) { return quad_box_of(quad, level, is_shape_group(group)); });
    });
}

}  // namespace fieldstone::mesh
