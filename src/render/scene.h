#pragma once

#include "render/culling/visibility.h"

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
    Block outlined;  ///< the block in the cell `Frame::outlined`

    /// Whether any of the meshes has quads in a group.
    [[nodiscard]] bool has(int group) const;

    /// How far up the picture the meshes with quads in a group reach, from 0 to 1.
    [[nodiscard]] double height_reached_by(int group) const;
};

}  // namespace fieldstone::render
