#include "render/terrain/shadow_pass.h"

#include <algorithm>
#include <iterator>

#include <glm/gtc/type_ptr.hpp>

#include "base/hash.h"

namespace fieldstone::render {
namespace {

constexpr DrawState casting{.writes_depth = true};

/// Clears the depth of a cascade's quarter of the bound map, and draws there from now on.
void clear_quarter(int index, int side) {
    casting.apply();
    glViewport(index % 2 * side, index / 2 * side, side, side);
    glScissor(index % 2 * side, index / 2 * side, side, side);
    glEnable(GL_SCISSOR_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

}  // namespace

void ShadowPass::draw(const Scene& scene, const ShadowCascades& cascades) {
    glBindBufferBase(GL_UNIFORM_BUFFER, shadow_uniforms_binding, uniforms_.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof(cascades.uniforms), &cascades.uniforms, GL_STREAM_DRAW);
    for (int index = 0; index < effects_.shadow_cascades; ++index) {
        if (const Contents contents = cover(scene, cascades, index, casters_);
            std::exchange(drawn_[index], contents) != contents) {
            draw_cascade(scene, cascades, index);
        }
    }
}

TargetFormat ShadowPass::tint_format() const {
    return {glm::ivec2(effects_.shadow_texels), GL_RGBA8, GL_DEPTH_COMPONENT24};
}

void ShadowPass::draw_tints(const Scene& scene, const ShadowCascades& cascades) {
    for (int index = 0; index < effects_.shadow_cascades; ++index) {
        if (const Contents contents = cover(scene, cascades, index, tinting_);
            std::exchange(drawn_tints_[index], contents) != contents) {
            draw_tint_cascade(scene, cascades, index);
        }
    }
}

ShadowPass::Contents ShadowPass::cover(const Scene& scene, const ShadowCascades& cascades, int index,
                                       std::span<const VisibleMesh> meshes) {
    Contents contents{cascades.squares[index]};
    covered_.clear();
    for (const VisibleMesh& caster : meshes) {
        if (cascades.covers(index, caster.origin - scene.view.eye, caster.mesh->side())) {
            covered_.push_back(caster);
            contents.casters += scramble(caster.mesh->serial);  // a sum, since the casters' order does not matter
        }
    }
    return contents;
}

void ShadowPass::find_casters(const Scene& scene) {
    constexpr int last_level = 2;
    casters_.clear();
    for (const auto& [position, chunk] : pool_.chunks()) {
        if (chunk.sees_sky && chunk.mesh.quad_count > 0 && scene.selection.has_chunk(position)) {
            casters_.push_back({&chunk.mesh, scene.view.relative(origin_of(position))});
        }
    }
    for (const world::ShownBrick& brick :
         scene.selection.bricks([](TilePos tile, Extent /*storeys*/) { return tile.level <= last_level; })) {
        casters_.push_back({&pool_.brick(brick.id), scene.view.relative(brick.origin)});
    }
    tinting_.clear();
    std::ranges::copy_if(casters_, std::back_inserter(tinting_),
                         [](const VisibleMesh& caster) { return caster.mesh->has_tints; });
    if (tinting_.empty()) {
        drawn_tints_ = {};
    }
}

void ShadowPass::draw_cascade(const Scene& scene, const ShadowCascades& cascades, int index) {
    clear_quarter(index, effects_.shadow_texels);
    for (const bool is_far : {false, true}) {
        for (const VisibleMesh& caster : covered_) {
            for (int axis = 0; axis < 3 && (caster.mesh->level > 0) == is_far; ++axis) {
                batch_.add_dense(caster, face_on(axis, cascades.squares[index].towards_light[axis] > 0), !is_far);
            }
            if (is_far && caster.mesh->level > 0) {
                batch_.add(caster, mesh::slope_group);
            }
        }
        draw_batch(scene, cascades, index, {casting, "caster.vert", "caster.frag", is_far ? "FAR" : ""});
    }
    std::ranges::for_each(covered_, [&](const VisibleMesh& caster) { batch_.add(caster, mesh::shape_group); });
    draw_batch(scene, cascades, index, {casting, "caster.vert", "caster.frag", "SHAPED"});
}

/// The colours need no clearing, since they count only behind the depth of their glass.
void ShadowPass::draw_tint_cascade(const Scene& scene, const ShadowCascades& cascades, int index) {
    clear_quarter(index, effects_.shadow_texels / 2);
    for (const bool is_far : {false, true}) {
        for (const VisibleMesh& caster : covered_) {
            if ((caster.mesh->level > 0) == is_far) {
                batch_.add(caster, mesh::glass_group);
            }
        }
        draw_batch(scene, cascades, index, {casting, "tint.vert", "tint.frag", is_far ? "FAR" : ""});
    }
    std::ranges::for_each(covered_, [&](const VisibleMesh& caster) { batch_.add(caster, mesh::shaped_glass_group); });
    draw_batch(scene, cascades, index, {casting, "tint.vert", "tint.frag", "SHAPED"});
}

void ShadowPass::draw_batch(const Scene& scene, const ShadowCascades& cascades, int index, const DrawStyle& style) {
    if (!batch_.parts().empty()) {
        const std::size_t quads_before = scene.stats.quads_drawn;
        shaders_.use(style.vertex_file, style.fragment_file, style.variant);
        glUniformMatrix4fv(shaders_.location("to_cascade"), 1, GL_FALSE, glm::value_ptr(cascades.to_clip(index)));
        shaders_.set("texel_blocks", cascades.uniforms.cascades[index].w);
        drawer_.draw(batch_, CullPhase::all, style, scene.stats);
        scene.stats.shadow_quads += scene.stats.quads_drawn - quads_before;
    }
    batch_.clear();
}

}  // namespace fieldstone::render
