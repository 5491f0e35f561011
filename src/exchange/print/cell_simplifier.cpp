#include "exchange/print/cell_simplifier.h"

#include <cmath>
#include <functional>

#include "exchange/print/collapse_check.h"
#include "exchange/simplify/disjoint_sets.h"
#include "exchange/simplify/simplifier.h"

namespace fieldstone::exchange {
namespace {

constexpr int most_tries_of_patch = 6;

/// Has meshoptimizer remove up to `unwanted` triangles. It locks the vertices on open edges, so the triangles around a
/// locked vertex are kept from it.
std::vector<CornerIds> collapse(const PatchContext& near, const std::vector<bool>& is_locked, std::size_t unwanted,
                                double most_error) {
    std::vector<CornerIds> patch;
    std::vector<std::uint32_t> indices;
    for (const CornerIds& corners : near.patch()) {
        if (is_locked[corners[0]] || is_locked[corners[1]] || is_locked[corners[2]]) {
            patch.push_back(corners);
        } else {
            indices.insert(indices.end(), corners.begin(), corners.end());
        }
    }
    const std::size_t triangles = indices.size() / 3;
    const SimplifyGoal goal{
        .triangles = triangles - std::min(unwanted, triangles), .most_error = most_error, .keeps_border = true};
    indices = simplify(near.mesh.positions, indices, goal).indices;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        patch.push_back({indices[i], indices[i + 1], indices[i + 2]});
    }
    return patch;
}

/// Tries again with the vertices of each flaw locked, until there is none. Returns nothing if the patch has to stay.
std::optional<std::vector<CornerIds>> simplify_patch(const PatchContext& near, std::size_t unwanted, double most_error,
                                                     SimplifiedCell& tally) {
    std::optional<CollapseCheck> check;
    std::vector<bool> is_locked(near.mesh.positions.size());
    for (int tries = 0; tries < most_tries_of_patch; ++tries) {
        std::vector<CornerIds> patch = collapse(near, is_locked, unwanted, most_error);
        const std::size_t removed = near.patch_triangles - patch.size();
        if (tries == 0) {
            tally.asked += unwanted;
            tally.withheld += unwanted - std::min(removed, unwanted);
        }
        if (removed == 0) {
            break;
        }
        if (!check) {
            check.emplace(near);
        }
        check->flip_slivers(patch);
        const CollapseFlaws flaws = check->flaws_of(patch);
        if (flaws.vertices.empty() && !flaws.has_changed_topology) {
            return patch;
        }
        for (const std::uint32_t vertex : flaws.vertices) {
            is_locked[vertex] = true;
        }
        // To make up for the locked ones, other edges would be collapsed, and bring new flaws.
        const std::size_t spared = std::max<std::size_t>(flaws.vertices.size(), removed / 16);
        unwanted =
            flaws.has_changed_topology ? removed / 2 : std::max(removed - std::min(spared, removed / 4), removed / 2);
    }
    return std::nullopt;
}

/// The connected patches of a cell's movable triangles, and last the triangles that stay.
class CellPatches {
public:
    CellPatches(const Submesh& cell, std::size_t movable) : cell_(cell) {
        DisjointSets connected(cell.positions.size());
        for (const CornerIds& corners : std::span(cell.triangles).first(movable)) {
            connected.join(corners[0], corners[1]);
            connected.join(corners[0], corners[2]);
        }
        // The movable triangles come first, and so their vertices and their labels do.
        const std::vector<std::uint32_t> labels = connected.labels();
        for (const CornerIds& corners : std::span(cell.triangles).first(movable)) {
            patches_.resize(std::max<std::size_t>(patches_.size(), labels[corners[0]] + 1));
            patches_[labels[corners[0]]].push_back(corners);
        }
        patches_.emplace_back(cell.triangles.begin() + static_cast<std::ptrdiff_t>(movable), cell.triangles.end());
        bounds_.resize(patches_.size());
        for (std::size_t patch = 0; patch < patches_.size(); ++patch) {
            for (const CornerIds& corners : patches_[patch]) {
                bounds_[patch].add(facet_of(cell.positions, corners).bounds());
            }
        }
    }

    [[nodiscard]] std::size_t count() const { return patches_.size() - 1; }
    [[nodiscard]] std::vector<CornerIds>& operator[](std::size_t patch) { return patches_[patch]; }

    [[nodiscard]] PatchContext around(std::size_t patch, double least_height) const {
        std::vector<CornerIds> triangles = patches_[patch];
        std::vector<glm::vec3> points;
        for (std::size_t other = 0; other < patches_.size(); ++other) {
            if (other == patch || !bounds_[other].overlaps(bounds_[patch])) {
                continue;
            }
            std::ranges::copy_if(patches_[other], std::back_inserter(triangles), [&](const CornerIds& corners) {
                return facet_of(cell_.positions, corners).bounds().overlaps(bounds_[patch]);
            });
            const glm::vec3 point = cell_.positions[patches_[other][0][0]];
            if (other < count() && bounds_[patch].overlaps({point, point})) {
                points.push_back(point);
            }
        }
        return {{cell_.positions, std::move(triangles)}, patches_[patch].size(), std::move(points), least_height};
    }

private:
    const Submesh& cell_;
    std::vector<std::vector<CornerIds>> patches_;
    std::vector<Aabb> bounds_;
};

}  // namespace

SimplifiedCell simplify_cell(const Submesh& cell, std::size_t movable, const CellGoal& goal) {
    constexpr std::size_t fewest_triangles = 4;
    CellPatches patches(cell, movable);
    SimplifiedCell result;
    std::size_t removed = 0;
    for (std::size_t number = 0; number < patches.count(); ++number) {
        std::vector<CornerIds>& patch = patches[number];
        if (patch.size() > fewest_triangles && removed < goal.most_to_remove) {
            const auto share =
                static_cast<std::size_t>(std::ceil(goal.share_to_remove * static_cast<double>(patch.size())));
            const PatchContext near = patches.around(number, goal.least_height);
            if (const auto simpler =
                    simplify_patch(near, std::min(share, goal.most_to_remove - removed), goal.most_error, result)) {
                removed += patch.size() - simpler->size();
                patch.resize(simpler->size());
                std::ranges::transform(*simpler, patch.begin(), std::bind_front(&Submesh::in_whole, &near.mesh));
            }
        }
        result.triangles.insert(result.triangles.end(), patch.begin(), patch.end());
    }
    return result;
}

}  // namespace fieldstone::exchange
