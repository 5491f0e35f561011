#pragma once

#include "render/frame_passes.h"

namespace fieldstone::render {

/// The inside of a `Renderer`. It takes in a world's meshes, finds those that a frame shows, and hands them to the
/// passes.
class WorldRenderer {
public:
    WorldRenderer(world::WorldStreamer& world_streamer, const RendererOptions& options);
    ~WorldRenderer() { world_streamer_.stop_meshing(); }

    WorldRenderer(const WorldRenderer&) = delete;
    WorldRenderer& operator=(const WorldRenderer&) = delete;

    // `Renderer` has the contracts of these methods.
    FrameStats draw(const Frame& frame);
    void load_all(glm::dvec3 focus);
    void set_quality(std::optional<Quality> quality);
    [[nodiscard]] Quality quality() const { return quality_; }
    [[nodiscard]] DrawingPath path() const;

    /// Asks for the detail that a frame needs.
    void request_detail_for(const Frame& frame);

private:
    void deliver(std::size_t budget_bytes);
    void draw_passes(const Frame& frame, const Scene& scene);
    [[nodiscard]] Culling culling() const;
    [[nodiscard]] std::optional<mesh::Region> region_around(glm::dvec3 eye);
    [[nodiscard]] std::optional<Immersion> immersion_at(BlockPos eye);
    [[nodiscard]] FramePasses& frame_passes_for(const Sky& sky);

    world::WorldStreamer& world_streamer_;
    world::ChunkStreamer& streamer_ = world_streamer_.chunks();
    RendererOptions options_;
    Camera last_camera_;
    int last_height_ = 720;
    std::unique_ptr<GlPath> path_;
    MeshPool pool_{*path_, /*uploads_clusters=*/culling() == Culling::compute};
    Quality quality_ = Quality::fast;
    Quality best_quality_ = Quality::high;  ///< the highest that the device has room for
    std::unique_ptr<FramePasses> passes_;
    mesh::RegionFinder region_finder_;
    PortalCuller portal_culler_;
    std::vector<VisibleMesh> bricks_;
};

}  // namespace fieldstone::render
