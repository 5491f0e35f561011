#include "terrain/ground.h"

#include <algorithm>
#include <array>

namespace fieldstone::terrain {

bool is_trunk(Block block) {
    static const std::array trunks{Block::named("log"), Block::named("birch_log"), Block::named("pine_log"),
                                   Block::named("cactus")};
    return std::ranges::count(trunks, block) > 0;
}

bool is_ground(Block block) {
    if (block.is_shaped()) {
        return block.shape() == "path";
    }
    return block.is_solid() && block.kind() != Block::Kind::foliage && !is_trunk(block);
}

}  // namespace fieldstone::terrain
