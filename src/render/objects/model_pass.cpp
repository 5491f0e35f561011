#include "render/objects/model_pass.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "render/gl/draw_state.h"
#include "texture/block_colours.h"

namespace fieldstone::render {
namespace {

void require_valid_instance(const ModelInstance& instance, std::size_t index) {
    if (instance.model == nullptr || instance.model->buffers() == nullptr) {
        throw Error(fmt::format("instance {} of the frame's models has no model", index));
    }
    const glm::dvec3 sum = instance.position + glm::dvec3(glm::dmat4(instance.transform) * glm::dvec4(1));
    if (!std::isfinite(sum.x + sum.y + sum.z + double{instance.opacity})) {
        throw Error(fmt::format(
            "instance {} of the frame's models has an opacity, position or transform that is not finite", index));
    }
}

}  // namespace

void ModelPass::begin_frame(const View& view, std::span<const ModelInstance> instances, float reach) {
    instances_.clear();
    for (std::size_t index = 0; index < instances.size(); ++index) {
        const ModelInstance& instance = instances[index];
        require_valid_instance(instance, index);
        const ModelBuffers& model = *instance.model->buffers();
        glm::mat4x3 to_eye(instance.transform);
        to_eye[3] = glm::dvec3(to_eye[3]) + (instance.position - corner_of(view.block)) - glm::dvec3(view.eye);

        const glm::mat3 stretch(glm::abs(to_eye[0]), glm::abs(to_eye[1]), glm::abs(to_eye[2]));
        const glm::vec3 size = stretch * (model.high - model.low);
        const glm::vec3 low = to_eye * glm::vec4((model.low + model.high) / 2.0f, 1) - size / 2.0f;
        if (glm::length(glm::clamp(glm::vec3(0), low, low + size)) < reach) {
            const glm::vec4 levels =
                glm::clamp(glm::vec4(instance.light.sky, instance.light.lamps) / 15.0f, 0.0f, 1.0f);
            const glm::vec3 tint = glm::vec3(texture::channels_of(instance.tint & 0xffffffU)) / 255.0f;
            instances_.push_back({&model,
                                  view.depth_range_of(low + view.eye, size),
                                  instance.casts_shadow,
                                  low,
                                  size,
                                  {glm::transpose(to_eye), levels, {tint, std::clamp(instance.opacity, 0.0f, 1.0f)}}});
        }
    }
    // The order does not depend on addresses, so surfaces that coincide look the same in every run.
    std::ranges::stable_sort(instances_, {}, [](const Instance& instance) {
        return std::pair(instance.model->vertex_array.name(), instance.range);
    });
}

bool ModelPass::Instance::shades(const ShadowCascades& cascades, int index) const {
    const float side = std::max({size.x, size.y, size.z});
    return casts_shadow && cascades.covers(index, low + (size - side) / 2.0f, side);
}

bool ModelPass::has_casters(const ShadowCascades& cascades) const {
    bool has_any = false;
    for (int index = 0; index < effects_.shadow_cascades && !has_any; ++index) {
        has_any =
            std::ranges::any_of(instances_, [&](const Instance& instance) { return instance.shades(cascades, index); });
    }
    return has_any;
}

bool ModelPass::has_any_in(const View& view) const {
    return std::ranges::any_of(instances_, [&](const Instance& instance) { return instance.is_in(view); });
}

std::size_t ModelPass::draw_where(const auto& is_wanted, const auto& use_program, FrameStats& stats) {
    wanted_.clear();
    attributes_.clear();
    for (const Instance& instance : instances_) {
        if (is_wanted(instance)) {
            wanted_.push_back(&instance);
            attributes_.push_back(instance.attributes);
        }
    }
    if (wanted_.empty()) {
        return 0;
    }
    DrawState{.writes_depth = true}.apply();
    glBindBuffer(GL_ARRAY_BUFFER, attribute_buffer_.name());
    glBufferData(GL_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(attributes_))), attributes_.data(),
                 GL_STREAM_DRAW);
    for (auto first = wanted_.begin(); first != wanted_.end(); ++stats.draw_calls) {
        const Instance& leader = **first;
        const auto end = std::find_if(first, wanted_.end(), [&](const Instance* other) {
            return other->model != leader.model || other->range != leader.range;
        });
        use_program(leader);
        draw_run(*leader.model, first - wanted_.begin(), end - first);
        first = end;
    }
    return wanted_.size();
}

/// OpenGL 3.3 cannot start a draw at a later instance, so the attributes' pointers move instead.
void ModelPass::draw_run(const ModelBuffers& model, std::size_t first, std::size_t count) {
    bind_texture(Unit::model_texture, GL_TEXTURE_2D, model.texture);
    glBindVertexArray(model.vertex_array.name());
    for (GLuint index = 0; index < sizeof(Attributes) / sizeof(glm::vec4); ++index) {
        const GLuint attribute = first_instance_attribute + index;
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
        glVertexAttribPointer(attribute, 4, GL_FLOAT, GL_FALSE, sizeof(Attributes),
                              buffer_offset(first * sizeof(Attributes) + index * sizeof(glm::vec4)));
    }
    glDrawElementsInstanced(GL_TRIANGLES, model.index_count, GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(count));
}

void ModelPass::draw_shadows(const ShadowCascades& cascades, FrameStats& stats) {
    const int side = effects_.shadow_texels;
    glEnable(GL_DEPTH_CLAMP);  // a caster beyond the map's range of depth still shades
    for (int index = 0; index < effects_.shadow_cascades; ++index) {
        glViewport(index % 2 * side, index / 2 * side, side, side);
        const auto use_program = [&](const Instance& first) {
            shaders_.use("model.vert", "model.frag", first.model->is_cut_out ? "CASTER CUT_OUT" : "CASTER");
            glUniformMatrix4fv(shaders_.location("to_cascade"), 1, GL_FALSE, glm::value_ptr(cascades.to_clip(index)));
        };
        draw_where([&](const Instance& instance) { return instance.shades(cascades, index); }, use_program, stats);
    }
    glDisable(GL_DEPTH_CLAMP);
}

void ModelPass::draw(const View& view, FrameStats& stats) {
    const auto may_see = [&](const Instance& instance) { return instance.is_in(view); };
    const auto use_program = [&](const Instance& first) {
        shaders_.use("model.vert", "model.frag",
                     fmt::format("{} {}", first.model->is_cut_out ? "CUT_OUT" : "",
                                 first.range == DepthRange::both ? "BOTH_RANGES" : ""));
        shaders_.set_integer("is_in_outer_range", first.range == DepthRange::outer ? 1 : 0);
    };
    stats.models_drawn += draw_where(may_see, use_program, stats);
}

void ModelPass::draw_as_ghosts(const View& view, FrameStats& stats) {
    constexpr float farthest = 1;
    const glm::vec4 transparent(0);
    DrawState{.writes_depth = true}.apply();
    glClearBufferfv(GL_COLOR, 0, glm::value_ptr(transparent));
    glClearBufferfv(GL_DEPTH, 0, &farthest);
    shaders_.use("model.vert", "ghost_model.frag", "GHOST");
    draw_where([&](const Instance& instance) { return instance.is_in(view); }, [](const Instance& /*first*/) {}, stats);
}

}  // namespace fieldstone::render
