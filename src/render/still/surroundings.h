#pragma once

#include <optional>
#include <vector>

#include "render/gl/attachments.h"
#include "render/gl/shader_program.h"
#include "render/still/tiles.h"

namespace fieldstone::render {

/// The light and the range of what is seen from a still's eye, in one texture of bounded size: a cube map, and above it
/// a view that is somewhat wider than the picture. Bounced light, reflections and bloom are taken from it, so that they
/// are the same in every tile, and include what lies outside the picture.
///
/// A panorama has only the cube, and an isometric picture only the wide view.
class Surroundings {
public:
    /// The wide view reaches this share of the picture's sides beyond each of its edges.
    static constexpr double overhang = 0.125;

    /// Forgets what was drawn, and plans the views for a picture. Throws `OutOfDeviceMemory`.
    void begin(const Frame& frame, const StillOptions& options);

    /// The view to draw and `store` next; null once there is none left.
    [[nodiscard]] const StillTile* next_view() const { return stored_ < views_.size() ? &views_[stored_] : nullptr; }

    /// Takes in the next view, whose light and depth are bound. It changes the bound framebuffer.
    void store(Shaders& shaders);

    /// Binds what surroundings.glsl needs, for a frame whose eye lies `lens_offset` from the picture's. Rays find
    /// nothing until all views are stored.
    void bind(glm::dvec3 lens_offset, double dither) const;

    /// The size of the picture and its overhang, at the resolution of the surroundings.
    [[nodiscard]] glm::ivec2 wide_size() const { return wide_size_; }

    /// Starts to read the range in the middle of the wide view. It changes the bound framebuffer.
    void measure_middle();

    /// That range once the device has it. The call does not wait.
    [[nodiscard]] std::optional<double> middle_range();

private:
    /// The `Surroundings` block of surroundings.glsl, in std140 layout.
    struct Uniforms {
        glm::mat4 to_wide_view{1};
        glm::vec3 lens_offset{};
        float face_side = 0;
        glm::vec2 wide_size{};
        float texel_width = 0;
        float dither = 0;
    };

    std::vector<StillTile> views_;  ///< their origins are in the texture
    std::size_t stored_ = 0;
    glm::ivec2 wide_size_{};
    Uniforms uniforms_;
    Buffer uniform_buffer_;
    std::optional<Attachments> target_;
    Buffer middle_texel_;
    Fence measured_;
    std::optional<double> middle_range_;
};

}  // namespace fieldstone::render
