#pragma once

#include <string_view>

#include "render/gl.h"

namespace fieldstone::render {

/// Where `common.glsl`'s block of frame uniforms is bound.
inline constexpr GLuint frame_uniforms_binding = 0;

/// Links two files of shaders/. Each is preceded by the GLSL version, the accessors of a quad's fields, and
/// `common.glsl`. Throws `Error` with the driver's log.
[[nodiscard]] Program link_program(std::string_view vertex_file, std::string_view fragment_file);

}  // namespace fieldstone::render
