#include "render/frame_passes.h"

#include <limits>

#include "render/bloom.h"
#include "render/cpu_timer.h"
#include "render/marks.h"
#include "render/objects/figures.h"
#include "render/objects/particles.h"
#include "render/sky/sky_pass.h"

namespace fieldstone::render {
namespace {

constexpr GLenum depth_format = GL_DEPTH_COMPONENT24;
constexpr GLenum light_format = GL_RGBA16F;

/// The shadow maps turn with the sun once a minute of its day, and are still in between.
Moment to_the_minute(Moment moment) {
    moment.hours = std::round(moment.hours * 60) / 60;
    return moment;
}

}  // namespace

/// With them, surface.vert writes 76 components besides its position, and OpenGL 3.3 guarantees only 64.
bool FramePasses::has_room_for_flat_uniforms() {
    constexpr int components = 80;
    return gl_integer(GL_MAX_VERTEX_OUTPUT_COMPONENTS) >= components &&
           gl_integer(GL_MAX_FRAGMENT_INPUT_COMPONENTS) >= components;
}

void FramePasses::draw(const Frame& frame, const Scene& scene, const Sky& sky, bool is_final) {
    models_.begin_frame(scene.view, frame.models, scene.view.distance);
    ghost_models_.begin_frame(scene.view, frame.ghost_models, std::numeric_limits<float>::max());
    Context context{frame, scene,
                    uniforms_.bind({frame.size, scene.view.to_clip, frame.camera.eye, scene.view.distance, sky,
                                    frame.moment, scene.immersion.has_value(), scene.view.ranges, frame.exposure})};
    if (effects_.shadow_cascades > 0) {
        context.shadows.push_back({.image = add_shadows(context, sky), .depth = Unit::shadow_map});
    }
    if (effects_.far_light_side > 0) {
        const CpuTimer timed(scene.stats);
        far_light_.bind(frame, sky, scene.revision, is_final);
    }
    if (effects_.far_light_side > 0 && !effects_.is_direct() && !effects_.is_parallel) {
        context.shadows.push_back({add_light_shafts(context), Unit::light_shafts});
    }
    const Image screen = context.graph.screen(frame.size);
    Image picture = effects_.is_direct()
                        ? screen
                        : context.graph.target("scene", {frame.size, light_format, depth_format, effects_.samples});
    picture = add_solids_and_sky(context, picture);
    picture = scene.is_sketch ? picture : add_water_and_glass(context, picture);
    picture = scene.immersion ? add_underwater_fog(context, picture) : add_precipitation(context, picture);
    if (!effects_.is_still) {
        picture = effects_.is_direct() ? picture : add_tone_mapping(context, picture, screen);
        picture = ghost_models_.has_any_in(scene.view) ? add_ghost_models(context, picture) : picture;
        picture = frame.selected || frame.outlined || !frame.ghosts.empty() ? add_marks(context, picture) : picture;
    }

    glDisable(GL_SCISSOR_TEST);  // the first pass may be a copy, which sets no state
    context.graph.run(picture, targets_, frame.times_passes ? &timer_ : nullptr);
    DrawState{.writes_depth = true}.apply();
    if (frame.times_passes) {
        timer_.end_frame(scene.stats);
    }
}

void FramePasses::rehearse(const Frame& frame, const Scene& scene) {
    Context context{frame, scene};
    const Image solids =
        context.graph.pass("solids", {}, context.graph.screen(frame.size), [&] { terrain_.rehearse_solids(scene); });
    drawer_.set_rehearsing(true);
    context.graph.run(add_water_and_glass(context, solids), targets_, nullptr);
    drawer_.set_rehearsing(false);
}

FramePasses::Image FramePasses::add_shadows(Context& context, const Sky& sky) {
    const TargetFormat format{
        .size = glm::ivec2(2 * effects_.shadow_texels), .depth = depth_format, .is_shadow_map = true};
    const glm::vec3 light = aim_.turn(Atmosphere::at(sky, to_the_minute(context.frame.moment)).light_direction);
    const ShadowCascades cascades(aim_.camera(context.frame.camera, light), light, context.scene.view.distance,
                                  effects_);
    shadows_.find_casters(context.scene);
    shaders_.switch_macro("HAS_TINTS", shadows_.has_tints());
    const Moment& moment = context.frame.moment;
    shaders_.switch_macro("HAS_RAIN_OR_SNOW", moment.weather.wetness > 0 || moment.weather.snow_cover > 0 ||
                                                  moment.season == Season::winter);
    const Image of_terrain =
        context.graph.pass("shadows", {}, context.graph.target("terrain shadows", format), [&, cascades] {
            terrain_.bind_materials(context.scene);
            shadows_.draw(context.scene, cascades);
        });
    if (shadows_.has_tints()) {
        const Image tints =
            context.graph.pass("shadows", {{of_terrain}}, context.graph.target("tints", shadows_.tint_format()),
                               [&, cascades] { shadows_.draw_tints(context.scene, cascades); });
        context.shadows.push_back({tints, Unit::tint_colour, Unit::tint_depth});
    } else {
        targets_.erase("tints");
    }
    const bool has_models = models_.has_casters(cascades);
    if (context.frame.figures.empty() && !has_models) {
        return of_terrain;
    }
    // Figures and models may move in every frame, so they go on a copy, and the terrain's map stays valid.
    const Image copy = context.graph.copy("shadows", of_terrain, context.graph.target("all shadows", format));
    return context.graph.pass("shadows", {}, copy, [&, cascades, has_models] {
        draw_figure_shadows(shaders_, context.scene.view, context.frame.figures, cascades, effects_,
                            context.scene.stats);
        if (has_models) {
            models_.draw_shadows(cascades, context.scene.stats);
        }
    });
}

FramePasses::Image FramePasses::add_light_shafts(Context& context) {
    const glm::ivec2 slice = glm::clamp(context.frame.size / 16, 8, 96);
    return context.graph.pass("light shafts", {}, context.graph.target("light shafts", {4 * slice, light_format}),
                              [&, slice] {
                                  DrawState{.depth_test = GL_ALWAYS}.apply();
                                  shaders_.use("screen.vert", "light_shafts.frag");
                                  shaders_.set("slice_size", glm::vec2(slice));
                                  shaders_.draw_vertices(0, 3);
                                  ++context.scene.stats.draw_calls;
                              });
}

FramePasses::Image FramePasses::add_terrain(Context& context, Image picture) {
    picture = context.graph.pass("solids", context.shadows, picture,
                                 [&] { terrain_.draw_previously_visible_solids(context.scene); });
    picture = context.graph.pass("culling", {}, picture, [&] {
        if (effects_.is_still) {
            glBindFramebuffer(GL_READ_FRAMEBUFFER, light().framebuffer());
        }
        drawer_.build_depth_pyramid(context.scene.view, effects_.samples > 1 ? &light() : nullptr, context.frame.size,
                                    context.scene.stats);
    });
    // A cheap sky comes early, at the cost of some pixels, to be drawn while the processor culls.
    picture = effects_.is_direct() ? add_sky(context, picture) : picture;
    return context.graph.pass("solids", context.shadows, picture,
                              [&] { terrain_.draw_remaining_solids(context.scene); });
}

FramePasses::Image FramePasses::add_sketch(Context& context, Image picture) {
    return add_sky(context, context.graph.pass("solids", {}, picture, [&] { terrain_.draw_sketch(context.scene); }));
}

FramePasses::Image FramePasses::add_solids_and_sky(Context& context, Image picture) {
    picture = context.scene.is_sketch ? add_sketch(context, picture) : add_terrain(context, picture);
    if (!context.frame.particles.empty()) {
        picture = context.graph.pass("particles", context.shadows, picture, [&] {
            draw_particles(shaders_, context.scene.view, context.frame.particles, context.scene.stats);
        });
    }
    if (!context.frame.figures.empty()) {
        picture = context.graph.pass("figures", context.shadows, picture, [&] {
            draw_figures(shaders_, context.scene.view, context.frame.figures, context.scene.stats);
        });
    }
    if (!context.frame.models.empty()) {
        picture = context.graph.pass("models", context.shadows, picture,
                                     [&] { models_.draw(context.scene.view, context.scene.stats); });
    }
    picture = effects_.is_direct() ? picture : add_sky(context, picture);
    picture = add_sky_over_haze(context, picture);
    return context.graph.pass("sky", {}, picture,
                              [&] { draw_night(shaders_, context.atmosphere, context.scene.stats); });
}

FramePasses::Image FramePasses::add_sky(Context& context, Image picture) {
    return context.graph.pass("sky", context.shadows, picture, [&] {
        draw_sky(shaders_, context.scene.stats);
        glFlush();
    });
}

FramePasses::Image FramePasses::add_sky_over_haze(Context& context, Image picture) {
    const std::optional<FadedSkyline> skyline =
        effects_.far_light_side > 0 ? find_faded_skyline(context.scene, context.frame.size) : std::nullopt;
    if (!skyline) {
        return picture;
    }
    std::vector<RenderGraph::Read> reads = context.shadows;
    reads.push_back({.image = depth_of(context, picture), .depth = Unit::surface_depth});
    return context.graph.pass("sky", reads, picture,
                              [&, found = *skyline] { draw_sky_over(shaders_, found, context.scene.stats); });
}

FramePasses::Image FramePasses::add_precipitation(Context& context, Image picture) {
    const WeatherLevels& weather = context.frame.moment.weather;
    if (effects_.far_light_side == 0 || effects_.is_parallel || !(weather.rain > 0 || weather.snow > 0)) {
        return picture;
    }
    return context.graph.pass("rain and snow", {}, picture,
                              [&] { draw_precipitation(shaders_, weather, context.scene.stats); });
}

/// Water writes its depth, which separates the panes of glass in front of the water from the panes behind it.
FramePasses::Image FramePasses::add_water_and_glass(Context& context, Image picture) {
    const bool has_glass = context.scene.has(mesh::glass_group) || context.scene.has(mesh::shaped_glass_group);
    if (context.scene.has(mesh::liquid_group)) {
        const RenderGraph::Read backdrop{backdrop_of(context, picture), Unit::backdrop_colour, Unit::backdrop_depth};
        std::vector<RenderGraph::Read> reads = context.shadows;
        reads.push_back(backdrop);
        picture = context.graph.pass("water", reads, picture, [&] { terrain_.draw_water(context.scene); });
        if (has_glass) {
            picture = context.graph.pass(
                "glass", {backdrop, {.image = depth_of(context, picture), .depth = Unit::surface_depth}}, picture,
                [&] { terrain_.draw_panes(context.scene, /*behind_water=*/true); });
        }
    }
    if (has_glass) {
        picture = context.graph.pass("glass", {}, picture,
                                     [&] { terrain_.draw_panes(context.scene, /*behind_water=*/false); });
    }
    return picture;
}

FramePasses::Image FramePasses::add_underwater_fog(Context& context, Image picture) {
    const auto [light_at_eye, depth] = context.scene.immersion.value_or(Immersion());
    const glm::vec4 levels = glm::vec4(light_at_eye.sky, light_at_eye.lamps) / 15.0f;
    const glm::vec3 daylight =
        context.atmosphere.sky_light + context.atmosphere.light * context.atmosphere.light_direction.y;
    const glm::vec3 lamps(levels.y, levels.z, levels.w);
    const glm::vec3 light =
        daylight * levels.x * levels.x * std::exp(-0.025f * static_cast<float>(depth)) + 0.6f * lamps * lamps + 0.02f;
    const auto draw = [&, light](Blend blend, std::string_view variant) {
        DrawState{.depth_test = GL_ALWAYS, .blend = blend}.apply();
        shaders_.use("screen.vert", "underwater_fog.frag", variant);
        shaders_.set("light_at_eye", light);
        shaders_.draw_vertices(0, 3);
        ++context.scene.stats.draw_calls;
    };
    return context.graph.pass("underwater fog", {{.image = depth_of(context, picture), .depth = Unit::surface_depth}},
                              picture, [draw] {
                                  draw(Blend::multiply, "");
                                  draw(Blend::add, "ADDING");
                              });
}

FramePasses::Image FramePasses::add_tone_mapping(Context& context, Image picture, Image screen) {
    const Image resolved = context.graph.copy(
        "copies", picture, context.graph.target("resolved", {context.frame.size, light_format, depth_format}));
    const std::vector<RenderGraph::Read> reads{
        {resolved, Unit::source, Unit::surface_depth},
        {add_bloom(context.graph, shaders_, resolved, context.frame.size, context.scene.stats), Unit::bloom}};
    return context.graph.pass("tone map", reads, screen, [&] {
        DrawState{.depth_test = GL_ALWAYS, .writes_depth = true}.apply();
        shaders_.draw_screen("tone_map.frag");
        ++context.scene.stats.draw_calls;
    });
}

/// In a layer with a depth buffer of its own, the nearest surface hides the others before anything is blended.
FramePasses::Image FramePasses::add_ghost_models(Context& context, Image screen) {
    const Image layer =
        context.graph.pass("ghosts", {}, context.graph.target("ghosts", {context.frame.size, GL_RGBA8, depth_format}),
                           [&] { ghost_models_.draw_as_ghosts(context.scene.view, context.scene.stats); });
    return context.graph.pass("ghosts", {{layer, Unit::source, Unit::surface_depth}}, screen,
                              [&] { draw_ghost_layer(shaders_, context.scene.stats); });
}

FramePasses::Image FramePasses::add_marks(Context& context, Image screen) {
    return context.graph.pass("marks", {}, screen, [&] {
        if (context.frame.selected) {
            draw_selection(shaders_, context.scene.view, *context.frame.selected, context.scene.stats);
        }
        if (context.frame.outlined) {
            draw_outline(shaders_, context.scene.view, {*context.frame.outlined, context.scene.outlined},
                         context.scene.stats);
        }
        for (const PlacedBlock& ghost : context.frame.ghosts) {
            draw_ghost(shaders_, context.scene.view, ghost, context.scene.stats);
        }
    });
}

FramePasses::Image FramePasses::backdrop_of(Context& context, Image picture) const {
    const TargetFormat format{context.frame.size, effects_.is_direct() ? GLenum{GL_RGBA8} : light_format, depth_format};
    const double share =
        effects_.is_direct() && !context.scene.immersion ? context.scene.height_reached_by(mesh::liquid_group) : 1;
    const int height = std::min(static_cast<int>(share * context.frame.size.y) + 2, context.frame.size.y);
    return context.graph.copy("copies", picture, context.graph.target("backdrop", format), height);
}

FramePasses::Image FramePasses::depth_of(Context& context, Image picture) {
    return context.graph.copy("copies", picture,
                              context.graph.target("depth", {.size = context.frame.size, .depth = depth_format}));
}

}  // namespace fieldstone::render
