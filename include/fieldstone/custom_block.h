#pragma once

#include <string>

#include "fieldstone/block.h"
#include "fieldstone/image.h"

namespace fieldstone {

/// A type of block that a program adds to the engine's own.
struct CustomBlock {
    static constexpr int texture_size = 16;
    static constexpr int most = 400;  ///< in one process

    /// Such as "mygame.ruby": two words of a to z, digits and `_` with a dot between, in up to 48 bytes. No block of
    /// the engine will ever have a dot in its name.
    std::string name;

    Block::Kind kind = Block::Kind::textured;  ///< or `lamp`, `foliage`, `glass` or `plant`

    /// Each is `texture_size` square. Foliage, glass and plants are see-through where alpha is below 128.
    Image side;
    Image top;     ///< the side's if empty
    Image bottom;  ///< the top's if empty

    glm::ivec3 glow{15};  ///< a lamp's red, green and blue light, each from 0 to 15
};

/// Adds a type for as long as the process lives. From then on recipes, commands and `Block::named` know its name.
///
/// Register before opening a save. It then carries the definition, so other programs and a host's guests get the block
/// too. Where they have registered the same name, their own holds.
/// Any thread may call it. Throws `Error` for a name that is taken, and for anything outside the limits above.
Block register_block(const CustomBlock& custom);

/// Adds a shape that every material can take: with the name "mygame.arch", there is "stone_mygame.arch". The name has
/// the form of a custom block's, and docs/shapes.md describes the definition. Saves and servers carry it likewise.
/// Any thread may call it. Throws `Error` for a name that is known already, and for a fault in the definition.
void register_shape(std::string_view name, std::string_view definition);

}  // namespace fieldstone
