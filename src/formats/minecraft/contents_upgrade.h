#pragma once

#include <string>

#include "formats/minecraft/nbt.h"

namespace fieldstone::formats {

struct UpgradedContents {
    std::string payload;
    bool is_whole = true;  ///< false if a part is left in a form that the newer version may not read
};

/// The compound of a block entity, as a newer version of Minecraft has it. A file has one data version, so the game
/// cannot upgrade those of its blocks that came from older files than the others. `from` may be
/// `data_versions::numeric`, and then `to` is at least `data_versions::own`. A tag of an unexpected kind stays as it
/// is.
[[nodiscard]] UpgradedContents upgraded_contents(const Nbt& contents, std::int32_t from, std::int32_t to);

}  // namespace fieldstone::formats
