#pragma once

#include <array>
#include <span>
#include <string_view>

#include "fieldstone/block.h"

namespace fieldstone {

/// What the seasons do to a block.
enum class Nature : std::uint8_t {
    inert,  ///< snow lies on it
    bare,   ///< not even that
    grass,
    broadleaf,
    evergreen,
    blossom,
};

inline constexpr int nature_count = 6;

/// A named block, with the names of the textures on its faces.
struct BlockType {
    std::string_view name;
    Block::Kind kind = Block::Kind::textured;
    std::string_view side = name;
    std::string_view top = side;
    std::string_view bottom = top;
    Nature nature = Nature::inert;
    std::array<int, 3> glow{};  ///< a lamp's red, green and blue light, each up to 15
};

/// Every named block, in the order of `Block::index`.
[[nodiscard]] std::span<const BlockType> block_types();

}  // namespace fieldstone
