#include "render/world_renderer.h"

#include <algorithm>
#include <chrono>

#include "base/logging.h"
#include "jobs/wait.h"
#include "render/cpu_timer.h"
#include "render/gl/device.h"
#include "render/gl/device_memory.h"
#include "render/still/still_scene.h"

namespace fieldstone::render {
namespace {

/// How many bytes of new meshes one frame may upload, besides edits. Meshes come in bursts, which are spread over
/// frames.
constexpr std::size_t upload_budget = 2 << 20;
constexpr std::size_t least_upload_budget = 64 << 10;
constexpr std::size_t frames_per_burst = 8;

bool has_gl45(const RendererOptions& options) {
    return desktop_gl_version() >= 45 && !options.force_gl33;
}

std::unique_ptr<GlPath> choose_path(const RendererOptions& options) {
    if (is_webgl) {
        return make_webgl_path();
    }
    require_gl33();
    return has_gl45(options) ? make_gl45_path() : make_gl33_path();
}

bool has_quads(std::span<const VisibleMesh> meshes) {
    return std::ranges::any_of(meshes, [](const VisibleMesh& visible) { return visible.mesh->quad_count > 0; });
}

}  // namespace

WorldRenderer::WorldRenderer(world::WorldStreamer& world_streamer, const RendererOptions& options)
    : world_streamer_(world_streamer), options_(options), path_(choose_path(options)) {
    set_quality(options.quality);
    world_streamer_.start_meshing();
    log(LogLevel::debug, "drawing with {}; the driver is {}", path_->name(), driver_version());
}

FrameStats WorldRenderer::draw(const Frame& frame) {
    FrameStats stats;
    std::optional<CpuTimer> timed(stats);
    take_in(frame);
    stats.mesh_bytes = pool_.used_bytes();
    if (frame.size.x <= 0 || frame.size.y <= 0) {
        timed.reset();
        return stats;
    }
    const View view(frame.camera, frame.size, world_streamer_.range().view);
    fade_.advance(frame.moment.seconds);
    Scene scene = scene_in(view, frame, stats);
    scene.is_sketch = wants_sketch(scene);
    may_sketch_ = may_sketch_ && !has_quads(scene.chunks) && !has_quads(scene.bricks);
    timed.reset();

    if (still_passes_.use_count() == 1) {
        still_passes_.reset();
    }
    draw_passes(frame, scene);
    stats.blocking_reads += path_->take_waits();
    return stats;
}

bool WorldRenderer::wants_sketch(const Scene& scene) const {
    return may_sketch_ && quality_ == Quality::fast && has_quads(scene.bricks) && !has_quads(scene.chunks) &&
           !scene.immersion;
}

void WorldRenderer::take_in(const Frame& frame) {
    request_detail_for(frame);
    deliver(std::clamp(world_streamer_.waiting_bytes() / frames_per_burst, least_upload_budget, upload_budget));
}

Scene WorldRenderer::scene_in(const View& view, const Frame& frame, FrameStats& stats) {
    const auto chunks = view.is_parallel
                            ? find_parallel_chunks(view, pool_, world_streamer_, parallel_chunks_)
                            : portal_culler_.find(view, pool_, world_streamer_.range().full_view,
                                                  {&fade_.outgoing(), &fade_.incoming()},
                                                  options_.cull_caves ? region_around(frame.camera.eye) : std::nullopt);
    fade_.sort_meshes(view, pool_, chunks);
    return {view,
            fade_.steady_chunks(),
            fade_.steady_bricks(),
            fade_.prevailing(),
            view.is_parallel ? std::nullopt : immersion_at(view.block),
            frame.moment.season,
            stats,
            frame.outlined ? streamer_.block_at(*frame.outlined).value_or(blocks::air) : blocks::air,
            fade_.fading(),
            revision_};
}

std::shared_ptr<FramePasses> WorldRenderer::still_passes(bool is_parallel) {
    const Effects effects = still_effects(quality_, is_parallel).under(streamer_.terrain().sky());
    if (!still_passes_ || effects != still_passes_->effects()) {
        still_passes_.reset();  // first, to make room
        still_passes_ = std::make_shared<FramePasses>(*path_, world_streamer_, pool_, effects,
                                                      is_parallel ? Culling::none : culling());
    }
    return still_passes_;
}

void WorldRenderer::draw_sample(FramePasses& passes, const Frame& frame, const Framing& framing, bool has_bricks,
                                FrameStats& stats) {
    const View view(frame.camera, frame.size, world_streamer_.range().view, framing);
    Scene scene = scene_in(view, frame, stats);
    scene.bricks = scene.bricks.first(has_bricks ? scene.bricks.size() : 0);
    passes.draw(frame, scene, streamer_.terrain().sky(), /*is_final=*/true);
    stats.mesh_bytes = pool_.used_bytes();
    stats.blocking_reads += path_->take_waits();
}

void WorldRenderer::request_detail_for(const Frame& frame) {
    if (frame.size.y > 0) {
        last_camera_ = frame.camera;
        last_height_ = frame.size.y;
    }
    world::DetailRequest request =
        Effects::of(quality_).detail_request(last_camera_, last_height_, options_.memory_budget);
    request.detail = held_detail_.value_or(request.detail);
    world_streamer_.request_detail(request);
    world_streamer_.look_along(last_camera_.look.direction());
}

void WorldRenderer::load_all(glm::dvec3 focus) {
    request_detail_for({});
    while (!load_some(focus)) {
        jobs::wait_for(std::chrono::milliseconds(2));
    }
}

bool WorldRenderer::load_horizon(const Frame& frame) {
    request_detail_for(frame);
    std::ignore = frame_passes_for(streamer_.terrain().sky());  // their textures are painted while the workers begin
    while (world_streamer_.range().top_level() > 0 && !load_some(frame.camera.eye)) {
        if (world_streamer_.has_horizon()) {
            return true;
        }
        jobs::wait_for(std::chrono::milliseconds(2));
    }
    return false;
}

/// The distant terrain has its programs compiled first, and the chunks theirs once they have all come.
void WorldRenderer::load_rehearsing(const Frame& frame) {
    rehearse(frame);
    for (bool has_chunks = false; !load_some(frame.camera.eye);) {
        if (!has_chunks && streamer_.is_complete()) {
            has_chunks = true;
            rehearse(frame);
        }
        jobs::wait_for(std::chrono::milliseconds(2));
    }
}

void WorldRenderer::rehearse(const Frame& frame) {
    if (passes_ && passes_->effects().is_direct()) {
        deliver(0);
        fade_.advance(frame.moment.seconds);
        FrameStats stats;
        const View view(frame.camera, frame.size, world_streamer_.range().view);
        passes_->rehearse(frame, scene_in(view, frame, stats));
    }
}

bool WorldRenderer::load_some(glm::dvec3 focus) {
    world_streamer_.update(focus);
    // Near the memory budget less is taken at a time, or the pool would grow well past it before the view is cut.
    const bool is_nearly_full = pool_.used_bytes() + 16 * upload_budget > world_streamer_.allowed_bytes();
    world_streamer_.deliver_unseen(pool_, pool_, is_nearly_full ? upload_budget : 8 * upload_budget);
    if (world_streamer_.is_complete()) {
        deliver(0);
    } else {
        note_memory();
    }
    std::ignore = path_->take_waits();  // these waits belong to no frame
    has_just_loaded_ = world_streamer_.is_complete();
    return has_just_loaded_;
}

void WorldRenderer::set_quality(std::optional<Quality> quality) {
    quality_ = std::min(quality.value_or(is_software_rendering() ? Quality::fast : Quality::balanced), best_quality_);
}

DrawingPath WorldRenderer::path() const {
    return {std::string(path_->name()), device_name(), driver_version(), culling()};
}

void WorldRenderer::deliver(std::size_t budget_bytes) {
    const bool has_new_selection = world_streamer_.deliver(pool_, pool_, budget_bytes);
    may_sketch_ = may_sketch_ && !world_streamer_.is_complete();
    fade_.note_delivery(has_new_selection);
    note_memory();
    const std::pair pool_state(pool_.last_serial(), pool_.used_bytes());
    revision_ += std::exchange(pool_state_, pool_state) != pool_state || has_new_selection ? 1 : 0;
}

void WorldRenderer::note_memory() {
    pool_.retry();
    pool_.expect(world_streamer_.expected_bytes(pool_.used_bytes()), world_streamer_.allowed_bytes());
    world_streamer_.note_memory(pool_.used_bytes(), pool_.room_bytes());
}

/// Lowers the quality for good if the device has no room for the render targets of the present quality.
void WorldRenderer::draw_passes(const Frame& frame, const Scene& scene) {
    const Sky& sky = streamer_.terrain().sky();
    const auto screen = static_cast<GLuint>(gl_integer(GL_DRAW_FRAMEBUFFER_BINDING));
    for (;;) {
        try {
            frame_passes_for(sky).draw(frame, scene, sky, /*is_final=*/has_just_loaded_);
            has_just_loaded_ = false;
            return;
        } catch (const OutOfDeviceMemory&) {
            passes_.reset();
            glBindFramebuffer(GL_FRAMEBUFFER, screen);
            if (quality_ == Quality::fast) {
                throw;
            }
            best_quality_ = quality_ = quality_ == Quality::high ? Quality::balanced : Quality::fast;
            log(LogLevel::warning, "the graphics device is out of memory, so the quality is now {}",
                quality_names.at(static_cast<std::size_t>(quality_)));
        }
    }
}

/// WebGL has no compute shaders, and reading the depth back would wait for another process.
Culling WorldRenderer::culling() const {
    const bool wants_compute =
        options_.culling == Culling::compute || (options_.culling == Culling::automatic && !is_software_rendering());
    if (wants_compute && has_gl45(options_)) {
        return Culling::compute;
    }
    return is_webgl || options_.culling == Culling::none ? Culling::none : Culling::processor;
}

/// The open region that holds the eye; nothing if the near plane may cut into a block, since the camera can then
/// see through walls.
std::optional<mesh::Region> WorldRenderer::region_around(glm::dvec3 eye) {
    bool is_clear = true;
    for_each_position(
        {block_containing(eye - View::near_reach), block_containing(eye + View::near_reach)},
        [&](BlockPos near) { is_clear &= !streamer_.block_at(near).value_or(blocks::stone).is_opaque(); });
    const BlockPos block = block_containing(eye);
    return is_clear ? region_finder_.find_around(*streamer_.blocks_of(chunk_of(block)), local_of(block)) : std::nullopt;
}

std::optional<Immersion> WorldRenderer::immersion_at(BlockPos eye) {
    constexpr int deepest = 64;
    int depth = 0;
    while (depth < deepest && streamer_.block_at(eye + glm::ivec3(0, depth, 0)).value_or(blocks::air).has_water()) {
        ++depth;
    }
    return depth > 0 ? std::optional(Immersion{streamer_.light_at(eye).value_or(Light()), depth}) : std::nullopt;
}

/// The passes for the present quality and a sky. They are made anew when the effects change.
FramePasses& WorldRenderer::frame_passes_for(const Sky& sky) {
    const Effects effects = Effects::of(quality_).under(sky);
    if (!passes_ || effects != passes_->effects()) {
        passes_.reset();  // first, to make room
        passes_ = std::make_unique<FramePasses>(*path_, world_streamer_, pool_, effects, culling());
    }
    return *passes_;
}

}  // namespace fieldstone::render
