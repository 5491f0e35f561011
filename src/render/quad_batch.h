#pragma once

#include <vector>

#include "render/visibility.h"

namespace fieldstone::render {

/// Groups of the pool's quads that are drawn together, in the order of adding.
class QuadBatch {
public:
    /// Consecutive clusters of one mesh; few enough to be one `QuadRun`.
    struct Part {
        static constexpr std::uint32_t most_clusters = QuadRun::most_quads / mesh::Cluster::most_quads;

        const PooledMesh* mesh = nullptr;
        glm::vec3 origin{};
        std::uint32_t first = 0;
        std::uint32_t count = 0;

        [[nodiscard]] std::span<mesh::Cluster> clusters() const {
            return std::span(mesh->clusters).subspan(first, count);
        }
        [[nodiscard]] glm::vec4 cube() const { return {origin, mesh->side()}; }
    };

    void add(const VisibleMesh& visible, int group) {
        const std::uint32_t end = visible.mesh->cluster_starts[group + 1];
        for (std::uint32_t next = visible.mesh->cluster_starts[group]; next < end;) {
            if (parts_.empty() || parts_.back().mesh != visible.mesh ||
                parts_.back().first + parts_.back().count != next || parts_.back().count == Part::most_clusters) {
                parts_.push_back({visible.mesh, visible.origin, next, 0});
            }
            const std::uint32_t added = std::min(end - next, Part::most_clusters - parts_.back().count);
            parts_.back().count += added;
            next += added;
        }
    }

    void clear() { parts_.clear(); }

    [[nodiscard]] std::span<const Part> parts() const { return parts_; }

private:
    std::vector<Part> parts_;
};

/// Which clusters of a batch to draw. Hidden terrain is culled in two steps (Haar and Aaltonen, "GPU-Driven Rendering
/// Pipelines", 2015): what was seen in the last frame is drawn, and all is then tested against the depth that it
/// leaves.
enum class Pick : std::uint8_t {
    all,
    seen_before,
    newly_seen,  ///< those that the depth does not hide and `seen_before` left out; notes which are seen
    unhidden,
};

}  // namespace fieldstone::render
