#include "terrain/ground.h"

#include <algorithm>
#include <array>

namespace fieldstone::terrain {

bool is_trunk(Block block) {
    static const std::array trunks{Block::named("log"), Block::named("birch_log"), Block::named("pine_log"),
                                   Block::named("cactus")};
    return std::ranges::count(trunks, block) > 0;
}

bool is_landscape(Block block) {
    static const std::array materials{Block::named("grass"), Block::named("dirt"),     Block::named("stone"),
                                      Block::named("sand"),  Block::named("gravel"),   Block::named("snow"),
                                      Block::named("clay"),  Block::named("sandstone")};
    return std::ranges::count(materials, block) > 0 || block.shape() == "path";
}

bool is_ground_cover(Block block) {
    constexpr std::array<std::string_view, 4> shapes{"layer", "tuft", "carpet", "vine"};
    return block.is_plant() || std::ranges::count(shapes, block.shape()) > 0;
}

bool is_ground(Block block) {
    if (block.is_shaped()) {
        return block.shape() == "path";
    }
    return block.is_solid() && block.kind() != Block::Kind::foliage && !is_trunk(block);
}

}  // namespace fieldstone::terrain
