#pragma once

#include "formats/model.h"

namespace fieldstone::formats {

/// Reads the NBT of a Sponge schematic, versions 1 to 3, or of a Litematica file. Throws `Error` with the cause.
[[nodiscard]] Model read_schematic(std::string_view nbt, const std::stop_token& stop);

}  // namespace fieldstone::formats
