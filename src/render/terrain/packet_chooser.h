#pragma once

#include "render/culling/cluster_tester.h"
#include "render/culling/quad_culler.h"
#include "render/terrain/packet.h"
#include "render/terrain/quad_batch.h"

namespace fieldstone::render {

/// Turns the parts of a batch into packets on the processor, and leaves out what a phase of culling does not draw.
///
/// A part has few clusters and a cluster has few quads, so nested loops would often be predicted wrongly. Each step is
/// therefore a flat loop over the clusters of many parts, with few branches.
class PacketChooser {
public:
    /// The pool and the pyramid must outlive the chooser. With `culls_quads`, each packet holds one quad.
    PacketChooser(const MeshPool& pool, const DepthPyramid& pyramid, bool culls_quads)
        : pool_(pool), pyramid_(pyramid), culls_quads_(culls_quads) {}

    /// Sets the view that the pyramid was drawn with. It must last until the frame's end.
    void set_view(const View& view) { view_ = &view; }

    /// Removes the meshes that the depth hides as a whole.
    void remove_hidden(std::vector<VisibleMesh>& meshes);

    /// Prepares a few of some meshes for the tests of their single quads, which a later frame will need.
    void prepare_some(std::span<const VisibleMesh> meshes) const;

    /// Takes parts from the front of a list until their packets are enough for a draw. Those are padded to a multiple
    /// of `per_instance`, and are valid until the next call.
    [[nodiscard]] std::span<const Packet> choose(std::span<const QuadBatch::Part>& parts, CullPhase phase,
                                                 std::size_t per_instance, FrameStats& stats);

private:
    struct Listed {
        mesh::Cluster* cluster = nullptr;
        const QuadBatch::Part* part = nullptr;
        std::uint8_t was_seen = 0;  ///< as the cluster had it before the phase
    };

    /// What is needed of a cluster once its candidates have been tested.
    struct Tested {
        const Listed* listed = nullptr;
        std::uint64_t* seen = nullptr;
        std::uint64_t drawn = 0;  ///< the quads that have been drawn in this frame
    };

    [[nodiscard]] std::span<Listed> list_clusters(std::span<const QuadBatch::Part>& parts, CullPhase phase);
    [[nodiscard]] std::span<Listed> keep_seen(std::span<Listed> clusters, CullPhase phase);
    void add_clusters(std::span<const Listed> clusters, CullPhase phase, FrameStats& stats);
    void add_quads(std::span<const Listed> clusters, CullPhase phase);
    void add_newly_seen_quads(std::span<const Listed> clusters);
    void add_single_quads(const Listed& listed, std::uint64_t quads);
    void make_room(std::size_t more_packets);

    const MeshPool& pool_;
    const DepthPyramid& pyramid_;
    bool culls_quads_;
    const View* view_ = nullptr;
    ClusterTester tester_;

    // These only grow, so that a loop can write an entry and then decide whether to count it.
    std::vector<Listed> listed_;
    std::vector<QuadCandidates> candidates_;
    std::vector<Tested> tested_;
    std::vector<Packet> packets_;
    std::size_t packet_count_ = 0;
};

}  // namespace fieldstone::render
