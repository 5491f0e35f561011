#pragma once

#include "formats/model.h"

namespace fieldstone::formats {

/// One model of a MagicaVoxel file has at most this many cells on a side.
inline constexpr int longest_vox_side = 256;

/// Reads the whole scene of a MagicaVoxel file, as it shows in its first frame. Throws `Error` with the cause.
[[nodiscard]] Model read_vox(std::string_view bytes, const std::stop_token& stop);

}  // namespace fieldstone::formats
