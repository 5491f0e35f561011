#pragma once

// The readers among which `read_schematic` chooses. Each takes the file's root tag, and throws `Error` with the cause.

#include "formats/minecraft/nbt.h"
#include "formats/model.h"

namespace fieldstone::formats {

[[nodiscard]] Model read_sponge(const Nbt& schematic, const ReadOptions& options);
[[nodiscard]] Model read_mcedit(const Nbt& schematic, const ReadOptions& options);
[[nodiscard]] Model read_litematic(const Nbt& root, const ReadOptions& options);
[[nodiscard]] Model read_structure(const Nbt& root, const ReadOptions& options);

}  // namespace fieldstone::formats
