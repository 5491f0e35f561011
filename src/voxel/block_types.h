#pragma once

#include <span>
#include <string_view>

#include "fieldstone/block.h"

namespace fieldstone {

/// A named block, with the names of the textures on its faces.
struct BlockType {
    std::string_view name;
    Block::Kind kind = Block::Kind::textured;
    std::string_view side = name;
    std::string_view top = side;
    std::string_view bottom = top;
};

/// Every named block, in the order of `Block::index`.
[[nodiscard]] std::span<const BlockType> block_types();

}  // namespace fieldstone
