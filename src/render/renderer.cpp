#include "fieldstone/renderer.h"

#include <chrono>
#include <limits>
#include <thread>

#include <fmt/core.h>

#include "fieldstone/error.h"
#include "render/device.h"
#include "render/frame_passes.h"

namespace fieldstone {
namespace {

using namespace render;

/// How many bytes of new meshes one frame may upload, besides edits.
constexpr std::size_t upload_budget = 2 << 20;

std::unique_ptr<GlPath> choose_path(const RendererOptions& options) {
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
        throw Error(fmt::format("Fieldstone needs OpenGL 3.3, but {} offers {}.{}; update the graphics driver",
                                device_name(), epoxy_gl_version() / 10, epoxy_gl_version() % 10));
    }
    return epoxy_gl_version() >= 45 && !options.force_gl33 ? make_gl45_path() : make_gl33_path();
}

}  // namespace

class Renderer::Passes {
public:
    Passes(world::Streamer& streamer, const RendererOptions& options)
        : streamer_(streamer), cull_caves_(options.cull_caves), path_(choose_path(options)) {
        set_quality(options.quality);
        streamer_.start_meshing();
    }

    ~Passes() { streamer_.stop_meshing(); }

    Passes(const Passes&) = delete;
    Passes& operator=(const Passes&) = delete;

    FrameStats draw(const Frame& frame) {
        streamer_.deliver(pool_, upload_budget);
        FrameStats stats{.mesh_bytes = pool_.used_bytes()};
        if (frame.size.x <= 0 || frame.size.y <= 0) {
            return stats;
        }
        const View view(frame.camera, frame.size, streamer_.view());
        const auto chunks = visibility_.find(view, pool_, cull_caves_ ? region_around(frame.camera.eye) : std::nullopt);

        const Sky& sky = streamer_.terrain().sky();
        passes_for(sky).draw(frame, {view, chunks, immersion_at(view.block), frame.moment.season, stats}, sky);
        return stats;
    }

    void load_all(glm::dvec3 focus) {
        for (;; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
            streamer_.update(chunk_of(block_containing(focus)));
            streamer_.deliver(pool_, std::numeric_limits<std::size_t>::max());
            if (streamer_.is_complete()) {
                return;
            }
        }
    }

    void set_quality(std::optional<Quality> quality) {
        quality_ = quality.value_or(is_software_rendering() ? Quality::fast : Quality::balanced);
    }

    [[nodiscard]] Quality quality() const { return quality_; }

    [[nodiscard]] std::string description() const { return fmt::format("{} on {}", path_->name(), device_name()); }

private:
    /// Nothing if the near plane may cut into a block, since one can then see through walls.
    std::optional<mesh::Region> region_around(glm::dvec3 eye) {
        bool is_clear = true;
        for_each_position(
            {block_containing(eye - View::near_reach), block_containing(eye + View::near_reach)},
            [&](BlockPos near) { is_clear &= !streamer_.block_at(near).value_or(blocks::stone).is_opaque(); });
        const BlockPos block = block_containing(eye);
        return is_clear ? region_finder_.find_around(*streamer_.blocks_of(chunk_of(block)), local_of(block))
                        : std::nullopt;
    }

    std::optional<Immersion> immersion_at(BlockPos eye) {
        constexpr int deepest = 64;
        int depth = 0;
        while (depth < deepest && streamer_.block_at(eye + glm::ivec3(0, depth, 0)).value_or(blocks::air).is_liquid()) {
            ++depth;
        }
        return depth > 0 ? std::optional(Immersion{streamer_.light_at(eye).value_or(Light()), depth}) : std::nullopt;
    }

    /// Made anew when the effects change.
    FramePasses& passes_for(const Sky& sky) {
        Effects effects = Effects::of(quality_);
        effects.shadow_cascades = has_weather(sky) ? effects.shadow_cascades : 0;
        if (!passes_ || effects != passes_->effects()) {
            passes_ = std::make_unique<FramePasses>(*path_, pool_, effects);
        }
        return *passes_;
    }

    world::Streamer& streamer_;
    bool cull_caves_;
    std::unique_ptr<GlPath> path_;
    MeshPool pool_{*path_};
    Quality quality_ = Quality::fast;
    std::unique_ptr<FramePasses> passes_;
    mesh::RegionFinder region_finder_;
    Visibility visibility_;
};

Renderer::Renderer(World& world, const RendererOptions& options)
    : passes_(std::make_unique<Passes>(*world.streamer_, options)) {}

Renderer::~Renderer() = default;

FrameStats Renderer::draw(const Frame& frame) {
    return passes_->draw(frame);
}

void Renderer::load_all(glm::dvec3 focus) {
    passes_->load_all(focus);
}

void Renderer::set_quality(std::optional<Quality> quality) {
    passes_->set_quality(quality);
}

Quality Renderer::quality() const {
    return passes_->quality();
}

std::string Renderer::description() const {
    return passes_->description();
}

}  // namespace fieldstone
