#pragma once

#include <string>
#include <string_view>

namespace fieldstone::render {

/// What the current context's driver calls its device.
[[nodiscard]] std::string device_name();

/// The version of the current context's driver, in the driver's own words.
[[nodiscard]] std::string driver_version();

/// 33 for a current context of OpenGL 3.3, and so on; 0 for OpenGL ES and WebGL.
[[nodiscard]] int desktop_gl_version();

[[nodiscard]] bool has_extension(std::string_view name);

/// Throws `Error`, with what to do, unless the current context is of OpenGL 3.3 or later.
void require_gl33();

}  // namespace fieldstone::render
