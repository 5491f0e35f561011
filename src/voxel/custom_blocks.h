#pragma once

#include <string_view>

#include "fieldstone/image.h"

namespace fieldstone {

/// The picture that `register_block` was given for a texture that a `BlockType` names; null for the engine's own.
[[nodiscard]] const Image* custom_texture(std::string_view name);

}  // namespace fieldstone
