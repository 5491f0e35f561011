#pragma once

#include "render/culling/cut_finder.h"
#include "render/culling/visibility.h"

namespace fieldstone::render {

/// The meshes that only one side of a fade has. They get the pixels whose dither value is from `low` up to `high`.
struct FadingMeshes {
    std::vector<VisibleMesh> chunks;
    std::vector<VisibleMesh> bricks;
    float low = 0;
    float high = 0;
};

/// Blends the levels of detail as they change, with a screen-door dither.
///
/// A fade goes from one whole selection to another, and each pixel shows one of the two, so it has no hole. Changes
/// that come meanwhile wait for the next fade. Both selections name places and not meshes, so edits show at once.
class LodFade {
public:
    /// The world must outlive the fade.
    explicit LodFade(world::WorldStreamer& world_streamer) : world_streamer_(world_streamer) {}

    /// Call this with the result of each `WorldStreamer::deliver`.
    void note_delivery(bool has_changed);

    /// Goes straight to the world's own selection, with nothing dithered, now and for the next frame.
    void finish() {
        progress_ = 1;
        must_finish_ = true;
    }

    /// Moves on by one frame, which is drawn at a time in seconds.
    void advance(double seconds);

    /// The two selections to draw, which are one and the same between fades.
    [[nodiscard]] const world::LodSelection& outgoing() const { return is_fading() ? *outgoing_ : incoming(); }
    [[nodiscard]] const world::LodSelection& incoming() const;

    /// The selection that has most of the pixels.
    [[nodiscard]] const world::LodSelection& prevailing() const { return progress_ < 0.5 ? outgoing() : incoming(); }

    /// Finds the bricks in view, and sorts them and the visible chunks of both selections into the lists below.
    void sort_meshes(const View& view, const MeshPool& pool, std::span<const VisibleMesh> chunks);

    // The meshes that both selections have, and the rest.
    [[nodiscard]] std::span<const VisibleMesh> steady_chunks() const { return chunks_; }
    [[nodiscard]] std::span<const VisibleMesh> steady_bricks() const { return bricks_; }
    [[nodiscard]] std::span<const FadingMeshes> fading() const { return {sides_.data(), is_fading() ? 2U : 0U}; }

private:
    using SelectionPtr = std::unique_ptr<world::LodSelection>;

    [[nodiscard]] bool is_fading() const { return progress_ < 1; }
    [[nodiscard]] bool is_loading(const world::DetailRange& before);
    void follow(SelectionPtr& selection, const world::LodSelection& model);
    void refresh(SelectionPtr& selection);
    void sort_bricks(const View& view, const MeshPool& pool);

    world::WorldStreamer& world_streamer_;
    SelectionPtr outgoing_ = std::make_unique<world::LodSelection>();
    SelectionPtr incoming_ = std::make_unique<world::LodSelection>();
    SelectionPtr spare_ = std::make_unique<world::LodSelection>();
    double progress_ = 1;
    bool is_behind_ = false;  ///< the world has had a delivery since `incoming_` was taken from it
    bool must_finish_ = false;

    // What the last frame was drawn with.
    double seconds_ = 0;
    world::DetailRange range_;
    CutFinder cuts_;
    std::optional<glm::dvec3> cut_at_;  ///< where the view began anew, while it is still loading
    float nearest_ = 0;                 ///< the distance to the nearest fading mesh in view

    std::vector<VisibleMesh> chunks_;
    std::vector<VisibleMesh> bricks_;
    std::array<FadingMeshes, 2> sides_;         ///< outgoing, and then incoming
    std::vector<std::uint8_t> unmatched_caps_;  ///< scratch for `sort_bricks`, by `BrickId`
};

}  // namespace fieldstone::render
