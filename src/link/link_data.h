#pragma once

// The `data` of a link: a recipe's text and files, and what was built. docs/links.md has the layout.

#include <optional>

#include "recipe/asset.h"
#include "voxel/edit_source.h"

namespace fieldstone::link {

/// The limits on the data, before compression.
inline constexpr std::size_t most_data_bytes = std::size_t{4} << 20;
inline constexpr std::size_t most_linked_chunks = 4096;

struct LinkData {
    std::string recipe_text;
    recipe::Assets assets;
    std::vector<EditedChunk> buildings;
};

/// All the edits of a source. Nothing if there are more than a link can hold, or if any is damaged or has another
/// program's blocks.
[[nodiscard]] std::optional<std::vector<EditedChunk>> buildings_in(const EditSource& source);

/// The text for a link; nothing if the data is past its limit.
[[nodiscard]] std::optional<std::string> encode_data(const LinkData& data);

/// Throws `Error` with what is wrong.
[[nodiscard]] LinkData decode_data(std::string_view text);

}  // namespace fieldstone::link
