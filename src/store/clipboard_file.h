#pragma once

// The bytes of a kept clipboard's file; docs/save-format.md describes them.

#include <filesystem>

#include "fieldstone/image.h"
#include "store/records.h"
#include "voxel/custom_blocks.h"

namespace fieldstone::store {

inline constexpr std::string_view clipboard_extension = ".fsclip";
inline constexpr int clipboard_thumbnail_side = 96;

/// What the start of a file says, for a list.
struct ClipboardHead {
    glm::ivec3 size{};  ///< in blocks
    Image thumbnail;
};

struct ClipboardFile {
    /// The head lies within this many bytes of the start.
    static constexpr std::size_t most_head_bytes = 48 << 10;
    static constexpr std::size_t most_bytes = std::size_t{640} << 20;

    ClipboardHead head;
    std::vector<BlockRecord> blocks;  ///< the table that the chunks refer to
    std::string record;               ///< the box and its chunks, as a save has a clipboard

    [[nodiscard]] std::string bytes() const;

    // These throw `Error` with what is wrong, in words that can follow the file's name.
    [[nodiscard]] static ClipboardFile from_bytes(std::string_view bytes);
    [[nodiscard]] static ClipboardHead head_from_bytes(std::string_view bytes);
};

}  // namespace fieldstone::store
