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

    /// Lets the first frame that shows terrain be a sketch, unless the view has been complete by then. This is for a
    /// caller that will draw more frames.
    void allow_sketch() { may_sketch_ = true; }

    /// Loads until a frame would show distant terrain up to the horizon. Returns false if the view has none, or is
    /// complete by then.
    [[nodiscard]] bool load_horizon(const Frame& frame);

    /// Does what `load_all` does for a frame that has been drawn before. Meanwhile the driver compiles the shaders that
    /// the complete view will need, as it would in the frames of a window.
    void load_rehearsing(const Frame& frame);

    /// Does one round of `load_all`, and returns whether that is done.
    [[nodiscard]] bool load_some(glm::dvec3 focus);

    /// Asks for what a frame needs, and uploads a frame's share of the new meshes.
    void take_in(const Frame& frame);

    /// Keeps the detail at a value, as far as the memory budget allows and whatever frames need, until it is called
    /// with nothing.
    void hold_detail(std::optional<double> detail) { held_detail_ = detail; }

    /// A number that grows whenever the meshes to draw have changed.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    [[nodiscard]] world::WorldStreamer& world_streamer() { return world_streamer_; }
    [[nodiscard]] LodFade& fade() { return fade_; }

    /// The passes that draw the samples of a still. The next ordinary frame frees them, unless the caller holds them.
    [[nodiscard]] std::shared_ptr<FramePasses> still_passes(bool is_parallel);

    /// Draws a part of a frame's view with a still's passes, with or without the distant terrain. It uploads nothing.
    void draw_sample(FramePasses& passes, const Frame& frame, const Framing& framing, bool has_bricks,
                     FrameStats& stats);

private:
    [[nodiscard]] Scene scene_in(const View& view, const Frame& frame, FrameStats& stats);
    [[nodiscard]] bool wants_sketch(const Scene& scene) const;
    void rehearse(const Frame& frame);
    void deliver(std::size_t budget_bytes);
    void note_memory();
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
    bool has_just_loaded_ = false;          ///< no frame has been drawn since `load_all`
    bool may_sketch_ = false;
    std::unique_ptr<FramePasses> passes_;
    std::shared_ptr<FramePasses> still_passes_;
    std::optional<double> held_detail_;
    std::uint64_t revision_ = 0;
    std::pair<std::uint64_t, std::size_t> pool_state_;  ///< the newest serial and the bytes at that revision
    std::vector<VisibleMesh> parallel_chunks_;
    mesh::RegionFinder region_finder_;
    PortalCuller portal_culler_;
    LodFade fade_{world_streamer_};
};

}  // namespace fieldstone::render
