#include "render/quad_batch.h"

#include <algorithm>

#include "render/shader_program.h"

namespace fieldstone::render {

QuadBatch::QuadBatch(GlPath& path, const MeshPool& pool) : path_(path), pool_(pool) {
    std::vector<std::uint16_t> indices;
    for (std::uint32_t quad = 0; quad < QuadRun::most_quads; ++quad) {
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
            indices.push_back(static_cast<std::uint16_t>(quad * vertices_per_quad + corner));
        }
    }
    glBindVertexArray(vertex_array_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(indices))), indices.data(),
                 GL_STATIC_DRAW);
}

/// Extends the last run where the group follows on from it.
void QuadBatch::add(const VisibleChunk& chunk, int group) {
    const std::uint32_t end = chunk.mesh->first + chunk.mesh->starts[group + 1];
    for (std::uint32_t next = chunk.mesh->first + chunk.mesh->starts[group]; next < end;) {
        if (runs_.empty() || runs_.back().origin != chunk.origin || runs_.back().first + runs_.back().count != next ||
            runs_.back().count == QuadRun::most_quads) {
            runs_.push_back({next, 0, chunk.origin});
        }
        const std::uint32_t added = std::min(end - next, QuadRun::most_quads - runs_.back().count);
        runs_.back().count += added;
        next += added;
    }
}

void QuadBatch::draw(FrameStats& stats) {
    glBindVertexArray(vertex_array_.name());
    bind_texture(Unit::quads, GL_TEXTURE_BUFFER, pool_.texture());
    stats.draw_calls += path_.draw(runs_);
    for (const QuadRun& run : runs_) {
        stats.quads_drawn += run.count;
    }
    runs_.clear();
}

}  // namespace fieldstone::render
