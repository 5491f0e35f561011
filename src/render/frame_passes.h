#pragma once

#include "render/far_light/far_light.h"
#include "render/frame_uniforms.h"
#include "render/gl/render_graph.h"
#include "render/objects/model_pass.h"
#include "render/shader_prelude.h"
#include "render/still/shadow_aim.h"
#include "render/terrain/shadow_pass.h"
#include "render/terrain/terrain_pass.h"

namespace fieldstone::render {

/// The passes of a frame at one quality, and all that they keep between frames.
class FramePasses {
public:
    /// `path`, `world` and `pool` must outlive the passes.
    FramePasses(GlPath& path, world::WorldStreamer& world, const MeshPool& pool, const Effects& effects,
                Culling culling)
        : effects_(effects),
          shaders_(shader_prelude(effects, QuadDrawer::quads_per_packet(effects, culling))),
          drawer_(path, pool, shaders_, effects, culling),
          shadows_(drawer_, pool, shaders_, effects),
          terrain_(path, drawer_, effects),
          far_light_(world, pool, effects) {
        shaders_.switch_macro("FLAT_UNIFORMS", !is_webgl && effects.is_direct() && is_software_rendering() &&
                                                   has_room_for_flat_uniforms());
    }

    /// Draws a frame into the bound framebuffer. Unless `is_final`, its far light may lag a little. This method and the
    /// constructor throw `OutOfDeviceMemory`.
    void draw(const Frame& frame, const Scene& scene, const Sky& sky, bool is_final);

    /// Has the driver compile the programs that a scene's terrain needs, and changes no pixel. The effects must be
    /// direct, and a frame must have been drawn into the bound framebuffer.
    void rehearse(const Frame& frame, const Scene& scene);

    [[nodiscard]] const Effects& effects() const { return effects_; }

    // For stills, whose frames end in `light` instead of the bound framebuffer.
    void aim_shadows(const ShadowAim& aim) { aim_ = aim; }
    [[nodiscard]] const Attachments& light() const { return targets_.at("scene"); }
    [[nodiscard]] Shaders& shaders() { return shaders_; }

private:
    using Image = RenderGraph::Image;

    [[nodiscard]] static bool has_room_for_flat_uniforms();

    /// What the steps of one `draw` share.
    struct Context {
        const Frame& frame;
        const Scene& scene;
        Atmosphere atmosphere;
        RenderGraph graph;
        std::vector<RenderGraph::Read> shadows;  ///< the shadow map and the light shafts, if there are any
    };

    // Each of these methods adds passes to the graph, and returns the image that the last pass leaves.
    [[nodiscard]] Image add_shadows(Context& context, const Sky& sky);
    [[nodiscard]] Image add_light_shafts(Context& context);
    [[nodiscard]] Image add_solids_and_sky(Context& context, Image picture);
    [[nodiscard]] Image add_terrain(Context& context, Image picture);
    [[nodiscard]] Image add_sketch(Context& context, Image picture);
    [[nodiscard]] Image add_sky(Context& context, Image picture);
    [[nodiscard]] Image add_sky_over_haze(Context& context, Image picture);
    [[nodiscard]] Image add_water_and_glass(Context& context, Image picture);
    [[nodiscard]] Image add_precipitation(Context& context, Image picture);
    [[nodiscard]] Image add_underwater_fog(Context& context, Image picture);
    [[nodiscard]] Image add_tone_mapping(Context& context, Image picture, Image screen);
    [[nodiscard]] Image add_ghost_models(Context& context, Image screen);
    [[nodiscard]] Image add_marks(Context& context, Image screen);

    // Copies of a picture that a pass can sample: of its colour and depth, and of its depth alone.
    [[nodiscard]] Image backdrop_of(Context& context, Image picture) const;
    [[nodiscard]] static Image depth_of(Context& context, Image picture);

    Effects effects_;
    ShadowAim aim_;
    Shaders shaders_;
    QuadDrawer drawer_;
    ShadowPass shadows_;
    TerrainPass terrain_;
    FarLight far_light_;
    ModelPass models_{shaders_, effects_};
    ModelPass ghost_models_{shaders_, effects_};
    FrameUniforms uniforms_;
    TargetCache targets_;
    PassTimer timer_;
};

}  // namespace fieldstone::render
