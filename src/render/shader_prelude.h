#pragma once

#include <string>

#include "render/quality.h"
#include "render/terrain/packet.h"

namespace fieldstone::render {

/// The lines of GLSL that precede every shader: the macros of a quality, the constants that C++ and GLSL share, and the
/// accessors of a quad's fields. Each packet has room for `quads_per_packet`.
[[nodiscard]] std::string shader_prelude(const Effects& effects, int quads_per_packet = Packet::most_quads);

}  // namespace fieldstone::render
