#include "render/terrain_pass.h"

#include <algorithm>

#include "render/block_textures.h"
#include "render/shader_program.h"
#include "voxel/block_types.h"

namespace fieldstone::render {
namespace {

constexpr GLint quads_unit = 0;
constexpr GLint block_textures_unit = 1;

Program quad_program(std::string_view fragment_file) {
    Program program = link_program("quad.vert", fragment_file);
    glUseProgram(program.name());
    glUniform1i(glGetUniformLocation(program.name(), "quads"), quads_unit);
    glUniform1i(glGetUniformLocation(program.name(), "block_textures"), block_textures_unit);
    return program;
}

/// Three layers for each type of block: side, top and bottom. Unlike an atlas, an array cannot bleed when mipmapped.
Texture make_block_textures() {
    std::vector<glm::u8vec4> texels;
    for (const BlockType& type : block_types()) {
        for (const std::string_view name : {type.side, type.top, type.bottom}) {
            std::ranges::copy(paint_texture(name).pixels, std::back_inserter(texels));
        }
    }
    Texture texture;
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture.name());
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, texture_size, texture_size,
                 static_cast<GLsizei>(3 * block_types().size()), 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    return texture;
}

std::vector<std::uint16_t> quad_indices() {
    std::vector<std::uint16_t> indices;
    for (std::uint32_t quad = 0; quad < QuadRun::most_quads; ++quad) {
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
            indices.push_back(static_cast<std::uint16_t>(quad * vertices_per_quad + corner));
        }
    }
    return indices;
}

}  // namespace

TerrainPass::TerrainPass(GlPath& path, const MeshPool& pool)
    : path_(path),
      pool_(pool),
      opaque_program_(quad_program("opaque.frag")),
      liquid_program_(quad_program("liquid.frag")),
      block_textures_(make_block_textures()) {
    const std::vector<std::uint16_t> indices = quad_indices();
    glBindVertexArray(vertex_array_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(indices))), indices.data(),
                 GL_STATIC_DRAW);
}

void TerrainPass::draw_opaque(const View& view, std::span<const VisibleChunk> chunks, FrameStats& stats) {
    for (const VisibleChunk& chunk : chunks) {
        for (const Face face : all_faces) {
            const float eye = view.eye[axis_of(face)] - chunk.origin[axis_of(face)];
            if (is_positive(face) ? eye > 0 : eye < chunk_size) {
                add_group(chunk, index_of(face));
            }
        }
        stats.chunks_drawn += chunk.mesh->starts.back() > 0 ? 1 : 0;
    }
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    draw_runs(opaque_program_, stats);
}

void TerrainPass::draw_liquid(std::span<const VisibleChunk> chunks, FrameStats& stats) {
    std::for_each(chunks.rbegin(), chunks.rend(),
                  [&](const VisibleChunk& chunk) { add_group(chunk, mesh::liquid_group); });
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw_runs(liquid_program_, stats);
}

/// Extends the last run where the group follows on from it.
void TerrainPass::add_group(const VisibleChunk& chunk, int group) {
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

void TerrainPass::draw_runs(const Program& program, FrameStats& stats) {
    glUseProgram(program.name());
    glBindVertexArray(vertex_array_.name());
    glActiveTexture(GL_TEXTURE0 + block_textures_unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, block_textures_.name());
    glActiveTexture(GL_TEXTURE0 + quads_unit);
    glBindTexture(GL_TEXTURE_BUFFER, pool_.texture().name());
    stats.draw_calls += path_.draw(runs_);
    for (const QuadRun& run : runs_) {
        stats.quads_drawn += run.count;
    }
    runs_.clear();
}

}  // namespace fieldstone::render
