#pragma once

#include <vector>

#include "render/culling/visibility.h"

namespace fieldstone::render {

/// Groups of the pool's quads that are drawn together, in the order of adding.
class QuadBatch {
public:
    /// Consecutive clusters of one mesh.
    struct Part {
        static constexpr std::uint32_t most_clusters = 256;

        std::span<mesh::Cluster> clusters;
        std::uint32_t first_in_pool = 0;
        glm::vec4 cube{};  ///< its mesh's origin and side
        const PooledMesh* mesh = nullptr;
    };

    void add(const VisibleMesh& visible, int group) {
        add_clusters(visible, visible.mesh->cluster_starts[group], visible.mesh->cluster_starts[group + 1]);
    }

    /// Adds the opaque blocks and the leaves that face one way, or else the coarse quads that stand in for them.
    void add_dense(const VisibleMesh& visible, Face face, bool is_coarse) {
        const mesh::GroupStarts& starts = visible.mesh->cluster_starts;
        if (is_coarse && starts.back() > starts[mesh::liquid_group + 1]) {
            return add(visible, mesh::coarse_group(face));
        }
        add(visible, mesh::opaque_group(face));
        add(visible, mesh::foliage_group(face));
    }

    void add_clusters(const VisibleMesh& visible, std::uint32_t next, std::uint32_t end) {
        const PooledMesh& mesh = *visible.mesh;
        while (next < end) {
            mesh::Cluster* const first = &mesh.clusters[next];
            if (parts_.empty() || next == 0 || std::to_address(parts_.back().clusters.end()) != first ||
                parts_.back().clusters.size() == Part::most_clusters) {
                parts_.push_back({{first, 0U}, mesh.first_cluster + next, {visible.origin, mesh.side()}, &mesh});
            }
            std::span<mesh::Cluster>& clusters = parts_.back().clusters;
            const auto added = std::min(end - next, Part::most_clusters - static_cast<std::uint32_t>(clusters.size()));
            clusters = {clusters.data(), clusters.size() + added};
            next += added;
        }
    }

    void clear() { parts_.clear(); }

    [[nodiscard]] std::span<const Part> parts() const { return parts_; }

private:
    std::vector<Part> parts_;
};

/// Which clusters of a batch to draw. Hidden terrain is culled in two steps (Haar and Aaltonen, "GPU-Driven Rendering
/// Pipelines", 2015): what was seen in the last frame is drawn, and all clusters are then tested against the depth that
/// this leaves.
enum class CullPhase : std::uint8_t {
    all,
    seen_before,
    newly_seen,  ///< the unhidden clusters that `seen_before` left out; records which clusters are seen
    unhidden,    ///< all clusters that the depth does not hide
};

}  // namespace fieldstone::render
