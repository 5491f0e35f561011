#pragma once

#include "render/culling/lod_fade.h"

namespace fieldstone::render {

/// The surroundings of an eye that is under water.
struct Immersion {
    Light light;
    int depth = 0;  ///< in blocks below the surface
};

/// What the terrain's passes share in one frame.
struct Scene {
    const View& view;
    std::span<const VisibleMesh> chunks;  ///< near to far
    std::span<const VisibleMesh> bricks;
    const world::LodSelection& selection;
    std::optional<Immersion> immersion;
    Season season = Season::summer;
    FrameStats& stats;
    Block outlined;                        ///< the block in the cell `Frame::outlined`
    std::span<const FadingMeshes> fading;  ///< the meshes that are drawn in only some pixels, besides those above
    std::uint64_t revision = 0;            ///< as `WorldRenderer::revision` gives it
    bool is_sketch = false;                ///< see `TerrainPass::draw_sketch`

    /// This scene with only the meshes of one side of a fade.
    [[nodiscard]] Scene with_only(const FadingMeshes& meshes) const;

    /// Whether any of the meshes has quads in a group.
    [[nodiscard]] bool has(int group) const;

    /// How far up the picture the meshes with quads in a group reach, from 0 to 1.
    [[nodiscard]] double height_reached_by(int group) const;
};

}  // namespace fieldstone::render
