#include "exchange/scene/coarsening.h"

#include <set>
#include <utility>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/hash.h"
#include "exchange/scene/islands.h"
#include "exchange/simplify/simplifier.h"
#include "exchange/simplify/triangle_tree.h"

namespace fieldstone::exchange::scene {
namespace {

// These are in tolerances.
constexpr double side_of_small_island = 2;
constexpr double farthest_stray = 3;

constexpr std::size_t fewest_triangles = 4;

/// A mesh in which each tile and each paint has its own copies of the points, so that meshoptimizer sees seams.
struct SeamedMesh {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> points;  ///< for each copy, the point that it is a copy of
    std::vector<Facet> facets;          ///< for each copy, one of its triangles

    explicit SeamedMesh(const FacetMesh& mesh) : indices(mesh.indices.size()) {
        constexpr std::uint32_t none = ~0U;
        std::vector<std::uint32_t> latest(mesh.positions.size(), none);  // of each point's copies
        std::vector<std::uint32_t> earlier;
        std::vector<std::uint64_t> sides;
        for (std::size_t corner = 0; corner < indices.size(); ++corner) {
            const Facet& facet = mesh.facets[corner / 3];
            const std::uint64_t side = std::uint64_t{facet.tile} << 32 | facet.paint();
            const std::uint32_t point = mesh.indices[corner];
            std::uint32_t copy = latest[point];
            while (copy != none && sides[copy] != side) {
                copy = earlier[copy];
            }
            if (copy == none) {
                copy = static_cast<std::uint32_t>(points.size());
                earlier.push_back(std::exchange(latest[point], copy));
                sides.push_back(side);
                positions.push_back(mesh.positions[point]);
                points.push_back(point);
                facets.push_back(facet);
            }
            indices[corner] = copy;
        }
    }

    /// meshoptimizer never moves a point that has three copies, even if no triangle uses them.
    void lock(glm::vec3 position) { positions.insert(positions.end(), 2, position); }
};

/// Tells which of the points that a result has dropped are far from it.
class StrayFinder {
public:
    StrayFinder(const SeamedMesh& seamed, std::span<const std::uint32_t> result)
        : positions_(seamed.positions), result_(result), tree_(positions_, result) {}

    [[nodiscard]] bool is_stray(glm::vec3 point, float reach) {
        // Points come in the order of their triangles, so most are near a triangle that was found just before.
        for (std::array<glm::vec3, 3>& corners : recent_) {
            if (glm::distance(nearest_in_triangle(corners, point), point) < reach) {
                std::swap(corners, recent_[0]);
                return false;
            }
        }
        const auto nearest = tree_.nearest(point, reach);
        if (nearest) {
            const std::span corners = result_.subspan(3 * std::size_t{nearest->triangle}, 3);
            recent_.resize(std::min<std::size_t>(recent_.size(), 3));
            recent_.insert(recent_.begin(), {positions_[corners[0]], positions_[corners[1]], positions_[corners[2]]});
        }
        return !nearest;
    }

private:
    std::span<const glm::vec3> positions_;
    std::span<const std::uint32_t> result_;
    TriangleTree tree_;
    std::vector<std::array<glm::vec3, 3>> recent_;
};

/// meshoptimizer's error is a mean over the planes around a point. It hardly notices when a sheet loses its rim, a rod
/// its length, or a small shape everything. This returns points to lock where a result has done so: one in each cell of
/// a grid, but all of those that are very far from it.
std::vector<glm::vec3> strays_of(const SeamedMesh& seamed, const FacetMesh& mesh, std::span<const std::uint32_t> result,
                                 float reach) {
    std::vector<bool> is_kept(mesh.positions.size());
    for (const std::uint32_t copy : result) {
        is_kept[seamed.points[copy]] = true;
    }
    StrayFinder finder(seamed, result);
    std::set<std::uint64_t> cells_with_strays;
    std::vector<glm::vec3> strays;
    for (std::size_t i = 0; i < is_kept.size(); ++i) {
        if (const glm::vec3 point = mesh.positions[i]; !is_kept[i] && finder.is_stray(point, reach)) {
            const glm::ivec3 cell = glm::floor(point / reach);
            if (cells_with_strays.insert(hash_of(0, cell.x, cell.y, cell.z)).second ||
                finder.is_stray(point, 2 * reach)) {
                strays.push_back(point);
            }
        }
    }
    return strays;
}

/// A repair may leave new strays. They are few, and only a small mesh has the time to look for them.
int repairs_for(const FacetMesh& mesh) {
    return mesh.size() < 30'000 ? 4 : 1;
}

}  // namespace

void coarsen(FacetMesh& mesh, const Coarsening& goal) {
    const SimplifyGoal limits{std::max(goal.triangles, fewest_triangles), goal.tolerance,
                              goal.border == Border::locked};
    if (mesh.size() <= limits.triangles) {
        return;
    }
    if (goal.is_careful) {
        const double side = side_of_small_island * goal.tolerance;
        absorb_small_islands(mesh, neighbours_of(mesh), side * side);
    }
    SeamedMesh seamed(mesh);
    std::vector<std::uint32_t> result = simplify(seamed.positions, seamed.indices, limits).indices;
    for (int repairs = goal.is_careful ? repairs_for(mesh) : 0; repairs > 0; --repairs) {
        const std::vector strays = strays_of(seamed, mesh, result, static_cast<float>(farthest_stray * goal.tolerance));
        if (strays.empty()) {
            break;
        }
        for (const glm::vec3 stray : strays) {
            seamed.lock(stray);
        }
        result = simplify(seamed.positions, seamed.indices, limits).indices;
    }
    if (result.empty()) {
        return;
    }
    mesh.indices.resize(result.size());
    mesh.facets.resize(result.size() / 3);
    for (std::size_t corner = 0; corner < result.size(); ++corner) {
        mesh.indices[corner] = seamed.points[result[corner]];
        mesh.facets[corner / 3] = seamed.facets[result[corner]];
    }
    mesh.weld();
}

}  // namespace fieldstone::exchange::scene
