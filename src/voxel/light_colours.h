#pragma once

// What blocks do to the colour of lamp light.

#include "fieldstone/block.h"

namespace fieldstone {

/// The levels of red, green and blue light that a lamp or a glowing shape gives; zero for other blocks.
[[nodiscard]] glm::ivec3 lamp_glow(Block block);

[[nodiscard]] inline bool glows(Block block) {
    return (block.kind() == Block::Kind::lamp || block.is_shaped()) && lamp_glow(block) != glm::ivec3(0);
}

/// The extra levels that red, green and blue lamp light lose on entering a block's cell. Only coloured glass takes any.
[[nodiscard]] glm::ivec3 glass_loss(Block block);

/// Whether a block is of any glass but the clear kind. A program's own glass may have any colour.
[[nodiscard]] bool may_tint(Block block);

}  // namespace fieldstone
