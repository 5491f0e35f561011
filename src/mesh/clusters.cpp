#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "base/wide_vectors.h"
#include "mesh/far/far_forms.h"
#include "mesh/mesh.h"

namespace fieldstone::mesh {
namespace {

/// A mesh's cube is cut into 4 x 4 x 4 cells, which are numbered octant by octant.
constexpr int cell_count = 64;
constexpr int cells_per_octant = 8;

// A cluster ends with its cell or its octant if it has this many quads by then.
constexpr std::uint32_t enough_in_cell = 10;
constexpr std::uint32_t enough_in_octant = 4;

/// A box as a `Cluster` has it, with the high corner inverted. The box around two boxes is then the least of each byte.
using PackedBox = std::array<std::uint8_t, 8>;

struct Placed {
    Quad quad;
    PackedBox box{};
    int cell = 0;
};

inline void place(const Quad& quad, int level, bool is_shaped, Placed& placed) {
    const auto [low, high] = bounds_in_parts(quad, level, is_shaped);
    constexpr std::array bit_of_axis{0, 2, 1};
    int cell = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const int at = std::min(std::max(low[axis] + high[axis], 0) * 2 / Cluster::parts, 3);
        cell |= (at / 2 * cells_per_octant + at % 2) << bit_of_axis[axis];
        placed.box[axis] = static_cast<std::uint8_t>(low[axis] + Cluster::margin);
        placed.box[4 + axis] = static_cast<std::uint8_t>(~std::min<int>(high[axis] + Cluster::margin, UINT8_MAX));
    }
    placed.quad = quad;
    placed.cell = cell;
}

/// A counting sort by cell, which visits only the cells that have quads, since most groups are small.
void sort_by_cell(std::span<const Placed> placed, std::span<const Placed*> sorted) {
    std::array<std::uint32_t, cell_count> places{};
    std::uint64_t used = 0;
    for (const Placed& one : placed) {
        ++places[one.cell];
        used |= std::uint64_t{1} << one.cell;
    }
    for (std::uint32_t start = 0; used != 0; used &= used - 1) {
        start += std::exchange(places[std::countr_zero(used)], start);
    }
    for (const Placed& one : placed) {
        sorted[places[one.cell]++] = &one;
    }
}

/// Writes a group's quads back in their new order, from the index `first` on.
void cut_into_clusters(std::span<const Placed* const> sorted, std::uint32_t first, Mesh& mesh) {
    for (std::uint32_t index = 0; index < sorted.size();) {
        const std::uint32_t start = index;
        PackedBox box = sorted[index]->box;
        for (bool is_full = false; !is_full;) {
            const Placed& one = *sorted[index];
            std::ranges::transform(box, one.box, box.begin(), [](auto a, auto b) { return std::min(a, b); });
            mesh.quads[first + index] = one.quad;
            if (++index == sorted.size()) {
                break;
            }
            const int crossed = sorted[index]->cell ^ one.cell;
            const std::uint32_t if_crossed = crossed >= cells_per_octant ? enough_in_octant : enough_in_cell;
            is_full = index - start >= (crossed != 0 ? if_crossed : Cluster::most_quads);
        }
        mesh.clusters.push_back({.first = first + start,
                                 .count = index - start,
                                 .low = {box[0], box[1], box[2], 0},
                                 .high = {UINT8_MAX - box[4], UINT8_MAX - box[5], UINT8_MAX - box[6]}});
    }
}

}  // namespace

void make_clusters(Mesh& mesh) {
    std::uint32_t largest = 0;
    for (int group = 0; group < group_count; ++group) {
        largest = std::max(largest, mesh.starts[group + 1] - mesh.starts[group]);
    }
    std::vector<Placed> placed(largest);
    std::vector<const Placed*> sorted(largest);
    mesh.clusters.clear();
    mesh.clusters.reserve(std::min(mesh.quads.size(), mesh.quads.size() / enough_in_cell + group_count));
    for (int group = 0; group < group_count; ++group) {
        const std::uint32_t first = mesh.starts[group];
        if (const std::uint32_t count = mesh.starts[group + 1] - first; count > 0) {
            with_wide_vectors([&] {
                for (std::uint32_t index = 0; index < count; ++index) {
                    place(mesh.quads[first + index], mesh.level, is_shape_group(group), placed[index]);
                }
                sort_by_cell(std::span(placed).first(count), sorted);
                cut_into_clusters(std::span(sorted).first(count), first, mesh);
            });
        }
        mesh.cluster_starts[group + 1] = static_cast<std::uint32_t>(mesh.clusters.size());
    }
}

}  // namespace fieldstone::mesh
