#include <numeric>

#include <glm/common.hpp>

#include "mesh/far_forms.h"
#include "mesh/mesh.h"

namespace fieldstone::mesh {
namespace {

/// A mesh's cube is cut into 4 x 4 x 4 cells, which are numbered octant by octant.
constexpr int cell_count = 64;
constexpr int cells_per_octant = 8;

// A cluster ends with its cell or its octant if it has this many quads by then.
constexpr std::uint32_t enough_in_cell = 10;
constexpr std::uint32_t enough_in_octant = 4;

struct Placed {
    Quad quad;
    glm::u8vec3 low;
    glm::u8vec3 high;
    std::uint8_t cell;
};

Placed place(const Quad& quad, int level, bool is_shaped) {
    const auto [low, high] = bounds_in_parts(quad, level, is_shaped);
    const glm::ivec3 at = glm::clamp((low + high) * 2 / Cluster::parts, 0, 3);
    const auto interleaved = [](glm::ivec3 bits) { return bits.x + 2 * bits.z + 4 * bits.y; };
    return {quad, low + Cluster::margin, glm::min(high + Cluster::margin, UINT8_MAX),
            static_cast<std::uint8_t>(interleaved(at >> 1) * cells_per_octant + interleaved(at & 1))};
}

void cluster_group(Mesh& mesh, int group, std::vector<Placed>& placed, std::vector<Placed>& sorted) {
    const std::uint32_t first = mesh.starts[group];
    std::array<std::uint32_t, cell_count + 1> places{};
    placed.clear();
    for (std::uint32_t index = first; index < mesh.starts[group + 1]; ++index) {
        ++places[placed.emplace_back(place(mesh.quads[index], mesh.level, is_shape_group(group))).cell + 1];
    }
    std::partial_sum(places.begin(), places.end(), places.begin());
    sorted.resize(placed.size());
    for (const Placed& one : placed) {
        sorted[places[one.cell]++] = one;
    }

    const auto is_full_before = [&](std::uint32_t index) {
        const std::uint32_t count = mesh.clusters.back().count;
        const int crossed = sorted[index].cell ^ sorted[index - 1].cell;
        return count == Cluster::most_quads || (crossed != 0 && count >= enough_in_cell) ||
               (crossed >= cells_per_octant && count >= enough_in_octant);
    };
    for (std::uint32_t index = 0; index < sorted.size(); ++index) {
        if (index == 0 || is_full_before(index)) {
            mesh.clusters.push_back({.first = first + index, .low = glm::u8vec4(UINT8_MAX)});
        }
        Cluster& cluster = mesh.clusters.back();
        cluster.low = glm::min(cluster.low, glm::u8vec4(sorted[index].low, 0));
        cluster.high = glm::max(cluster.high, sorted[index].high);
        ++cluster.count;
        mesh.quads[first + index] = sorted[index].quad;
    }
}

}  // namespace

void make_clusters(Mesh& mesh) {
    std::vector<Placed> placed;
    std::vector<Placed> sorted;
    mesh.clusters.clear();
    for (int group = 0; group < group_count; ++group) {
        if (mesh.starts[group + 1] > mesh.starts[group]) {
            cluster_group(mesh, group, placed, sorted);
        }
        mesh.cluster_starts[group + 1] = static_cast<std::uint32_t>(mesh.clusters.size());
    }
}

}  // namespace fieldstone::mesh
