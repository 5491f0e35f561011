#pragma once

#include <map>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "fieldstone/block.h"

namespace fieldstone::render {

/// The mean colours of blocks, in the screen's encoding. The alpha of a colour holds the block's `Nature`.
class BlockColours {
public:
    [[nodiscard]] glm::vec4 of_top(Block block) { return colour_of(block, /*is_top=*/true); }
    [[nodiscard]] glm::vec4 of_side(Block block) { return colour_of(block, /*is_top=*/false); }

private:
    [[nodiscard]] glm::vec4 colour_of(Block block, bool is_top);

    std::map<std::pair<Block, bool>, glm::vec4> colours_;
};

}  // namespace fieldstone::render
