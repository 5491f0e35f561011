#pragma once

// Parts of a mesh that hang together. `neighbours` is always the result of `neighbours_of` for the mesh.

#include "exchange/scene/facet_mesh.h"

namespace fieldstone::exchange::scene {

/// Each island of one paint that is smaller than an area takes the paint of its largest neighbour, if that is larger.
void absorb_small_islands(FacetMesh& mesh, std::span<const std::uint32_t> neighbours, double area);

/// Gives a triangle the paint of two of its neighbours, where a border between paints has the teeth of a saw.
void blunt_teeth_of_paint(FacetMesh& mesh, std::span<const std::uint32_t> neighbours);

/// Takes out the closed surfaces that face inwards, and drops their samples. No light or body gets into those.
[[nodiscard]] FacetMesh take_sealed_caves(FacetMesh& mesh, std::span<const std::uint32_t> neighbours);

}  // namespace fieldstone::exchange::scene
