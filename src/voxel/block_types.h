#pragma once

#include <array>
#include <span>
#include <string_view>

#include "fieldstone/block.h"

namespace fieldstone {

/// What the seasons do to a block.
enum class Nature : std::uint8_t {
    inert,  ///< only snow lies on the block
    bare,   ///< the block never changes, and no snow lies on it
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
    bool is_adopted = false;    ///< the type came with a save or a server, and other worlds do not offer it
};

inline constexpr std::size_t most_adopted_blocks = 400;

/// Every named block, in the order of `Block::index`: the engine's, and then the custom blocks. The list only
/// grows and never moves, so any thread may read it.
[[nodiscard]] std::span<const BlockType> block_types();
[[nodiscard]] std::size_t most_block_types();

/// Appends a type, whose names must last. Only custom_blocks.cpp calls this, under a lock and while there is room.
Block add_block_type(const BlockType& type);

/// The program's own block of exactly that name, or else the block of that name that was adopted last.
[[nodiscard]] std::optional<Block> find_block(std::string_view name);

/// The type of a block's material. A colour has the type of air.
[[nodiscard]] const BlockType& type_of(Block block);

/// Whether a word has only a to z, digits and `_`.
[[nodiscard]] bool is_plain_word(std::string_view text);

/// What is wrong with the name of a custom block or shape; empty if nothing is.
[[nodiscard]] std::string fault_of_custom_name(std::string_view name);

/// Throws `Error` for a value that `Block::named` could not have given.
void require_known(Block block);

}  // namespace fieldstone
