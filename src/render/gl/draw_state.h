#pragma once

#include <cstdint>

#include "render/gl/gl.h"

namespace fieldstone::render {

enum class Blend : std::uint8_t {
    none,
    over,  ///< by the source's alpha
    add,
    multiply,
    coverage,  ///< alpha says how many of a pixel's samples are drawn
};

/// All the fixed state that differs between draws, so that no draw depends on an earlier draw's state.
struct DrawState {
    GLenum depth_test = GL_LEQUAL;
    bool writes_depth = false;
    GLenum culled = GL_NONE;
    Blend blend = Blend::none;

    void apply() const;
};

}  // namespace fieldstone::render
