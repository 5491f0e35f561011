#pragma once

#include <vector>

#include "render/visibility.h"

namespace fieldstone::render {

/// Collects groups of the pool's quads, and draws them together.
class QuadBatch {
public:
    QuadBatch(GlPath& path, const MeshPool& pool);

    void add(const VisibleChunk& chunk, int group);

    /// With the program in use, and in the order of adding. The batch is empty afterwards.
    void draw(FrameStats& stats);

    [[nodiscard]] bool is_empty() const { return runs_.empty(); }

private:
    GlPath& path_;
    const MeshPool& pool_;
    VertexArray vertex_array_;
    Buffer indices_;
    std::vector<QuadRun> runs_;
};

}  // namespace fieldstone::render
