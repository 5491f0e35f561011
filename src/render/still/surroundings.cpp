#include "render/still/surroundings.h"

#include <array>

#include "render/gl/draw_state.h"

namespace fieldstone::render {
namespace {

/// The picture's part of the wide view has at most this many texels a side, and about as many in all as 1280x720.
constexpr double most_wide_side = 1280;
constexpr double most_wide_texels = 1280 * 720;

constexpr int side_of_hidden_faces = 128;
constexpr int most_face_side = 768;

/// As in surroundings.glsl.
constexpr double range_unit = 8;
constexpr std::array<Look, 6> cube_looks{{{0, 0}, {90, 0}, {180, 0}, {270, 0}, {0, 90}, {0, -90}}};

glm::ivec2 wide_size_for(glm::dvec2 size) {
    const double scale =
        std::min({1.0, most_wide_side / std::max(size.x, size.y), std::sqrt(most_wide_texels / (size.x * size.y))});
    return glm::max(glm::ivec2(glm::round(size * scale * (1 + 2 * Surroundings::overhang))), 8);
}

int face_side_for(glm::ivec2 size, StillProjection projection) {
    switch (projection) {
        case StillProjection::panorama: return std::min(size.y * 2 / 3, most_face_side);
        case StillProjection::isometric: return 0;
        default: return side_of_hidden_faces;
    }
}

}  // namespace

void Surroundings::begin(const Frame& frame, const StillOptions& options) {
    views_.clear();
    stored_ = 0;
    measured_.reset();
    middle_range_.reset();
    wide_size_ = wide_size_for(frame.size);

    const int side = face_side_for(frame.size, options.projection);
    for (int face = 0; face < 6 && side > 0; ++face) {
        views_.push_back({side * glm::ivec2(face % 3, face / 3),
                          glm::ivec2(side),
                          {frame.camera.eye, cube_looks.at(face)},
                          {glm::dvec2(-1), glm::dvec2(1)},
                          glm::ivec2(side)});
    }
    glm::ivec2 size = side * glm::ivec2(3, 2);
    uniforms_ = {.face_side = static_cast<float>(side), .texel_width = 2.0f / static_cast<float>(std::max(side, 1))};
    if (options.projection != StillProjection::panorama) {
        const Framing wide = still_framing(frame, options).part(glm::dvec2(-overhang), glm::dvec2(1 + overhang));
        views_.push_back({{0, size.y}, wide_size_, frame.camera, wide, wide_size_});
        size = {std::max(size.x, wide_size_.x), size.y + wide_size_.y};
        const View view(frame.camera, wide_size_, 1, wide);
        uniforms_.to_wide_view = view.to_clip;
        uniforms_.wide_size = wide_size_;
        uniforms_.texel_width = static_cast<float>(1 / view.pixels_per_block);
    }
    if (const TargetFormat format{size, GL_RGBA16F}; !target_ || target_->format() != format) {
        target_.emplace(format);
    }
}

void Surroundings::store(Shaders& shaders) {
    const StillTile& view = views_.at(stored_++);
    glBindFramebuffer(GL_FRAMEBUFFER, target_.value().framebuffer());
    glViewport(view.origin.x, view.origin.y, view.size.x, view.size.y);
    DrawState{.depth_test = GL_ALWAYS}.apply();
    shaders.use("screen.vert", "store_surroundings.frag");
    shaders.set("range_unit", range_unit);
    shaders.draw_vertices(0, 3);
}

void Surroundings::bind(glm::dvec3 lens_offset, double dither) const {
    Uniforms block = next_view() != nullptr ? Uniforms() : uniforms_;
    block.lens_offset = lens_offset;
    block.dither = static_cast<float>(dither);
    glBindBufferBase(GL_UNIFORM_BUFFER, surroundings_uniforms_binding, uniform_buffer_.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof(block), &block, GL_STREAM_DRAW);
    bind_texture(Unit::surroundings, GL_TEXTURE_2D, target_.value().colour());
}

void Surroundings::measure_middle() {
    const glm::ivec2 middle = views_.back().origin + views_.back().size / 2;
    glBindFramebuffer(GL_FRAMEBUFFER, target_.value().framebuffer());
    glBindBuffer(GL_PIXEL_PACK_BUFFER, middle_texel_.name());
    glBufferData(GL_PIXEL_PACK_BUFFER, sizeof(glm::vec4), nullptr, GL_STREAM_READ);
    glReadPixels(middle.x, middle.y, 1, 1, GL_RGBA, GL_FLOAT, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    measured_ = make_fence();
    glFlush();
}

std::optional<double> Surroundings::middle_range() {
    if (measured_ && has_passed(measured_)) {
        measured_.reset();
        glm::vec4 texel{};
        glBindBuffer(GL_PIXEL_PACK_BUFFER, middle_texel_.name());
        glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, sizeof(texel), &texel);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        middle_range_ = range_unit * texel.a;
    }
    return middle_range_;
}

}  // namespace fieldstone::render
