// meshoptimizer removes the bulk of a solid's triangles, in rounds. Each round cuts the solid into the cells of another
// grid, so that every triangle is soon inside a cell. The last triangles, and those that the rounds cannot remove
// without a flaw, go one edge at a time.

#include "exchange/print/solid_simplifier.h"

#include <cmath>

#include <fmt/format.h>

#include "base/hash.h"
#include "base/text.h"
#include "exchange/print/aabb_tree.h"
#include "exchange/print/cell_simplifier.h"
#include "exchange/print/collapse_queue.h"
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

    [[nodiscard]] std::size_t count() const { return triangles.size() + shells.size(); }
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
    /// The sums of a round's cells.
    struct Outcome {
        std::size_t asked = 0;
        std::size_t withheld = 0;
        std::size_t removable = 0;
    };

    SimplifyingRounds(const ExportJob& job, WeldedSolid& whole, const std::vector<bool>& is_pinned, double first_side)
        : job_(job), whole_(whole), is_pinned_(is_pinned), side_(first_side) {}

    /// Removes about `goal.most_to_remove` triangles at most.
    Outcome run(const CellGoal& goal) {
        std::vector<CornerIds> next;
        next.reserve(whole_.triangles.size());
        const std::vector<Cell> cells = cut_into_cells(next);
        std::size_t removed = 0;
        Outcome outcome;
        jobs::parallel_for_in_order(
            job_.options.threads, cells.size(), [] { return 0; },
            [&](int /*worker*/, std::size_t i) { return std::pair(&cells[i], simplified(cells[i], goal)); },
            [&](const std::pair<const Cell*, SimplifiedCell>& result) {
                const std::size_t gain = result.first->movable.size() - result.second.triangles.size();
                const bool is_taken = removed == 0 || removed + gain <= goal.most_to_remove + 1;
                const std::vector<CornerIds>& taken = is_taken ? result.second.triangles : result.first->movable;
                next.insert(next.end(), taken.begin(), taken.end());
                removed += is_taken ? gain : 0;
                outcome.removable += gain;
                outcome.asked += result.second.asked;
                outcome.withheld += result.second.withheld;
            });
        whole_.triangles = std::move(next);
        const double fullness = static_cast<double>(whole_.triangles.size()) / static_cast<double>(cells.size());
        side_ *= std::clamp(std::sqrt(triangles_in_cell / fullness), 1.0, 1.5);
        ++round_;
        return outcome;
    }

private:
    struct Cell {
        std::vector<CornerIds> movable;
        std::vector<CornerIds> fixed;
    };

    /// Also adds the triangles that no cell may move to `fixed`.
    [[nodiscard]] std::vector<Cell> cut_into_cells(std::vector<CornerIds>& fixed) const {
        const glm::dvec3 shift{to_unit(hash_of(round_, 0)), to_unit(hash_of(round_, 1)), to_unit(hash_of(round_, 2))};
        const auto cell_of = [&](glm::dvec3 point) { return BlockPos() + glm::ivec3(point / side_ + shift + 1.0); };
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

    [[nodiscard]] SimplifiedCell simplified(const Cell& cell, const CellGoal& goal) const {
        job_.progress.require_not_cancelled();
        std::vector<CornerIds> triangles = cell.movable;
        triangles.insert(triangles.end(), cell.fixed.begin(), cell.fixed.end());
        const Submesh mesh(whole_.positions, std::move(triangles));
        SimplifiedCell result = simplify_cell(mesh, cell.movable.size(), goal);
        std::ranges::transform(result.triangles, result.triangles.begin(), std::bind_front(&Submesh::in_whole, &mesh));
        return result;
    }

    const ExportJob& job_;
    WeldedSolid& whole_;
    const std::vector<bool>& is_pinned_;
    double side_;  ///< of a cell; it never shrinks, so no triangle reaches many cells
    std::uint64_t round_ = 0;
};

/// Brings a solid to a budget, or as near to it as it can.
class BudgetSimplifier {
public:
    BudgetSimplifier(const ExportJob& job, const SolidMeasures& measures, std::uint64_t budget,
                     const std::function<void(double)>& report)
        : job_(job), measures_(measures), budget_(static_cast<std::size_t>(budget)), report_(report) {}

    [[nodiscard]] WeldedSolid simplified(const Solid& solid) const {
        WeldedSolid whole = load_whole(solid);
        const std::vector<bool> is_pinned = vertices_holding_shells(whole);
        remove_bulk(whole, is_pinned);
        const std::size_t shells = whole.shells.size();
        const Submesh mesh(whole.positions, std::move(whole.triangles));
        whole.triangles =
            collapse_cheapest_edges(mesh, is_pinned, {budget_ - std::min(shells, budget_), least_height()},
                                    [&](std::size_t count) { report(count + shells); });
        return whole;
    }

private:
    [[nodiscard]] double least_height() const { return 2 * finest_detail(job_.region.box); }

    /// The side of a triangle, if the surface has so many.
    [[nodiscard]] double edge_among(std::uint64_t triangles) const {
        return std::sqrt(2 * measures_.area / static_cast<double>(triangles));
    }

    void report(std::size_t count) const {
        job_.progress.require_not_cancelled();
        report_(static_cast<double>(measures_.triangles - count) / static_cast<double>(measures_.triangles - budget_));
    }

    /// A round's error may grow only if that limit, and not the flaws, kept the last round from removing much.
    void remove_bulk(WeldedSolid& whole, const std::vector<bool>& is_pinned) const {
        constexpr int most_stalls = 3;
        const std::size_t target = budget_ + std::clamp<std::size_t>(budget_ / 2, 4000, 50'000);
        const double edge = edge_among(measures_.triangles);
        SimplifyingRounds rounds(job_, whole, is_pinned, 12 * edge);
        CellGoal goal{.most_error = edge / 100, .share_to_remove = 0.4, .least_height = least_height()};
        int stalls = 0;
        while (whole.count() > target + target / 16 && !whole.triangles.empty() && stalls < most_stalls &&
               goal.most_error < edge_among(target) / 8) {
            report(whole.count());
            goal.most_to_remove = whole.count() - target;
            const std::size_t enough = std::min(goal.most_to_remove, whole.count() / 8);
            const SimplifyingRounds::Outcome outcome = rounds.run(goal);
            if (outcome.removable < enough && outcome.withheld > outcome.asked / 2) {
                goal.most_error *= 2;
            } else if (outcome.removable < enough / 2) {
                ++stalls;
            }
        }
    }

    const ExportJob& job_;
    const SolidMeasures& measures_;
    std::size_t budget_;
    const std::function<void(double)>& report_;
};

/// Another budget takes another path, so one that was reached is tried before it is named.
std::uint64_t budget_that_works(const ExportJob& job, const Solid& solid, const SolidMeasures& measures,
                                std::uint64_t reached) {
    const std::function<void(double)> ignore = [](double /*done*/) {};
    while (reached < measures.triangles) {
        const std::size_t count = BudgetSimplifier(job, measures, reached, ignore).simplified(solid).count();
        if (count <= reached) {
            return reached;
        }
        reached = count + count / 32;
    }
    return measures.triangles;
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
    const float margin = 16 * finest_detail(job.region.box);
    const TriangleTree tree(whole.positions, whole.indices);
    std::vector<int> leads(whole.colours.size());  // for the majority vote of Boyer and Moore
    std::vector<TriangleTree::Nearest> found;
    original([&](const SolidPart& part) {
        found.resize(part.triangles() + part.positions.size());
        constexpr std::size_t in_job = 256;
        jobs::parallel_for(
            job.options.threads, (found.size() + in_job - 1) / in_job, [] { return 0; },
            [&](int /*worker*/, std::size_t number) {
                std::optional<glm::vec3> last;  // a point of the result, which bounds the next search
                for (std::size_t i = number * in_job; i < std::min(found.size(), (number + 1) * in_job); ++i) {
                    const glm::vec3 point =
                        i < part.triangles() ? glm::vec3(part.facet(i).centre()) : part.positions[i - part.triangles()];
                    const float reach = last ? 1.01f * glm::distance(point, *last) + margin : anywhere;
                    found[i] = tree.nearest(point, reach).value_or(TriangleTree::Nearest());
                    last = found[i].point;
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
                               std::uint64_t pieces, const std::function<void(double)>& report) {
    const std::uint64_t budget = job.options.triangles.value_or(measures.triangles);
    const WeldedSolid whole = BudgetSimplifier(job, measures, budget, report).simplified(solid);
    if (whole.count() > budget) {
        throw Error(fmt::format("{} are too few to keep {}; raise the budget to {}{}", counted(budget, "triangle"),
                                pieces > 1 ? counted(pieces, "separate piece") : "this object's holes and walls",
                                counted(budget_that_works(job, solid, measures, whole.count()), "triangle"),
                                pieces > 1 ? ", or drop the loose pieces" : ""));
    }
    SimplifiedSolid result{as_one_part(whole)};
    compare_with(job, solid, result);
    return result;
}

}  // namespace fieldstone::exchange
