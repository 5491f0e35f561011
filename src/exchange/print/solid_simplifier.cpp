// A solid is simplified in rounds. Each round cuts it into the cells of another grid, so that every triangle is soon
// inside a cell. The error that a round may add grows whenever a round has removed little.

#include "exchange/print/solid_simplifier.h"

#include <cmath>

#include <fmt/format.h>

#include "base/hash.h"
#include "base/text.h"
#include "exchange/print/aabb_tree.h"
#include "exchange/print/cell_simplifier.h"
#include "exchange/print/shared_vertices.h"
#include "exchange/simplify/simplifier.h"
#include "exchange/simplify/triangle_tree.h"
#include "jobs/parallel.h"

namespace fieldstone::exchange {
namespace {

/// A flaw costs another try of its cell, so cells are small. Their borders stay, so they are not very small.
constexpr double triangles_in_cell = 1000;

/// A whole solid in memory.
struct WeldedSolid {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> colours;  ///< for each vertex, that of one of its triangles; empty for none
    std::vector<CornerIds> triangles;    ///< without those of shells
    std::vector<CornerIds> shells;
};

WeldedSolid load_whole(const Solid& solid) {
    WeldedSolid whole;
    SharedVertices shared;
    solid([&](const SolidPart& part) {
        const std::vector<std::uint32_t> numbers = shared.number(part);
        whole.positions.resize(shared.numbered());
        whole.colours.resize(part.colours.empty() ? 0 : shared.numbered());
        for (std::size_t triangle = 0; triangle < part.triangles(); ++triangle) {
            CornerIds& corners = (triangle < part.first_shell() ? whole.triangles : whole.shells).emplace_back();
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::uint32_t vertex = part.indices[3 * triangle + corner];
                corners[corner] = numbers[vertex];
                whole.positions[numbers[vertex]] = part.positions[vertex];
                if (!part.colours.empty()) {
                    whole.colours[numbers[vertex]] = part.colours[triangle];
                }
            }
        }
    });
    return whole;
}

/// Whether each vertex belongs to a triangle that a shell touches.
std::vector<bool> vertices_holding_shells(const WeldedSolid& whole) {
    std::vector<Aabb> boxes(whole.shells.size());
    std::ranges::transform(whole.shells, boxes.begin(),
                           [&](const CornerIds& corners) { return facet_of(whole.positions, corners).bounds(); });
    const AabbTree tree(boxes);
    std::vector<bool> holds(whole.positions.size());
    std::vector<std::uint32_t> found;
    for (const CornerIds& corners : whole.triangles) {
        tree.find(facet_of(whole.positions, corners).bounds(), found);
        for (const std::uint32_t vertex : corners) {
            holds[vertex] = holds[vertex] || !found.empty();
        }
    }
    return holds;
}

class SimplifyingRounds {
public:
    SimplifyingRounds(const ExportJob& job, WeldedSolid& whole, double first_side)
        : job_(job), whole_(whole), is_pinned_(vertices_holding_shells(whole)), side_(first_side) {}

    /// Removes about `goal.most_to_remove` triangles at most, and returns how many it could have removed.
    std::size_t run(const CellGoal& goal) {
        std::vector<CornerIds> next;
        next.reserve(whole_.triangles.size());
        const std::vector<Cell> cells = cut_into_cells(next);
        std::size_t removed = 0;
        std::size_t removable = 0;
        jobs::parallel_for_in_order(
            job_.options.threads, cells.size(), [] { return 0; },
            [&](int /*worker*/, std::size_t i) { return std::pair(&cells[i], simplified(cells[i], goal)); },
            [&](const std::pair<const Cell*, std::vector<CornerIds>>& result) {
                const std::size_t gain = result.first->movable.size() - result.second.size();
                const bool is_taken = removed == 0 || removed + gain <= goal.most_to_remove + 1;
                const std::vector<CornerIds>& taken = is_taken ? result.second : result.first->movable;
                next.insert(next.end(), taken.begin(), taken.end());
                removed += is_taken ? gain : 0;
                removable += gain;
            });
        whole_.triangles = std::move(next);
        const double fullness = static_cast<double>(whole_.triangles.size()) / static_cast<double>(cells.size());
        side_ *= std::clamp(std::sqrt(triangles_in_cell / fullness), 1.0, 1.5);
        ++round_;
        return removable;
    }

private:
    struct Cell {
        std::vector<CornerIds> movable;
        std::vector<CornerIds> fixed;
    };

    /// Also adds the triangles that no cell may move to `fixed`.
    [[nodiscard]] std::vector<Cell> cut_into_cells(std::vector<CornerIds>& fixed) const {
        const bool is_one_cell = static_cast<double>(whole_.triangles.size()) < 2 * triangles_in_cell;
        const glm::dvec3 shift{to_unit(hash_of(round_, 0)), to_unit(hash_of(round_, 1)), to_unit(hash_of(round_, 2))};
        const auto cell_of = [&](glm::dvec3 point) {
            return BlockPos() + (is_one_cell ? glm::ivec3(0) : glm::ivec3(point / side_ + shift + 1.0));
        };
        std::vector<Cell> cells;
        std::unordered_map<std::uint64_t, std::size_t> places;
        for (const CornerIds& corners : whole_.triangles) {
            const Aabb bounds = facet_of(whole_.positions, corners).bounds();
            const Box reached{cell_of(bounds.low), cell_of(bounds.high)};
            const bool is_movable = reached.min == reached.max &&
                                    !(is_pinned_[corners[0]] && is_pinned_[corners[1]] && is_pinned_[corners[2]]);
            for_each_position(reached, [&](BlockPos at) {
                const std::uint64_t key = hash_of(0, at.x, at.y, at.z);
                const std::size_t place = places.try_emplace(key, cells.size()).first->second;
                cells.resize(places.size());
                (is_movable ? cells[place].movable : cells[place].fixed).push_back(corners);
            });
            if (!is_movable) {
                fixed.push_back(corners);
            }
        }
        return cells;
    }

    [[nodiscard]] std::vector<CornerIds> simplified(const Cell& cell, const CellGoal& goal) const {
        job_.progress.require_not_cancelled();
        std::vector<CornerIds> triangles = cell.movable;
        triangles.insert(triangles.end(), cell.fixed.begin(), cell.fixed.end());
        const Submesh mesh(whole_.positions, std::move(triangles));
        triangles = simplify_cell(mesh, cell.movable.size(), goal);
        std::ranges::transform(triangles, triangles.begin(), std::bind_front(&Submesh::in_whole, &mesh));
        return triangles;
    }

    const ExportJob& job_;
    WeldedSolid& whole_;
    std::vector<bool> is_pinned_;
    double side_;  ///< of a cell; it never shrinks, so no triangle reaches many cells
    std::uint64_t round_ = 0;
};

void meet_budget(const ExportJob& job, const SolidMeasures& measures, WeldedSolid& whole,
                 const std::function<void(double)>& report) {
    constexpr double usual_share = 0.4;
    constexpr int most_idle_rounds = 12;
    const std::uint64_t budget = job.options.triangles.value_or(measures.triangles);
    const double edge = std::sqrt(2 * measures.area / static_cast<double>(measures.triangles));
    SimplifyingRounds rounds(job, whole, 12 * edge);
    CellGoal goal{.most_error = edge / 200, .least_height = 2 * finest_detail(job.region.box)};
    int idle_rounds = 0;  // that were free to add any error, and still removed next to nothing
    for (std::size_t count = whole.triangles.size() + whole.shells.size(); count > budget;
         count = whole.triangles.size() + whole.shells.size()) {
        if (idle_rounds == most_idle_rounds || whole.triangles.empty()) {
            throw Error(fmt::format(
                "{} are too few: with all its pieces, holes and walls, this object takes about {}; raise the budget{}",
                counted(budget, "triangle"), counted(count, "triangle"),
                job.options.drops_loose_pieces ? "" : ", or drop any loose pieces"));
        }
        report(static_cast<double>(measures.triangles - count) / static_cast<double>(measures.triangles - budget));
        goal.most_to_remove = static_cast<std::size_t>(count - budget);
        goal.share_to_remove = usual_share / (1 << idle_rounds % 6);
        const std::size_t removable = rounds.run(goal);
        if (goal.most_error > measures.bounds.longest_side()) {
            idle_rounds += removable < std::min(goal.most_to_remove, count / 100 + 1) ? 1 : 0;
        } else if (removable < std::min(goal.most_to_remove, count / 8 + 1)) {
            goal.most_error *= 1.5;
        }
    }
}

SolidPart as_one_part(const WeldedSolid& whole) {
    SolidPart part{.positions = whole.positions, .shell_triangles = whole.shells.size()};
    for (const std::vector<CornerIds>* triangles : {&whole.triangles, &whole.shells}) {
        for (const CornerIds& corners : *triangles) {
            part.indices.insert(part.indices.end(), corners.begin(), corners.end());
            if (!whole.colours.empty()) {
                part.colours.push_back(whole.colours[corners[0]]);
            }
        }
    }
    weld(part.positions, part.indices);
    return part;
}

/// Measures the error, and gives each triangle the colour of most of the original triangles that are nearest to it.
void compare_with(const ExportJob& job, const Solid& original, SimplifiedSolid& result) {
    SolidPart& whole = result.whole;
    constexpr float anywhere = 1e9f;
    const TriangleTree tree(whole.positions, whole.indices);
    std::vector<int> leads(whole.colours.size());  // for the majority vote of Boyer and Moore
    std::vector<TriangleTree::Nearest> found;
    original([&](const SolidPart& part) {
        found.resize(part.triangles() + part.positions.size());
        constexpr std::size_t in_job = 256;
        jobs::parallel_for(
            job.options.threads, (found.size() + in_job - 1) / in_job, [] { return 0; },
            [&](int /*worker*/, std::size_t number) {
                for (std::size_t i = number * in_job; i < std::min(found.size(), (number + 1) * in_job); ++i) {
                    const glm::vec3 point =
                        i < part.triangles() ? glm::vec3(part.facet(i).centre()) : part.positions[i - part.triangles()];
                    found[i] = tree.nearest(point, anywhere).value_or(TriangleTree::Nearest());
                }
            });
        for (const TriangleTree::Nearest& nearest : found) {
            result.error = std::max<double>(result.error, nearest.distance);
        }
        for (std::size_t i = 0; i < part.colours.size(); ++i) {
            const std::uint32_t triangle = found[i].triangle;
            whole.colours[triangle] = leads[triangle] == 0 ? part.colours[i] : whole.colours[triangle];
            leads[triangle] += whole.colours[triangle] == part.colours[i] ? 1 : -1;
        }
    });
}

}  // namespace

SimplifiedSolid simplify_solid(const ExportJob& job, const Solid& solid, const SolidMeasures& measures,
                               const std::function<void(double)>& report) {
    WeldedSolid whole = load_whole(solid);
    meet_budget(job, measures, whole, report);
    SimplifiedSolid result{as_one_part(whole)};
    compare_with(job, solid, result);
    return result;
}

}  // namespace fieldstone::exchange
