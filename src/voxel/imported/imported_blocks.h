#pragma once

// A block from a Minecraft file is a number in a table, which has the block's *look* and all that the file said of it.
// Such numbers occur only where blocks are stored, edited, copied and exported. Everything else sees their looks.

#include "fieldstone/error.h"
#include "voxel/chunk.h"
#include "voxel/imported/minecraft_state.h"

namespace fieldstone {

/// The limits on the different imported blocks that one process meets, and on the bytes of their states and contents.
inline constexpr std::uint32_t most_imported_blocks = 1 << 22;
inline constexpr std::size_t most_imported_bytes = std::size_t{512} << 20;

/// The error past those limits. It says nothing against the blocks themselves.
class NoRoomForImported : public Error {
public:
    using Error::Error;
};

/// The limit on the text of one state.
inline constexpr std::size_t longest_imported_state = 4096;

struct ImportedBlock {
    Block look;                     ///< one of our blocks, and not air
    std::int32_t data_version = 0;  ///< the version of Minecraft whose words the state and the contents are in
    std::string_view state;         ///< the text of a `MinecraftState`
    std::string_view contents;      ///< the payload of its block entity's NBT, without a position; or nothing

    friend bool operator==(const ImportedBlock&, const ImportedBlock&) = default;
};

/// The number for an imported block. Its texts are copied. Throws `Error` past a limit.
[[nodiscard]] Block imported(const ImportedBlock& parts);

[[nodiscard]] constexpr bool is_imported(Block block) {
    return block.kind() == Block::Kind::empty && block.index() > 0 && block.index() <= most_imported_blocks;
}

/// What an imported block is. Its texts last as long as the process.
[[nodiscard]] ImportedBlock imported_parts(Block block);

/// The look of an imported block. Any other block is its own look.
[[nodiscard]] inline Block look_of(Block block) {
    return is_imported(block) ? imported_parts(block).look : block;
}

/// A chunk with its imported blocks replaced by their looks.
[[nodiscard]] ChunkRef looks_of(ChunkRef chunk);

/// Any block, mirrored and turned, or upside down.
[[nodiscard]] Block changed_with_state(Block block, shapes::Symmetry symmetry);
[[nodiscard]] Block upside_down_with_state(Block block);

/// A block that has taken another look. An imported block stays what it is if the new look is another state of the old
/// one which its own state can follow, as when a door opens or a fence joins. Otherwise the result is the look.
[[nodiscard]] Block with_look(Block block, Block look);

}  // namespace fieldstone
