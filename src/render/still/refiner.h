#pragma once

#include "render/still/jitter.h"
#include "render/still/surroundings.h"
#include "render/world_renderer.h"

namespace fieldstone::render {

/// Makes the tiles of a still, one after another, as the mean of their samples.
///
/// Each call takes the frame that `begin` was given, and leaves the bound framebuffer bound. All but `can_sample` throw
/// `OutOfDeviceMemory`.
class Refiner {
public:
    /// `renderer` must outlive the refiner.
    explicit Refiner(WorldRenderer& renderer) : renderer_(renderer) {}

    /// Starts a picture.
    void begin(const Frame& frame, const StillOptions& options);

    /// Whether all views of the surroundings are drawn, as they must be before any sample.
    [[nodiscard]] bool has_surroundings() const { return surroundings_.next_view() == nullptr; }

    /// Draws the next view of the surroundings.
    void survey(const Frame& frame, FrameStats& stats);

    /// Whether a sample can be drawn now. Only the first can until the device has measured the distance to focus on.
    [[nodiscard]] bool can_sample(int sample);

    /// Adds a sample to the mean. They count from 0, which starts a tile.
    void add_sample(const Frame& frame, const StillTile& tile, int sample, FrameStats& stats);

    /// Draws a tile's mean, in the screen's colours, at the bottom left of the bound framebuffer.
    void present(const Frame& frame, const StillTile& tile, FrameStats& stats);

private:
    [[nodiscard]] bool is_blurred() const;
    [[nodiscard]] bool is_panorama() const { return options_.projection == StillProjection::panorama; }
    [[nodiscard]] int finest_bloom() const;
    [[nodiscard]] StillTile through_lens(const StillTile& tile, glm::dvec2 on_lens);
    void draw_view(const Frame& frame, const StillTile& view, const Jitter& jitter, bool has_bricks, FrameStats& stats);
    void draw_bloom(const Frame& frame, FrameStats& stats);

    WorldRenderer& renderer_;
    StillOptions options_;
    std::shared_ptr<FramePasses> passes_;
    Surroundings surroundings_;
    FrameUniforms uniforms_;
    TargetCache targets_;
    std::string mean_name_;  ///< the target that holds the mean so far
};

}  // namespace fieldstone::render
