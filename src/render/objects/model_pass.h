#pragma once

#include "render/gl/shader_program.h"
#include "render/objects/model_buffers.h"
#include "render/terrain/shadow_cascades.h"

namespace fieldstone::render {

/// Draws a game's models, with one instanced draw for all instances of a model that share a range of depth.
class ModelPass {
public:
    /// `shaders` must outlive the pass.
    ModelPass(Shaders& shaders, const Effects& effects) : shaders_(shaders), effects_(effects) {}

    /// Takes the instances of a frame that lie within `reach` of the eye, for the calls below. Throws `Error` for an
    /// instance without a model, or with a number that is not finite.
    void begin_frame(const View& view, std::span<const ModelInstance> instances, float reach);

    /// Whether any instance may be in the frustum.
    [[nodiscard]] bool has_any_in(const View& view) const;

    /// Whether any instance can shade something in a cascade.
    [[nodiscard]] bool has_casters(const ShadowCascades& cascades) const;

    /// Adds the instances to the bound shadow map.
    void draw_shadows(const ShadowCascades& cascades, FrameStats& stats);

    /// Draws the instances that may be in the frustum.
    void draw(const View& view, FrameStats& stats);

    /// Clears the bound target, and leaves the colour, opacity and depth of the nearest surfaces in it.
    void draw_as_ghosts(const View& view, FrameStats& stats);

private:
    /// The per-instance attributes of model.vert.
    struct Attributes {
        glm::mat3x4 rows;  ///< of the transform to a position relative to the eye
        glm::vec4 light_levels;
        glm::vec4 tint;  ///< with the opacity
    };

    struct Instance {
        const ModelBuffers* model = nullptr;
        DepthRange range = DepthRange::inner;
        bool casts_shadow = true;
        glm::vec3 low{};  ///< the lowest corner of its bounding box, relative to the eye
        glm::vec3 size{};
        Attributes attributes{};

        [[nodiscard]] bool shades(const ShadowCascades& cascades, int index) const;
        [[nodiscard]] bool is_in(const View& view) const { return view.may_see(low + view.eye, size); }
    };

    /// Draws the instances that pass a test, and returns their number. `use_program(first)` is called before each
    /// draw, with its first instance.
    std::size_t draw_where(const auto& is_wanted, const auto& use_program, FrameStats& stats);
    static void draw_run(const ModelBuffers& model, std::size_t first, std::size_t count);

    Shaders& shaders_;
    Effects effects_;
    std::vector<Instance> instances_;  ///< those that one draw can take are adjacent
    std::vector<const Instance*> wanted_;
    std::vector<Attributes> attributes_;  ///< of `wanted_`
    Buffer attribute_buffer_;
};

}  // namespace fieldstone::render
