#include "render/terrain_pass.h"

#include <algorithm>

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "base/hash.h"

namespace fieldstone::render {
namespace {

bool can_face_eye(const View& view, const VisibleChunk& chunk, Face face) {
    const float eye = view.eye[axis_of(face)] - chunk.origin[axis_of(face)];
    return is_positive(face) ? eye > 0 : eye < chunk_size;
}

bool is_within(const View& view, const VisibleChunk& chunk, int reach) {
    const glm::vec3 nearest = glm::clamp(view.eye, chunk.origin, chunk.origin + float{chunk_size});
    return glm::distance(view.eye, nearest) < static_cast<float>(reach);
}

/// The distance at which a block shrinks to some pixels; never, for 0.
int reach_of(const View& view, double pixels) {
    return pixels > 0 ? std::max(static_cast<int>(view.pixels_per_block / pixels), chunk_size) : world_limit;
}

bool has_group(const VisibleChunk& chunk, int group) {
    return chunk.mesh->starts[group + 1] > chunk.mesh->starts[group];
}

bool has_coarse(const VisibleChunk& chunk) {
    return chunk.mesh->starts.back() > chunk.mesh->starts[mesh::liquid_group + 1];
}

void clear_depth() {
    DrawState{.writes_depth = true}.apply();
    glClear(GL_DEPTH_BUFFER_BIT);
}

}  // namespace

bool Scene::has(int group) const {
    return std::ranges::any_of(chunks, [&](const VisibleChunk& chunk) { return has_group(chunk, group); });
}

double Scene::height_reached_by(int group) const {
    float highest = -1;
    for (const VisibleChunk& chunk : chunks) {
        for (int corner = 0; corner < 8 && has_group(chunk, group); ++corner) {
            const glm::vec3 offset = glm::ivec3(corner & 1, corner >> 1 & 1, corner >> 2) * chunk_size;
            const glm::vec4 clip = view.to_clip * glm::vec4(chunk.origin + offset - view.eye, 1);
            highest = std::max(highest, clip.w > 0 ? clip.y / clip.w : 1);
        }
    }
    return std::min(0.5 + 0.5 * highest, 1.0);
}

TerrainPass::TerrainPass(GlPath& path, const MeshPool& pool, Shaders& shaders, const Effects& effects)
    : pool_(pool), shaders_(shaders), effects_(effects), batch_(path, pool) {}

void TerrainPass::draw_shadows(const Scene& scene, const ShadowCascades& cascades, glm::vec3 towards_light) {
    glBindBufferBase(GL_UNIFORM_BUFFER, shadow_uniforms_binding, shadow_uniforms_.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof(cascades), &cascades, GL_STREAM_DRAW);
    clear_depth();
    shaders_.use("caster.vert", "caster.frag");
    for (int index = 0; index < effects_.shadow_cascades; ++index) {
        for (const auto& [position, mesh] : pool_.meshes()) {
            const VisibleChunk chunk{&mesh, scene.view.relative(origin_of(position))};
            if (!mesh.sees_sky || !cascades.covers(index, chunk.origin - scene.view.eye)) {
                continue;
            }
            for (int axis = 0; axis < 3; ++axis) {
                add_dense(chunk, face_on(axis, towards_light[axis] > 0), /*is_coarse=*/true);
            }
        }
        const int side = effects_.shadow_texels;
        glViewport(index % 2 * side, index / 2 * side, side, side);
        glUniformMatrix4fv(shaders_.location("to_cascade"), 1, GL_FALSE, glm::value_ptr(cascades.to_clip(index)));
        batch_.draw(scene.stats);
    }
}

/// Near leaves have gaps, through which their far sides show. Far ones are drawn along with the opaque quads.
void TerrainPass::draw_solids(const Scene& scene) {
    clear_depth();
    materials_.bind(scene.season);
    DrawState cut_out{.writes_depth = true, .blend = effects_.is_direct() ? Blend::none : Blend::coverage};
    // In a short view the haze thickens too fast to be known from a quad's corners.
    const int textured_reach =
        reach_of(scene.view, scene.view.distance < 5 * chunk_size ? 0 : effects_.untextured_pixels);
    for (const bool is_textured : {true, false}) {
        for (const VisibleChunk& chunk : scene.chunks) {
            if (is_within(scene.view, chunk, textured_reach) == is_textured) {
                add_whole_blocks(scene, chunk);
            }
        }
        draw_batch(scene, {.writes_depth = true, .culled = GL_BACK}, is_textured ? "surface.vert" : "distant.vert",
                   is_textured ? "surface.frag" : "distant.frag");
    }
    for (const VisibleChunk& chunk : scene.chunks) {
        if (is_within(scene.view, chunk, effects_.leaf_reach)) {
            std::ranges::for_each(all_faces, [&](Face face) { batch_.add(chunk, mesh::foliage_group(face)); });
        }
        if (is_within(scene.view, chunk, effects_.plant_reach)) {
            batch_.add(chunk, mesh::plant_group);
        }
    }
    draw_batch(scene, cut_out, "surface.vert", "surface.frag", "CUT_OUT");
    add_group(scene, mesh::glass_group);
    cut_out.culled = GL_BACK;
    draw_batch(scene, cut_out, "surface.vert", "surface.frag", "CUT_OUT");
}

void TerrainPass::add_whole_blocks(const Scene& scene, const VisibleChunk& chunk) {
    const bool has_whole_leaves = !is_within(scene.view, chunk, effects_.leaf_reach);
    const bool is_coarse =
        has_whole_leaves && !is_within(scene.view, chunk, reach_of(scene.view, effects_.coarse_pixels));
    for (const Face face : all_faces) {
        if (!can_face_eye(scene.view, chunk, face)) {
            continue;
        }
        if (has_whole_leaves) {
            add_dense(chunk, face, is_coarse);
        } else {
            batch_.add(chunk, mesh::opaque_group(face));
        }
    }
    scene.stats.chunks_drawn += chunk.mesh->starts.back() > 0 ? 1 : 0;
}

void TerrainPass::draw_particles(const Scene& scene, std::span<const Particle> particles) {
    constexpr std::size_t most_at_once = 64;  // see particle.vert
    constexpr int vertices_per_cube = 36;
    DrawState{.writes_depth = true}.apply();
    shaders_.use("particle.vert", "surface.frag");
    for (std::size_t first = 0; first < particles.size(); first += most_at_once) {
        std::vector<glm::vec4> values;
        for (const Particle& particle : particles.subspan(first, std::min(most_at_once, particles.size() - first))) {
            const glm::vec3 position = particle.position - corner_of(scene.view.block);
            values.emplace_back(position - scene.view.eye, particle.size);
            values.push_back(glm::vec4(particle.light.sky, particle.light.lamps) / 15.0f);
            values.emplace_back(static_cast<int>(particle.block.kind()), particle.block.index(),
                                to_unit(scramble(particle.variety)), 0);
        }
        glUniform4fv(shaders_.location("particles"), static_cast<GLsizei>(values.size()), glm::value_ptr(values[0]));
        shaders_.draw_vertices(0, static_cast<int>(values.size() / 3) * vertices_per_cube);
        ++scene.stats.draw_calls;
    }
}

void TerrainPass::draw_water(const Scene& scene) {
    add_group(scene, mesh::liquid_group);
    glEnable(GL_POLYGON_OFFSET_FILL);  // behind any glass that it touches
    glPolygonOffset(0, 4);
    const GLenum culled = scene.immersion ? GL_FRONT : GL_BACK;
    draw_batch(scene, {.writes_depth = true, .culled = culled}, "clear.vert", "water.frag",
               scene.immersion ? "FROM_BELOW" : "");
    glDisable(GL_POLYGON_OFFSET_FILL);
}

/// Strict tests leave out the frames, which have written the very same depth.
void TerrainPass::draw_panes(const Scene& scene, bool behind_water) {
    add_group(scene, mesh::glass_group);
    const GLenum test = behind_water ? GL_GREATER : GL_LESS;
    draw_batch(scene, {.depth_test = test, .culled = GL_BACK, .blend = Blend::filter}, "clear.vert", "pane.frag",
               behind_water ? "SUBMERGED" : "");
}

void TerrainPass::add_dense(const VisibleChunk& chunk, Face face, bool is_coarse) {
    if (is_coarse && has_coarse(chunk)) {
        return batch_.add(chunk, mesh::coarse_group(face));
    }
    batch_.add(chunk, mesh::opaque_group(face));
    batch_.add(chunk, mesh::foliage_group(face));
}

void TerrainPass::add_group(const Scene& scene, int group) {
    for (const VisibleChunk& chunk : scene.chunks) {
        batch_.add(chunk, group);
    }
}

void TerrainPass::draw_batch(const Scene& scene, const DrawState& state, std::string_view vertex_file,
                             std::string_view fragment_file, std::string_view variant) {
    if (!batch_.is_empty()) {
        state.apply();
        shaders_.use(vertex_file, fragment_file, variant);
        batch_.draw(scene.stats);
    }
}

}  // namespace fieldstone::render
