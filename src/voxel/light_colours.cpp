#include "voxel/light_colours.h"

#include <algorithm>

#include "voxel/block_types.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone {
namespace {

struct GlassFilter {
    std::string_view name;
    glm::ivec3 loss;
};

constexpr auto glass_filters = std::to_array<GlassFilter>({
    {"red_glass", {0, 11, 11}},
    {"orange_glass", {0, 3, 10}},
    {"yellow_glass", {0, 0, 9}},
    {"green_glass", {9, 0, 9}},
    {"cyan_glass", {10, 0, 0}},
    {"blue_glass", {11, 8, 0}},
    {"purple_glass", {2, 9, 0}},
});

bool is_of_glass(Block block) {
    return (block.is_shaped() ? block.material() : block).kind() == Block::Kind::glass;
}

}  // namespace

glm::ivec3 lamp_glow(Block block) {
    if (block.kind() != Block::Kind::lamp && !block.is_shaped()) {
        return glm::ivec3(0);
    }
    const std::array<int, 3>& glow = type_of(shapes::lamp_in(block)).glow;
    return {glow[0], glow[1], glow[2]};
}

glm::ivec3 glass_loss(Block block) {
    if (!is_of_glass(block)) {
        return glm::ivec3(0);
    }
    for (const GlassFilter& filter : glass_filters) {
        if (filter.name == type_of(block).name) {
            return filter.loss;
        }
    }
    return glm::ivec3(0);
}

bool may_tint(Block block) {
    return is_of_glass(block) && type_of(block).name != "glass";
}

}  // namespace fieldstone
