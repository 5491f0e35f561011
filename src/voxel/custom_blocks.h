#pragma once

#include <string>
#include <string_view>

#include "fieldstone/image.h"

namespace fieldstone {

/// The picture of a custom block for a texture that a `BlockType` names; null for the engine's own.
[[nodiscard]] const Image* custom_texture(std::string_view name);

/// A row of a world's table of blocks.
struct BlockRecord {
    std::string name;
    std::string definition;  ///< of a custom block, as docs/save-format.md has it; empty if none is known
};

[[nodiscard]] BlockRecord record_of_block(std::string name);

/// Makes a custom block of another program known, unless this one has registered that name. Without a sound
/// definition it is a placeholder. Any other name stays unknown, as all do past `most_adopted_blocks`.
void adopt_block(const BlockRecord& record);

}  // namespace fieldstone
