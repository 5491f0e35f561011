#pragma once

#include <string>
#include <string_view>

#include "fieldstone/image.h"

namespace fieldstone {

/// The picture of a custom block for a texture that a `BlockType` names; null for the engine's own.
[[nodiscard]] const Image* custom_texture(std::string_view name);

/// In a world's table of blocks, the name of a custom shape follows this.
inline constexpr char shape_mark = ':';

/// A row of a world's table of blocks.
struct BlockRecord {
    std::string name;
    std::string definition;  ///< a custom block's, as docs/save-format.md describes; empty if none is known
};

[[nodiscard]] BlockRecord record_of_block(std::string name);

/// Makes a custom block of another program known, unless this program has registered that name. Without a valid
/// definition the block is a placeholder. Any other name stays unknown, as all names do past `most_adopted_blocks`.
void adopt_block(const BlockRecord& record);

}  // namespace fieldstone
