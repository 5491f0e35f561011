#pragma once

#include "render/culling/compute_culler.h"
#include "render/culling/lod_fade.h"
#include "render/gl/draw_state.h"
#include "render/quality.h"
#include "render/terrain/packet_chooser.h"

namespace fieldstone::render {

/// How a batch is drawn.
struct DrawStyle {
    DrawState state;
    std::string_view vertex_file;
    std::string_view fragment_file;
    std::string_view variant;
};

/// Culls batches, on the processor or in a compute shader, and draws what is left.
class QuadDrawer {
public:
    /// `path`, `pool` and `shaders` must outlive the drawer. `culling` must be a mode that the context supports, and
    /// not `automatic`.
    QuadDrawer(GlPath& path, const MeshPool& pool, Shaders& shaders, const Effects& effects, Culling culling);

    /// The size of the packets, which the shaders must know. It is 1 where quads are culled one by one.
    [[nodiscard]] static int quads_per_packet(const Effects& effects, Culling culling);

    /// Call this once a frame. It takes the depth that the later phases are tested against from the bound framebuffer,
    /// which is `target` or else the screen. It may leave another framebuffer bound. The view must last until the
    /// frame's end.
    void build_depth_pyramid(const View& view, const Attachments* target, glm::ivec2 size, FrameStats& stats);

    /// Whether the processor culls, and notes which meshes `newly_seen` has seen.
    [[nodiscard]] bool culls_meshes() const { return !is_webgl && culling_ == Culling::processor; }

    /// Removes the meshes that the depth hides as a whole, if it `culls_meshes`.
    void remove_hidden(std::vector<VisibleMesh>& meshes);

    /// Call this with the unhidden meshes of a side of a fade. It does early, a little in each frame, what the incoming
    /// side would need all at once when the fade ends.
    void prepare_for_end_of_fade(std::span<const VisibleMesh> meshes) const;

    void draw(const QuadBatch& batch, CullPhase phase, const DrawStyle& style, FrameStats& stats);

    /// Limits later draws to the pixels of one side of a fade, or with null gives them all pixels again.
    void set_fading(const FadingMeshes* side) { fading_ = side; }

    /// While this is on, a draw has the driver compile its shaders, and neither culls nor covers anything.
    void set_rehearsing(bool is_on) { is_rehearsing_ = is_on; }

private:
    void draw_packets(std::span<const Packet> packets, FrameStats& stats);
    [[nodiscard]] std::size_t packets_per_instance() const { return quads_per_instance / quads_per_packet_; }
    void flush();
    void prepare(const DrawStyle& style);

    /// Binds the depth as `surface_depth`, and returns the variant of the shaders that read it.
    [[nodiscard]] std::string_view bind_depth(const Attachments* target, glm::ivec2 size);

    GlPath& path_;
    const MeshPool& pool_;
    Shaders& shaders_;
    Culling culling_;
    int quads_per_packet_;
    VertexArray vertex_array_;
    Buffer indices_;
    bool is_rehearsing_ = false;
    bool is_software_ = is_software_rendering();
    std::size_t unflushed_packets_ = 0;
    std::array<Fence, 6> flushes_;  ///< the latest is last

    const FadingMeshes* fading_ = nullptr;
    std::optional<Attachments> depth_copy_;
    std::optional<Attachments> pyramid_base_;
    DepthPyramid pyramid_;
    PacketChooser chooser_;
    std::optional<ComputeCuller> compute_;
};

}  // namespace fieldstone::render
