#pragma once

#include "render/block_materials.h"
#include "render/quad_drawer.h"
#include "render/shadow_cascades.h"

namespace fieldstone::render {

/// Of an eye that is under water.
struct Immersion {
    Light light;
    int depth = 0;
};

/// What the terrain's passes share in one frame.
struct Scene {
    const View& view;
    std::span<const VisibleMesh> chunks;  ///< near to far
    std::span<const VisibleMesh> bricks;
    const world::Patchwork& patchwork;
    std::optional<Immersion> immersion;
    Season season = Season::summer;
    FrameStats& stats;

    /// Whether any of the meshes has quads in a group.
    [[nodiscard]] bool has(int group) const;

    /// How far up the picture the meshes with such quads reach, from 0 to 1.
    [[nodiscard]] double height_reached_by(int group) const;
};

/// Draws the world's quads, and particles, into whatever is bound.
class TerrainPass {
public:
    /// The first three must outlive it.
    TerrainPass(GlPath& path, const MeshPool& pool, Shaders& shaders, const Effects& effects, Culling culling);

    /// Clears the shadow map, fills it, and binds the `Shadows` block.
    void draw_shadows(const Scene& scene, const ShadowCascades& cascades, glm::vec3 towards_light);

    /// Clears the depth, and draws the whole blocks that were seen in the last frame.
    void draw_known_solids(const Scene& scene);

    /// From then on, leaves out what those hide. `target` is what they were drawn on, or null for the screen.
    void find_hidden(const Scene& scene, const Attachments* target, glm::ivec2 size);

    /// The rest of what writes depth but for water: whole blocks that have come into sight, leaves, plants and the
    /// frames of glass.
    void draw_other_solids(const Scene& scene);

    /// Needs the backdrop.
    void draw_water(const Scene& scene);

    /// The panes in front of any water, or those behind it, which need the backdrop and the surface's depth.
    void draw_panes(const Scene& scene, bool behind_water);

private:
    void gather_solids(const Scene& scene);
    void add_whole_blocks(const Scene& scene, const VisibleMesh& chunk, QuadBatch& batch) const;
    void draw_whole_blocks(const Scene& scene, Pick pick);
    void draw_casters(const Scene& scene, const ShadowCascades& cascades, int index, std::string_view variant);

    /// Draws one group of some meshes, but for what is hidden.
    void draw_group(const Scene& scene, std::span<const VisibleMesh> meshes, int group, const Style& style);

    const MeshPool& pool_;
    Shaders& shaders_;
    Effects effects_;
    BlockMaterials materials_{!effects_.is_direct()};
    QuadDrawer drawer_;
    Buffer shadow_uniforms_;

    // The whole blocks of a frame, and room for all else.
    QuadBatch textured_;
    QuadBatch untextured_;
    QuadBatch distant_;
    QuadBatch canopied_;  ///< bricks that have no single trees
    QuadBatch batch_;
};

}  // namespace fieldstone::render
