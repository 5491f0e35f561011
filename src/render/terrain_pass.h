#pragma once

#include <vector>

#include "render/visibility.h"

namespace fieldstone::render {

/// Draws the quads of the visible chunks.
class TerrainPass {
public:
    TerrainPass(GlPath& path, const MeshPool& pool);

    /// Near to far, and only the groups that can face the eye.
    void draw_opaque(const View& view, std::span<const VisibleChunk> chunks, FrameStats& stats);

    /// Far to near, blended, from both sides, and without writing depth.
    void draw_liquid(std::span<const VisibleChunk> chunks, FrameStats& stats);

private:
    void add_group(const VisibleChunk& chunk, int group);
    void draw_runs(const Program& program, FrameStats& stats);

    GlPath& path_;
    const MeshPool& pool_;
    Program opaque_program_;
    Program liquid_program_;
    Texture block_textures_;
    VertexArray vertex_array_;
    Buffer indices_;
    std::vector<QuadRun> runs_;
};

}  // namespace fieldstone::render
