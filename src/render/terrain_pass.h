#pragma once

#include "render/block_materials.h"
#include "render/draw_state.h"
#include "render/quad_batch.h"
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
    std::span<const VisibleChunk> chunks;  ///< near to far
    std::optional<Immersion> immersion;
    Season season = Season::summer;
    FrameStats& stats;

    /// Whether any of the chunks has quads in a group.
    [[nodiscard]] bool has(int group) const;

    /// How far up the picture the chunks with such quads reach, from 0 to 1.
    [[nodiscard]] double height_reached_by(int group) const;
};

/// Draws the world's quads, and particles, into whatever is bound.
class TerrainPass {
public:
    /// The first three must outlive it.
    TerrainPass(GlPath& path, const MeshPool& pool, Shaders& shaders, const Effects& effects);

    /// Clears the shadow map, fills it, and binds the `Shadows` block.
    void draw_shadows(const Scene& scene, const ShadowCascades& cascades, glm::vec3 towards_light);

    /// Clears the depth, and draws all that writes it but for water: blocks, leaves, plants and the frames of glass.
    void draw_solids(const Scene& scene);
    void draw_particles(const Scene& scene, std::span<const Particle> particles);

    /// Needs the backdrop.
    void draw_water(const Scene& scene);

    /// The panes in front of any water, or those behind it, which need the backdrop and the surface's depth.
    void draw_panes(const Scene& scene, bool behind_water);

private:
    void add_whole_blocks(const Scene& scene, const VisibleChunk& chunk);
    void add_dense(const VisibleChunk& chunk, Face face, bool is_coarse);
    void add_group(const Scene& scene, int group);

    /// Does nothing for an empty batch.
    void draw_batch(const Scene& scene, const DrawState& state, std::string_view vertex_file,
                    std::string_view fragment_file, std::string_view variant = "");

    const MeshPool& pool_;
    Shaders& shaders_;
    Effects effects_;
    BlockMaterials materials_{!effects_.is_direct()};
    QuadBatch batch_;
    Buffer shadow_uniforms_;
};

}  // namespace fieldstone::render
