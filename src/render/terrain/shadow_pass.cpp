#include "render/terrain/shadow_pass.h"

#include <glm/gtc/type_ptr.hpp>

#include "base/hash.h"

namespace fieldstone::render {

void ShadowPass::draw(const Scene& scene, const ShadowCascades& cascades) {
    glBindBufferBase(GL_UNIFORM_BUFFER, shadow_uniforms_binding, uniforms_.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof(cascades.uniforms), &cascades.uniforms, GL_STREAM_DRAW);
    find_casters(scene);
    for (int index = 0; index < effects_.shadow_cascades; ++index) {
        Contents contents{cascades.squares[index]};
        covered_.clear();
        for (const VisibleMesh& caster : casters_) {
            if (cascades.covers(index, caster.origin - scene.view.eye, caster.mesh->side())) {
                covered_.push_back(caster);
                contents.casters += scramble(caster.mesh->serial);  // a sum, since the casters' order does not matter
            }
        }
        if (std::exchange(drawn_[index], contents) != contents) {
            draw_cascade(scene, cascades, index);
        }
    }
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
}

void ShadowPass::draw_cascade(const Scene& scene, const ShadowCascades& cascades, int index) {
    const int side = effects_.shadow_texels;
    const DrawState state{.writes_depth = true};
    state.apply();
    glViewport(index % 2 * side, index / 2 * side, side, side);
    glScissor(index % 2 * side, index / 2 * side, side, side);
    glEnable(GL_SCISSOR_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);

    const std::size_t quads_before = scene.stats.quads_drawn;
    const auto draw_batch = [&](std::string_view variant) {
        if (!batch_.parts().empty()) {
            const DrawStyle style{state, "caster.vert", "caster.frag", variant};
            shaders_.use(style.vertex_file, style.fragment_file, style.variant);
            glUniformMatrix4fv(shaders_.location("to_cascade"), 1, GL_FALSE, glm::value_ptr(cascades.to_clip(index)));
            drawer_.draw(batch_, CullPhase::all, style, scene.stats);
        }
        batch_.clear();
    };
    for (const bool is_far : {false, true}) {
        for (const VisibleMesh& caster : covered_) {
            for (int axis = 0; axis < 3 && (caster.mesh->level > 0) == is_far; ++axis) {
                batch_.add_dense(caster, face_on(axis, cascades.squares[index].towards_light[axis] > 0), !is_far);
            }
        }
        draw_batch(is_far ? "FAR" : "");
    }
    std::ranges::for_each(covered_, [&](const VisibleMesh& caster) { batch_.add(caster, mesh::shape_group); });
    draw_batch("SHAPED");
    scene.stats.shadow_quads += scene.stats.quads_drawn - quads_before;
}

}  // namespace fieldstone::render
