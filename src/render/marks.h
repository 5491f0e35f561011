#pragma once

// The target's outline, ghosts and the selection, which are drawn over the finished picture.

#include "render/gl/shader_program.h"
#include "render/view.h"

namespace fieldstone::render {

/// Draws a thin frame around a block.
void draw_outline(Shaders& shaders, const View& view, const PlacedBlock& placed, FrameStats& stats);

/// Draws a block pale blue and see-through, with its edges. Throws `Error` for an unknown block.
void draw_ghost(Shaders& shaders, const View& view, const PlacedBlock& placed, FrameStats& stats);

/// Lays the bound layer of see-through models over the picture: faint where the picture is nearer.
void draw_ghost_layer(Shaders& shaders, FrameStats& stats);

/// Tints a box and draws its edges: bright where they are in sight, and faint behind the terrain.
void draw_selection(Shaders& shaders, const View& view, const Box& box, FrameStats& stats);

}  // namespace fieldstone::render
