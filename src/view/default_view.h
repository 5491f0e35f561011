#pragma once

#include "fieldstone/renderer.h"

namespace fieldstone::view {

/// The view distance when the user asks for none.
inline constexpr int default_view = 16'384;
inline constexpr int default_software_view = 4096;

/// The default view distance that suits the current OpenGL context.
[[nodiscard]] inline int suitable_view() {
    return is_software_rendering() ? default_software_view : default_view;
}

}  // namespace fieldstone::view
