#pragma once

#include "render/quality.h"
#include "render/scene.h"
#include "render/terrain/block_materials.h"
#include "render/terrain/quad_drawer.h"

namespace fieldstone::render {

/// Draws the world's quads into whatever is bound.
class TerrainPass {
public:
    /// The path and the drawer must outlive the pass.
    TerrainPass(GlPath& path, QuadDrawer& drawer, const Effects& effects)
        : drawer_(drawer), effects_(effects), materials_(path, !effects.is_direct()) {}

    /// Shadows need this first, for the polygons of shaped blocks.
    void bind_materials(const Scene& scene) { materials_.bind(scene.season); }

    /// Clears the depth, and draws the whole blocks that were seen in the last frame.
    void draw_previously_visible_solids(const Scene& scene);

    /// Draws all else that writes depth, except water: whole blocks that have come into sight, leaves, plants, the
    /// frames of glass, and meshes that are fading.
    void draw_remaining_solids(const Scene& scene);

    /// Draws the surface of water, which samples the backdrop: a copy of the picture so far.
    void draw_water(const Scene& scene);

    /// Draws the panes of glass in front of any water, or the panes behind it, which sample the backdrop and the
    /// surface's depth.
    void draw_panes(const Scene& scene, bool behind_water);

    /// Stands in for all of the above in a scene without chunks. It draws the land and the water of the bricks with one
    /// program, so that a first picture need not wait for the driver to compile the others.
    void draw_sketch(const Scene& scene);

    /// Makes each draw that the scene's solids need, for a drawer that is rehearsing.
    void rehearse_solids(const Scene& scene);

private:
    /// Whole blocks of one look. `fast` finds far shadows at each vertex, but for the meshes with wide tops at each
    /// pixel.
    struct SplitBatch {
        QuadBatch narrow;
        QuadBatch wide;
    };

    [[nodiscard]] QuadBatch& part_for(const Scene& scene, const VisibleMesh& visible, SplitBatch& batch) const;
    void draw_split(const Scene& scene, const SplitBatch& batch, CullPhase phase, DrawStyle style);

    void begin_solids(const Scene& scene);
    void gather_seen_solids(const Scene& scene);
    void gather_emerging_solids(const Scene& scene);
    void gather_unhidden_solids(const Scene& scene);
    void gather(const Scene& scene, const VisibleMesh& visible);
    void add_whole_blocks(const Scene& scene, const VisibleMesh& chunk, QuadBatch& batch) const;
    void draw_whole_blocks(const Scene& scene, CullPhase phase);
    void draw_cut_outs(const Scene& scene);

    /// Calls `draw(part)` with the meshes of each side of a fade, while the drawer keeps to that side's pixels.
    void for_each_fading(const Scene& scene, const std::function<void(const Scene&)>& draw);

    /// Draws one group of some meshes, but for what is hidden.
    void draw_group(const Scene& scene, std::span<const VisibleMesh> meshes, int group, const DrawStyle& style);

    QuadDrawer& drawer_;
    Effects effects_;
    BlockMaterials materials_;

    // The batches of a frame's whole blocks, and a scratch batch for all other draws.
    SplitBatch textured_;
    SplitBatch untextured_;
    QuadBatch shaped_;
    SplitBatch distant_;
    QuadBatch crowns_;
    QuadBatch batch_;

    std::vector<VisibleMesh> untested_;  ///< the meshes that are gathered only if they pass a test as a whole
};

}  // namespace fieldstone::render
