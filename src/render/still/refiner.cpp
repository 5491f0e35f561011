#include "render/still/refiner.h"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "render/bloom.h"

namespace fieldstone::render {
namespace {

constexpr double light_radius = 0.018;  // radians

/// A lens grows with the distance in focus, to keep the horizon's blur, up to this distance.
constexpr double furthest_lens_scale = 512;
constexpr double lens_scale_for_sky = 16;

/// Binds the framebuffer again that was bound at its making.
class KeptFramebuffer {
public:
    KeptFramebuffer() = default;
    ~KeptFramebuffer() { glBindFramebuffer(GL_FRAMEBUFFER, name_); }

    KeptFramebuffer(const KeptFramebuffer&) = delete;
    KeptFramebuffer& operator=(const KeptFramebuffer&) = delete;

private:
    GLint name_ = gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
};

void use_on_all_pixels(Shaders& shaders, std::string_view file, std::string_view variant = "") {
    DrawState{.depth_test = GL_ALWAYS}.apply();
    shaders.use("screen.vert", file, variant);
}

/// Tells panorama.glsl which part of the picture is drawn, in shares of the picture.
void set_panorama_part(const Shaders& shaders, const Frame& frame, glm::dvec2 origin, glm::dvec2 size) {
    const glm::dvec2 whole = glm::radians(glm::dvec2(360, 180));
    const glm::dvec2 middle(glm::radians(std::remainder(frame.camera.look.yaw, 360)), 0);
    shaders.set("first_angles", glm::vec2(middle + (origin - 0.5) * whole));
    shaders.set("angles_spanned", glm::vec2(size * whole));
}

/// The pixels between the depths that give a normal. Closer depths would differ by less than their precision.
int normal_spread(const StillTile& tile) {
    const double pixels_per_block = tile.view_size.y / (tile.framing.high.y - tile.framing.low.y);
    return static_cast<int>(std::clamp(pixels_per_block / (tile.framing.is_parallel ? 16 : 700), 1.0, 12.0));
}

}  // namespace

void Refiner::begin(const Frame& frame, const StillOptions& options) {
    const KeptFramebuffer kept;
    options_ = options;
    passes_.reset();  // first, to make room
    passes_ = renderer_.still_passes(options.projection == StillProjection::isometric);
    surroundings_.begin(frame, options);
    if (options.is_film_frame) {
        renderer_.fade().advance(frame.moment.seconds);
    }
}

bool Refiner::is_blurred() const {
    return options_.blur > 0 && options_.projection == StillProjection::perspective;
}

/// The surroundings are sharp, so their finest glow would show through a blur.
int Refiner::finest_bloom() const {
    return is_blurred() ? 3 : 1;
}

void Refiner::survey(const Frame& frame, FrameStats& stats) {
    const KeptFramebuffer kept;
    const StillTile& view = *surroundings_.next_view();
    const bool is_in_picture = is_panorama() || view.size == surroundings_.wide_size();
    draw_view(frame, view, Jitter(0), /*has_bricks=*/is_in_picture, stats);
    surroundings_.store(passes_->shaders());
    ++stats.draw_calls;
    if (has_surroundings()) {
        if (is_blurred() && options_.focus_distance == 0) {
            surroundings_.measure_middle();
        }
        draw_bloom(frame, stats);
    }
}

/// Leaves the view's light and depth bound.
void Refiner::draw_view(const Frame& frame, const StillTile& view, const Jitter& jitter, bool has_bricks,
                        FrameStats& stats) {
    Frame drawn = frame;
    drawn.camera = view.camera;
    drawn.size = view.view_size;
    drawn.times_passes = false;
    if (!options_.is_film_frame) {
        renderer_.fade().finish();
    }
    surroundings_.bind(view.camera.eye - frame.camera.eye, jitter.dither);
    passes_->aim_shadows(
        {light_radius * jitter.on_light, frame.camera.look, options_.projection != StillProjection::perspective});
    renderer_.draw_sample(*passes_, drawn, view.framing, has_bricks, stats);
    bind_texture(Unit::backdrop_colour, GL_TEXTURE_2D, passes_->light().colour());
    bind_texture(Unit::backdrop_depth, GL_TEXTURE_2D, passes_->light().depth());
}

void Refiner::draw_bloom(const Frame& frame, FrameStats& stats) {
    Shaders& shaders = passes_->shaders();
    const glm::ivec2 size = surroundings_.wide_size();
    surroundings_.bind({}, 0);
    RenderGraph graph;
    const auto wide = graph.pass("bloom", {}, graph.target("wide view", {size, GL_RGBA16F}), [&] {
        use_on_all_pixels(shaders, "wide_view.frag", is_panorama() ? "PANORAMA" : "");
        set_panorama_part(shaders, frame, glm::dvec2(-Surroundings::overhang),
                          glm::dvec2(1 + 2 * Surroundings::overhang));
        shaders.draw_vertices(0, 3);
        ++stats.draw_calls;
    });
    graph.run(add_bloom(graph, shaders, wide, size, stats, finest_bloom()), targets_, nullptr);
}

bool Refiner::can_sample(int sample) {
    return sample == 0 || !is_blurred() || options_.focus_distance > 0 || surroundings_.middle_range();
}

/// Moves the eye across the lens, and shears the view so that what is in focus stays in its place. The lens is made
/// smaller where it would reach into a block, or into or out of water.
StillTile Refiner::through_lens(const StillTile& tile, glm::dvec2 on_lens) {
    if (!is_blurred() || on_lens == glm::dvec2(0)) {
        return tile;
    }
    world::WorldStreamer& world = renderer_.world_streamer();
    const bool is_chosen = options_.focus_distance > 0;
    const double focus =
        std::max(is_chosen ? options_.focus_distance : surroundings_.middle_range().value_or(0), View::near_reach);
    const double scale =
        !is_chosen && focus >= world.range().view ? lens_scale_for_sky : std::min(focus, furthest_lens_scale);
    glm::dvec2 offset = on_lens * options_.blur / 100.0 * std::tan(glm::radians(tile.camera.field_of_view) / 2) * scale;

    const glm::dmat3 to_world =
        glm::transpose(glm::dmat3(view_projection(glm::dmat4(1), tile.camera.look, tile.camera.roll)));
    const auto eye_at = [&](glm::dvec2 place) { return tile.camera.eye + to_world * glm::dvec3(place, 0); };
    const auto medium_at = [&](glm::dvec2 place) {
        const Block block = world.chunks().block_at(block_containing(eye_at(place))).value_or(blocks::air);
        return std::pair(block.is_opaque(), block.has_water());
    };
    for (int tries = 0; tries < 16 && medium_at(offset) != medium_at({}); ++tries) {
        offset *= 0.6;
    }
    StillTile moved = tile;
    moved.camera.eye = eye_at(offset);
    moved.framing = {tile.framing.low - offset / focus, tile.framing.high - offset / focus};
    return moved;
}

/// The mean goes to and fro between two targets, since WebGL may be unable to blend 32-bit floats.
void Refiner::add_sample(const Frame& frame, const StillTile& tile, int sample, FrameStats& stats) {
    const KeptFramebuffer kept;
    const Jitter jitter(sample);
    StillTile view = through_lens(tile, jitter.on_lens);
    const glm::dvec2 shift = jitter.in_pixel / glm::dvec2(view.view_size);
    view.framing = view.framing.part(shift, 1.0 + shift);
    draw_view(frame, view, jitter, /*has_bricks=*/true, stats);

    Shaders& shaders = passes_->shaders();
    const auto draw = [&] {
        shaders.set_integer("sample_number", sample);
        shaders.set_integer("normal_spread", normal_spread(tile));
        shaders.draw_vertices(0, 3);
        ++stats.draw_calls;
    };
    RenderGraph graph;
    const auto bounce = graph.pass("bounce", {}, graph.target("bounce", {(view.view_size + 1) / 2, GL_RGBA16F}), [&] {
        use_on_all_pixels(shaders, "bounce.frag");
        draw();
    });
    const auto last = graph.target(fmt::format("mean {}", (sample + 1) % 2), {tile.size, GL_RGBA32F});
    mean_name_ = fmt::format("mean {}", sample % 2);
    const auto mean =
        graph.pass("mean", {{last, Unit::source}, {bounce, Unit::bounced}},
                   graph.target(mean_name_, {tile.size, GL_RGBA32F}), [&] {
                       use_on_all_pixels(shaders, "mean.frag", is_panorama() ? "PANORAMA" : "");
                       // A panorama's pixel may cover several of its view's, so it too is sampled in different places.
                       const glm::dvec2 size = frame.size;
                       set_panorama_part(shaders, frame, (glm::dvec2(tile.origin) + 0.4 * jitter.on_lens) / size,
                                         glm::dvec2(tile.size) / size);
                       draw();
                   });
    graph.run(mean, targets_, nullptr);
}

void Refiner::present(const Frame& frame, const StillTile& tile, FrameStats& stats) {
    std::ignore = uniforms_.bind(
        {.size = tile.size, .to_clip = glm::mat4(1), .moment = frame.moment, .exposure = frame.exposure});
    bind_texture(Unit::source, GL_TEXTURE_2D, targets_.at(mean_name_).colour());
    bind_texture(Unit::bloom, GL_TEXTURE_2D, targets_.at(fmt::format("bloom {}", finest_bloom())).colour());
    Shaders& shaders = passes_->shaders();
    use_on_all_pixels(shaders, "tone_map.frag");
    const glm::dvec2 wide_size = glm::dvec2(frame.size) * (1 + 2 * Surroundings::overhang);
    shaders.set("bloom_origin",
                glm::vec2((glm::dvec2(tile.origin) + Surroundings::overhang * glm::dvec2(frame.size)) / wide_size));
    shaders.set("bloom_size", glm::vec2(glm::dvec2(tile.size) / wide_size));
    glViewport(0, 0, tile.size.x, tile.size.y);
    shaders.draw_vertices(0, 3);
    ++stats.draw_calls;
    DrawState{.writes_depth = true}.apply();
}

}  // namespace fieldstone::render
