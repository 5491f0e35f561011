#include "render/terrain_pass.h"

#include <algorithm>

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "render/own_work.h"
#include "render/prefetch.h"
#include "terrain/far_forest.h"

namespace fieldstone::render {
namespace {

constexpr int last_level_of_casters = 2;

bool can_face_eye(const View& view, const VisibleMesh& chunk, Face face) {
    const float eye = view.eye[axis_of(face)] - chunk.origin[axis_of(face)];
    return is_positive(face) ? eye > 0 : eye < chunk.mesh->side();
}

bool is_within(const View& view, const VisibleMesh& chunk, int reach) {
    const glm::vec3 nearest = glm::clamp(view.eye, chunk.origin, chunk.origin + float{chunk_size});
    return glm::distance(view.eye, nearest) < static_cast<float>(reach);
}

/// The distance at which a block shrinks to some pixels; never, for 0.
int reach_of(const View& view, double pixels) {
    return pixels > 0 ? std::max(static_cast<int>(view.pixels_per_block / pixels), chunk_size) : world_limit;
}

void add_dense(const VisibleMesh& chunk, Face face, bool is_coarse, QuadBatch& batch) {
    const mesh::GroupStarts& starts = chunk.mesh->cluster_starts;
    if (is_coarse && starts.back() > starts[mesh::liquid_group + 1]) {
        return batch.add(chunk, mesh::coarse_group(face));
    }
    batch.add(chunk, mesh::opaque_group(face));
    batch.add(chunk, mesh::foliage_group(face));
}

/// Where the eye is level with a brick, some of a group's clusters face it and some face away.
void add_facing(const View& view, const VisibleMesh& brick, Face face, QuadBatch& batch) {
    const int axis = axis_of(face);
    const int group = mesh::opaque_group(face);
    const float eye = (view.eye[axis] - brick.origin[axis]) / brick.mesh->side() * mesh::Cluster::parts;
    if (eye < 0 || eye > mesh::Cluster::parts) {
        return batch.add(brick, group);
    }
    for (std::uint32_t i = brick.mesh->cluster_starts[group]; i < brick.mesh->cluster_starts[group + 1]; ++i) {
        const mesh::Cluster& cluster = brick.mesh->clusters[i];
        if (is_positive(face) ? eye >= static_cast<float>(cluster.low[axis])
                              : eye <= static_cast<float>(cluster.high[axis])) {
            batch.add_clusters(brick, i, i + 1);
        }
    }
}

void add_brick(const View& view, const VisibleMesh& brick, QuadBatch& batch) {
    for (const Face face : all_faces) {
        if (can_face_eye(view, brick, face)) {
            add_facing(view, brick, face, batch);
        }
    }
    for (const Face face : all_faces) {
        const float eye = view.eye[axis_of(face)] - brick.origin[axis_of(face)];
        if ((brick.caps >> index_of(face) & 1U) != 0 && (is_positive(face) ? eye > brick.mesh->side() : eye < 0)) {
            batch.add(brick, mesh::cap_group(face));
        }
    }
}

void clear_depth() {
    DrawState{.writes_depth = true}.apply();
    glClear(GL_DEPTH_BUFFER_BIT);
}

}  // namespace

bool Scene::has(int group) const {
    const auto has_group = [&](const VisibleMesh& visible) { return visible.mesh->has(group); };
    return std::ranges::any_of(chunks, has_group) || std::ranges::any_of(bricks, has_group);
}

double Scene::height_reached_by(int group) const {
    float highest = -1;
    for (const std::span<const VisibleMesh> meshes : {chunks, bricks}) {
        for (const auto& [mesh, origin, caps] : meshes) {
            for (int corner = 0; corner < 8 && mesh->has(group); ++corner) {
                const glm::vec3 offset = glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) * mesh->side();
                const glm::vec4 clip = view.to_clip * glm::vec4(origin + offset - view.eye, 1);
                highest = std::max(highest, clip.w > 0 ? clip.y / clip.w : 1);
            }
        }
    }
    return std::min(0.5 + 0.5 * highest, 1.0);
}

TerrainPass::TerrainPass(GlPath& path, const MeshPool& pool, Shaders& shaders, const Effects& effects, Culling culling)
    : pool_(pool), shaders_(shaders), effects_(effects), drawer_(path, pool, shaders, culling) {}

void TerrainPass::draw_shadows(const Scene& scene, const ShadowCascades& cascades, glm::vec3 towards_light) {
    glBindBufferBase(GL_UNIFORM_BUFFER, shadow_uniforms_binding, shadow_uniforms_.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof(cascades), &cascades, GL_STREAM_DRAW);
    clear_depth();
    const auto add_caster = [&](int index, const VisibleMesh& caster) {
        for (int axis = 0; axis < 3 && cascades.covers(index, caster.origin - scene.view.eye, caster.mesh->side());
             ++axis) {
            add_dense(caster, face_on(axis, towards_light[axis] > 0), caster.mesh->level == 0, batch_);
        }
    };
    const std::vector<world::ShownBrick> bricks =
        scene.patchwork.bricks([](TilePos tile, Extent /*storeys*/) { return tile.level <= last_level_of_casters; });
    for (int index = 0; index < effects_.shadow_cascades; ++index) {
        for (const auto& [position, chunk] : pool_.chunks()) {
            if (chunk.sees_sky && scene.patchwork.has_chunk(position)) {
                add_caster(index, {&chunk.mesh, scene.view.relative(origin_of(position))});
            }
        }
        draw_casters(scene, cascades, index, "");
        for (const world::ShownBrick& brick : bricks) {
            add_caster(index, {&pool_.brick(brick.id), scene.view.relative(brick.origin)});
        }
        draw_casters(scene, cascades, index, "FAR");
    }
}

void TerrainPass::draw_casters(const Scene& scene, const ShadowCascades& cascades, int index,
                               std::string_view variant) {
    const int side = effects_.shadow_texels;
    glViewport(index % 2 * side, index / 2 * side, side, side);
    if (!batch_.parts().empty()) {
        shaders_.use("caster.vert", "caster.frag", variant);
        glUniformMatrix4fv(shaders_.location("to_cascade"), 1, GL_FALSE, glm::value_ptr(cascades.to_clip(index)));
        drawer_.draw(batch_, Pick::all, {{.writes_depth = true}, "caster.vert", "caster.frag", variant}, scene.stats);
        batch_.clear();
    }
}

void TerrainPass::draw_known_solids(const Scene& scene) {
    clear_depth();
    materials_.bind(scene.season);
    gather_solids(scene);
    draw_whole_blocks(scene, Pick::seen_before);
}

void TerrainPass::find_hidden(const Scene& scene, const Attachments* target, glm::ivec2 size) {
    drawer_.look_at_depth(scene.view, target, size, scene.stats);
}

/// Near leaves have gaps, through which their far sides show. Far ones are drawn along with the opaque quads.
void TerrainPass::draw_other_solids(const Scene& scene) {
    draw_whole_blocks(scene, Pick::newly_seen);
    for (const VisibleMesh& chunk : scene.chunks) {
        if (is_within(scene.view, chunk, effects_.leaf_reach)) {
            std::ranges::for_each(all_faces, [&](Face face) { batch_.add(chunk, mesh::foliage_group(face)); });
        }
        if (is_within(scene.view, chunk, effects_.plant_reach)) {
            batch_.add(chunk, mesh::plant_group);
        }
    }
    Style cut_out{{.writes_depth = true, .blend = effects_.is_direct() ? Blend::none : Blend::coverage},
                  "surface.vert",
                  "surface.frag",
                  "CUT_OUT"};
    drawer_.draw(batch_, Pick::unhidden, cut_out, scene.stats);
    batch_.clear();
    cut_out.state.culled = GL_BACK;
    draw_group(scene, scene.chunks, mesh::glass_group, cut_out);
}

void TerrainPass::gather_solids(const Scene& scene) {
    const OwnWork timed(scene.stats);
    textured_.clear();
    untextured_.clear();
    distant_.clear();
    canopied_.clear();
    // In a short view the haze thickens too fast to be known from a quad's corners.
    const int textured_reach =
        reach_of(scene.view, scene.view.distance < 5 * chunk_size ? 0 : effects_.untextured_pixels);
    for (const VisibleMesh& chunk : scene.chunks) {
        add_whole_blocks(scene, chunk, is_within(scene.view, chunk, textured_reach) ? textured_ : untextured_);
    }
    for (std::size_t i = 0; i < scene.bricks.size(); ++i) {
        prefetch(std::as_bytes(std::span(scene.bricks[std::min(i + prefetch_lead, scene.bricks.size() - 1)].mesh, 1)));
        const VisibleMesh& brick = scene.bricks[i];
        add_brick(scene.view, brick,
                  brick.mesh->level <= terrain::FarForest::last_level_with_trees ? distant_ : canopied_);
    }
}

void TerrainPass::add_whole_blocks(const Scene& scene, const VisibleMesh& chunk, QuadBatch& batch) const {
    const bool has_whole_leaves = !is_within(scene.view, chunk, effects_.leaf_reach);
    const bool is_coarse =
        has_whole_leaves && !is_within(scene.view, chunk, reach_of(scene.view, effects_.coarse_pixels));
    for (const Face face : all_faces) {
        if (!can_face_eye(scene.view, chunk, face)) {
            continue;
        }
        if (has_whole_leaves) {
            add_dense(chunk, face, is_coarse, batch);
        } else {
            batch.add(chunk, mesh::opaque_group(face));
        }
    }
    scene.stats.chunks_drawn += chunk.mesh->quad_count > 0 ? 1 : 0;
}

void TerrainPass::draw_whole_blocks(const Scene& scene, Pick pick) {
    const DrawState state{.writes_depth = true, .culled = GL_BACK};
    const Style textured{state, "surface.vert", "surface.frag"};
    const Style untextured{state, "distant.vert", "distant.frag"};
    Style distant = effects_.untextured_pixels > 0 ? untextured : textured;
    distant.variant = "FAR";
    drawer_.draw(textured_, pick, textured, scene.stats);
    drawer_.draw(untextured_, pick, untextured, scene.stats);
    drawer_.draw(distant_, pick, distant, scene.stats);
    distant.variant = "FAR MOTTLED";
    drawer_.draw(canopied_, pick, distant, scene.stats);
}

void TerrainPass::draw_water(const Scene& scene) {
    glEnable(GL_POLYGON_OFFSET_FILL);  // behind any glass that it touches
    glPolygonOffset(0, 4);
    Style style{{.writes_depth = true, .culled = scene.immersion ? GLenum{GL_FRONT} : GLenum{GL_BACK}},
                "clear.vert",
                "water.frag",
                scene.immersion ? "FROM_BELOW" : ""};
    draw_group(scene, scene.chunks, mesh::liquid_group, style);
    glDisable(GL_POLYGON_OFFSET_FILL);
    style.variant = scene.immersion ? "FAR FROM_BELOW" : "FAR";
    draw_group(scene, scene.bricks, mesh::liquid_group, style);
}

/// Strict tests leave out the frames, which have written the very same depth.
void TerrainPass::draw_panes(const Scene& scene, bool behind_water) {
    const GLenum test = behind_water ? GL_GREATER : GL_LESS;
    draw_group(scene, scene.chunks, mesh::glass_group,
               {{.depth_test = test, .culled = GL_BACK, .blend = Blend::filter},
                "clear.vert",
                "pane.frag",
                behind_water ? "SUBMERGED" : ""});
}

void TerrainPass::draw_group(const Scene& scene, std::span<const VisibleMesh> meshes, int group, const Style& style) {
    for (const VisibleMesh& visible : meshes) {
        batch_.add(visible, group);
    }
    drawer_.draw(batch_, Pick::unhidden, style, scene.stats);
    batch_.clear();
}

}  // namespace fieldstone::render
