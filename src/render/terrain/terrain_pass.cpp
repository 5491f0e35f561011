#include "render/terrain/terrain_pass.h"

#include <algorithm>
#include <utility>

#include <glm/geometric.hpp>

#include "base/prefetch.h"
#include "render/cpu_timer.h"

namespace fieldstone::render {
namespace {

bool can_face_eye(const View& view, const VisibleMesh& chunk, Face face) {
    const float eye = view.viewpoint[axis_of(face)] - chunk.origin[axis_of(face)];
    return is_positive(face) ? eye > 0 : eye < chunk.mesh->side();
}

bool is_within(const View& view, const VisibleMesh& chunk, int reach) {
    const glm::vec3 nearest = glm::clamp(view.eye, chunk.origin, chunk.origin + float{chunk_size});
    return glm::distance(view.eye, nearest) < static_cast<float>(reach);
}

/// In a short view the haze thickens too fast to be known from a quad's corners.
bool has_sudden_haze(const View& view) {
    return view.distance < 5 * chunk_size;
}

/// The distance at which a block shrinks to some pixels; for 0 pixels, the limit of the world.
int reach_of(const View& view, double pixels) {
    return pixels > 0 ? std::max(static_cast<int>(view.pixels_per_block / pixels), chunk_size) : world_limit;
}

/// Where the eye is level with a brick, some of a group's clusters face the eye and some face away.
void add_facing(const View& view, const VisibleMesh& brick, Face face, QuadBatch& batch) {
    const int axis = axis_of(face);
    const int group = mesh::opaque_group(face);
    const float across = (view.viewpoint[axis] - brick.origin[axis]) / brick.mesh->side();
    if (across < 0 || across > 1) {
        return batch.add(brick, group);
    }
    const float eye = across * mesh::Cluster::parts + mesh::Cluster::margin;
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
    batch.add(brick, mesh::slope_group);
    for (const Face face : all_faces) {
        const float eye = view.viewpoint[axis_of(face)] - brick.origin[axis_of(face)];
        if ((brick.caps >> index_of(face) & 1U) != 0 && (is_positive(face) ? eye > brick.mesh->side() : eye < 0)) {
            batch.add(brick, mesh::cap_group(face));
        }
    }
}

/// A brick gets new caps when its neighbours begin to fade. Fading meshes hide nothing, so the caps are drawn first,
/// and hide in their place.
void note_new_caps(const VisibleMesh& brick) {
    const PooledMesh& pooled = *brick.mesh;
    const int new_caps = brick.caps & ~std::exchange(pooled.last_caps, brick.caps);
    for_each_bit(static_cast<std::uint32_t>(new_caps), [&](int side) {
        const int group = mesh::cap_group(all_faces[side]);
        for (std::uint32_t i = pooled.cluster_starts[group]; i < pooled.cluster_starts[group + 1]; ++i) {
            pooled.clusters[i].was_seen = 1;
        }
        pooled.whole.was_seen = 1;
    });
}

void for_each_mesh(const Scene& scene, const auto& visit) {
    for (const std::span<const VisibleMesh> meshes : {scene.chunks, scene.bricks}) {
        for (std::size_t i = 0; i < meshes.size(); ++i) {
            prefetch(std::as_bytes(std::span(meshes[std::min(i + prefetch_lead, meshes.size() - 1)].mesh, 1))
                         .first(3 * cache_line));
            visit(meshes[i]);
        }
    }
}

}  // namespace

void TerrainPass::draw_previously_visible_solids(const Scene& scene) {
    DrawState{.writes_depth = true}.apply();
    glClear(GL_DEPTH_BUFFER_BIT);
    bind_materials(scene);
    gather_seen_solids(scene);
    draw_whole_blocks(scene, CullPhase::seen_before);
}

void TerrainPass::draw_remaining_solids(const Scene& scene) {
    gather_emerging_solids(scene);
    draw_whole_blocks(scene, CullPhase::newly_seen);
    draw_cut_outs(scene);
    for_each_fading(scene, [&](const Scene& part) {
        gather_unhidden_solids(part);
        draw_whole_blocks(part, CullPhase::unhidden);
        draw_cut_outs(part);
    });
}

void TerrainPass::draw_sketch(const Scene& scene) {
    const DrawState state{.writes_depth = true, .culled = GL_BACK};
    state.apply();
    glClear(GL_DEPTH_BUFFER_BIT);
    bind_materials(scene);
    for (const VisibleMesh& brick : scene.bricks) {
        add_brick(scene.view, brick, batch_);
        batch_.add(brick, mesh::liquid_group);
    }
    drawer_.draw(batch_, CullPhase::all, {state, "untextured.vert", "untextured.frag", "FAR"}, scene.stats);
    batch_.clear();
}

void TerrainPass::rehearse_solids(const Scene& scene) {
    begin_solids(scene);
    for_each_mesh(scene, [&](const VisibleMesh& visible) { gather(scene, visible); });
    draw_whole_blocks(scene, CullPhase::all);
    draw_cut_outs(scene);
}

void TerrainPass::for_each_fading(const Scene& scene, const std::function<void(const Scene&)>& draw) {
    for (const FadingMeshes& side : scene.fading) {
        drawer_.set_fading(&side);
        draw(scene.with_only(side));
        drawer_.set_fading(nullptr);
    }
}

/// Near leaves have gaps, through which their far sides show. Far leaves are drawn along with the opaque quads.
void TerrainPass::draw_cut_outs(const Scene& scene) {
    for (const VisibleMesh& chunk : scene.chunks) {
        if (is_within(scene.view, chunk, effects_.leaf_reach)) {
            std::ranges::for_each(all_faces, [&](Face face) { batch_.add(chunk, mesh::foliage_group(face)); });
        }
        if (is_within(scene.view, chunk, effects_.plant_reach)) {
            batch_.add(chunk, mesh::plant_group);
        }
    }
    DrawStyle cut_out{{.writes_depth = true, .blend = effects_.samples > 1 ? Blend::coverage : Blend::none},
                      "surface.vert",
                      "surface.frag",
                      "CUT_OUT"};
    drawer_.draw(batch_, CullPhase::unhidden, cut_out, scene.stats);
    batch_.clear();
    cut_out.state.culled = GL_BACK;
    draw_group(scene, scene.chunks, mesh::glass_group, cut_out);
    cut_out.variant = "CUT_OUT SHAPED";
    draw_group(scene, scene.chunks, mesh::shaped_glass_group, cut_out);
}

void TerrainPass::begin_solids(const Scene& scene) {
    for (SplitBatch* const batch : {&textured_, &untextured_, &distant_}) {
        batch->narrow.clear();
        batch->wide.clear();
    }
    shaped_.clear();
    crowns_.clear();
    untested_.clear();
    scene.stats.chunks_drawn +=
        std::ranges::count_if(scene.chunks, [](const VisibleMesh& chunk) { return chunk.mesh->quad_count > 0; });
}

void TerrainPass::gather_seen_solids(const Scene& scene) {
    const CpuTimer timed(scene.stats);
    begin_solids(scene);
    for_each_mesh(scene, [&](const VisibleMesh& visible) {
        note_new_caps(visible);
        if (!drawer_.culls_meshes() || std::exchange(visible.mesh->whole.was_seen, 0) != 0) {
            gather(scene, visible);
        } else {
            untested_.push_back(visible);
        }
    });
}

/// Most meshes in view stay hidden from frame to frame, and one test of each then spares all work on its clusters.
void TerrainPass::gather_emerging_solids(const Scene& scene) {
    const CpuTimer timed(scene.stats);
    drawer_.remove_hidden(untested_);
    for (const VisibleMesh& visible : untested_) {
        prefetch(std::as_bytes(std::span(visible.mesh->clusters)));
    }
    for (const VisibleMesh& visible : untested_) {
        for (mesh::Cluster& cluster : visible.mesh->clusters) {
            cluster.was_seen = 0;  // none has been drawn in this frame
        }
        gather(scene, visible);
    }
}

void TerrainPass::gather_unhidden_solids(const Scene& scene) {
    const CpuTimer timed(scene.stats);
    begin_solids(scene);
    for_each_mesh(scene, [&](const VisibleMesh& visible) { untested_.push_back(visible); });
    drawer_.remove_hidden(untested_);
    for (const VisibleMesh& visible : untested_) {
        gather(scene, visible);
    }
    drawer_.prepare_for_end_of_fade(untested_);
}

void TerrainPass::gather(const Scene& scene, const VisibleMesh& visible) {
    if (visible.mesh->level > 0) {
        add_brick(scene.view, visible, part_for(scene, visible, distant_));
        crowns_.add(visible, mesh::crown_group);
        return;
    }
    const int textured_reach = reach_of(scene.view, has_sudden_haze(scene.view) ? 0 : effects_.untextured_pixels);
    add_whole_blocks(
        scene, visible,
        part_for(scene, visible, is_within(scene.view, visible, textured_reach) ? textured_ : untextured_));
    shaped_.add(visible, mesh::shape_group);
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
            batch.add_dense(chunk, face, is_coarse);
        } else {
            batch.add(chunk, mesh::opaque_group(face));
        }
    }
}

void TerrainPass::draw_whole_blocks(const Scene& scene, CullPhase phase) {
    const DrawState state{.writes_depth = true, .culled = GL_BACK};
    const DrawStyle textured{state, "surface.vert", "surface.frag"};
    const DrawStyle untextured{state, "untextured.vert", "untextured.frag"};
    DrawStyle distant = effects_.untextured_pixels > 0 ? untextured : textured;
    distant.variant = "FAR";
    draw_split(scene, textured_, phase, textured);
    drawer_.draw(shaped_, phase, {state, "surface.vert", "surface.frag", "SHAPED"}, scene.stats);
    draw_split(scene, untextured_, phase, untextured);
    draw_split(scene, distant_, phase, distant);
    distant.variant = "FAR CROWNS";
    drawer_.draw(crowns_, phase, distant, scene.stats);
}

QuadBatch& TerrainPass::part_for(const Scene& scene, const VisibleMesh& visible, SplitBatch& batch) const {
    const bool is_wide = visible.mesh->has_wide_tops || has_sudden_haze(scene.view);
    return is_wide && effects_.is_direct() && effects_.far_light_side > 0 ? batch.wide : batch.narrow;
}

void TerrainPass::draw_split(const Scene& scene, const SplitBatch& batch, CullPhase phase, DrawStyle style) {
    drawer_.draw(batch.narrow, phase, style, scene.stats);
    const std::string per_pixel = std::string(style.variant) + " SUN_PER_PIXEL";
    style.variant = per_pixel;
    drawer_.draw(batch.wide, phase, style, scene.stats);
}

void TerrainPass::draw_water(const Scene& scene) {
    glEnable(GL_POLYGON_OFFSET_FILL);  // behind any glass that it touches
    glPolygonOffset(0, 4);
    DrawStyle style{{.writes_depth = true, .culled = scene.immersion ? GLenum{GL_FRONT} : GLenum{GL_BACK}},
                    "translucent.vert",
                    "water.frag",
                    scene.immersion ? "FROM_BELOW" : ""};
    draw_group(scene, scene.chunks, mesh::liquid_group, style);
    glDisable(GL_POLYGON_OFFSET_FILL);
    style.variant = scene.immersion ? "FAR FROM_BELOW" : "FAR";
    draw_group(scene, scene.bricks, mesh::liquid_group, style);
    for_each_fading(scene, [&](const Scene& part) { draw_water(part); });
}

/// Strict depth tests leave out the frames of the glass, which have written the very same depth.
void TerrainPass::draw_panes(const Scene& scene, bool behind_water) {
    const GLenum test = behind_water ? GL_GREATER : GL_LESS;
    const auto draw = [&](Blend blend, const std::string& variant) {
        DrawStyle style{
            {.depth_test = test, .culled = GL_BACK, .blend = blend}, "translucent.vert", "glass.frag", variant};
        draw_group(scene, scene.chunks, mesh::glass_group, style);
        const std::string of_shapes = variant + " SHAPED";
        style.variant = of_shapes;
        draw_group(scene, scene.chunks, mesh::shaped_glass_group, style);
        const std::string of_bricks = variant + " FAR";
        style.variant = of_bricks;
        draw_group(scene, scene.bricks, mesh::glass_group, style);
    };
    draw(Blend::multiply, behind_water ? "SUBMERGED" : "");
    draw(Blend::add, behind_water ? "SUBMERGED ADDING" : "ADDING");
    for_each_fading(scene, [&](const Scene& part) { draw_panes(part, behind_water); });
}

void TerrainPass::draw_group(const Scene& scene, std::span<const VisibleMesh> meshes, int group,
                             const DrawStyle& style) {
    for (const VisibleMesh& visible : meshes) {
        batch_.add(visible, group);
    }
    drawer_.draw(batch_, CullPhase::unhidden, style, scene.stats);
    batch_.clear();
}

}  // namespace fieldstone::render
