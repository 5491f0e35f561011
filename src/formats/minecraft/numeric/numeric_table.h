#pragma once

// What the numbers of Minecraft 1.12 and older mean, by numeric_blocks.txt. Any thread may ask.

#include <cstdint>
#include <optional>

#include "voxel/imported/minecraft_state.h"

namespace fieldstone::formats {

/// A cell of a file from before Minecraft 1.13.
struct NumericBlock {
    std::uint16_t id = 0;
    std::uint8_t data = 0;  ///< only the low four bits count
};

/// The state in the words of `data_versions::own`, as far as the numbers tell it. Nothing if Minecraft has no such id.
[[nodiscard]] std::optional<MinecraftState> numeric_state(NumericBlock cell);

/// The name, in the same words, of the item with an id and a damage. It is empty if Minecraft has no such id.
[[nodiscard]] std::string numeric_item_name(std::int64_t id, std::int64_t damage);

/// The id of what Minecraft 1.12 calls by a name, with its namespace or without.
[[nodiscard]] std::optional<std::uint16_t> numeric_block_id(std::string_view old_name);
[[nodiscard]] std::optional<std::uint16_t> numeric_item_id(std::string_view old_name);

/// The name of one of the 16 colours, numbered as wool is: 0 is white. Only the low four bits count.
[[nodiscard]] std::string_view numeric_colour(std::int64_t number);

}  // namespace fieldstone::formats
