#include "exchange/smooth/contours.h"

#include <unordered_map>
#include <unordered_set>

#include "exchange/smooth/speck_finder.h"

namespace fieldstone::exchange {
namespace {

class ContourFinder {
public:
    ContourFinder(std::span<const SampledCell> cells, const SmoothGrid& grid, glm::ivec3 first)
        : specks_(cells), origin_(steps * (first - 1)), finds_thin_parts_(grid.finds_thin_parts) {
        constexpr std::size_t most_refined = 100'000;  // some 15 million triangles
        edge_of_key_.reserve(2 * cells.size());
        for (const SampledCell& cell : cells) {
            if (finds_thin_parts_ && !is_plain(cell)) {
                refined_.insert(key_of(steps * cell.position));
            }
        }
        if (refined_.size() > most_refined) {
            throw Error(
                "too much of this shape is thinner than a cell; give it more detail, or enlarge it in the formula");
        }
    }

    void add(const SampledCell& cell) {
        corner_ = steps * cell.position;
        fine_faces_ = 0;
        if (!refined_.empty() && refined_.contains(key_of(corner_))) {
            for_each_position({{}, {steps - 1, steps - 1, steps - 1}}, [&](BlockPos p) {
                trace_by_corners(cell, {p.x, p.y, p.z}, 1, steps_);
                add_traced(cell);
            });
            return;
        }
        for (const Face face : all_faces) {
            if (!refined_.empty() && refined_.contains(key_of(corner_ + steps * glm::ivec3(normal_of(face))))) {
                fine_faces_ |= 1U << index_of(face);
            }
        }
        if (!finds_thin_parts_) {
            trace_by_corners(cell, {}, steps, steps_);
        } else if (fine_faces_ == 0 && cell.is_monotone()) {
            trace_by_corners(cell, {}, steps, steps_);
            narrow_to_lattice(cell);
        } else {
            trace_loops(cell, steps_);
        }
        add_traced(cell);
    }

    Contours contours;

private:
    static constexpr int steps = SmoothGrid::steps;

    [[nodiscard]] std::uint64_t key_of(glm::ivec3 point) const {
        const glm::u64vec3 offset = point - origin_;
        return offset.x | offset.z << 16 | offset.y << 32;
    }

    /// On an edge of a monotone cell the samples that are inside come first, so they can be counted without a branch.
    void narrow_to_lattice(const SampledCell& cell) {
        for (LoopStep& step : steps_) {
            const glm::ivec3 way = (step.outside - step.inside) / steps;
            int length = 0;
            for (int i = 1; i < steps; ++i) {
                length += static_cast<int>(cell.has(step.inside + i * way));
            }
            step.inside += length * way;
            step.outside = step.inside + way;
        }
    }

    /// Takes the loops of one cube out of `steps_`.
    void add_traced(const SampledCell& cell) {
        paths_in_face_.fill(0);
        for (const LoopStep& step : steps_) {
            paths_in_face_[index_of(step.face)] += step.starts_path ? 1 : 0;
        }
        for (auto first = steps_.begin(); first != steps_.end();) {
            const auto end =
                std::find_if(first + 1, steps_.end(), [](const LoopStep& step) { return step.starts_loop; });
            if (!is_around_speck(cell, {first, end})) {
                add_loop({first, end});
            }
            first = end;
        }
        steps_.clear();
    }

    [[nodiscard]] bool is_around_speck(const SampledCell& cell, std::span<const LoopStep> loop) {
        const glm::ivec3 first = loop.front().inside;
        const auto is_near = [&](const LoopStep& step) {
            const glm::ivec3 way = glm::abs(step.inside - first);
            return way.x + way.y + way.z < SpeckFinder::most_samples;
        };
        return finds_thin_parts_ && std::ranges::all_of(loop, is_near) && specks_.is_speck(cell, first);
    }

    void add_loop(std::span<const LoopStep> loop) {
        const std::size_t first_link = contours.links.size();
        unsigned faces = 0;
        for (auto first = loop.begin(); first != loop.end();) {
            const auto end = std::find_if(first + 1, loop.end(), [](const LoopStep& step) { return step.starts_path; });
            add_path({first, end}, end == loop.end() ? loop.front() : *end);
            faces |= 1U << index_of(first->face);
            first = end;
        }
        const auto size = static_cast<std::uint32_t>(contours.links.size() - first_link);
        contours.loops.push_back({static_cast<std::uint32_t>(first_link), size, loop.size() == steps_.size(),
                                  size > static_cast<std::uint32_t>(std::popcount(faces))});
    }

    void add_path(std::span<const LoopStep> path, const LoopStep& end) {
        const LoopStep& start = path.front();
        if ((fine_faces_ >> index_of(start.face) & 1U) != 0) {
            for (const LoopStep& step : path) {
                add_link(step, step.is_crowded);
            }
            return;
        }
        const bool is_crowded = paths_in_face_[index_of(start.face)] > 1;
        add_link(start, is_crowded);

        // A straight link between two crossings of one edge would be the same in each face around that edge.
        const glm::ivec3 across = glm::equal(start.outside, start.inside);
        if (across * (end.inside - start.inside) == glm::ivec3(0) &&
            across * (end.outside - start.inside) == glm::ivec3(0)) {
            const LoopStep& before = path[path.size() / 2];
            const LoopStep& after = path[(path.size() + 1) / 2];
            add_link(edge_key_of(before) < edge_key_of(after) ? before : after, is_crowded);
        }
    }

    [[nodiscard]] std::uint64_t edge_key_of(const LoopStep& step) const {
        return key_of(corner_ + step.inside) + key_of(corner_ + step.outside);
    }

    void add_link(const LoopStep& step, bool is_crowded) {
        const auto [entry, is_new] =
            edge_of_key_.try_emplace(edge_key_of(step), static_cast<std::uint32_t>(contours.edges.size()));
        if (is_new) {
            contours.edges.push_back({corner_ + step.inside, corner_ + step.outside});
        }
        contours.links.push_back({entry->second, step.face, is_crowded});
    }

    SpeckFinder specks_;
    glm::ivec3 origin_;
    bool finds_thin_parts_;
    std::unordered_set<std::uint64_t> refined_;  ///< the lowest corners of the cells that are not plain
    std::unordered_map<std::uint64_t, std::uint32_t> edge_of_key_;

    // These are of the current cell or cube.
    glm::ivec3 corner_{};
    unsigned fine_faces_ = 0;
    std::vector<LoopStep> steps_;
    std::array<int, all_faces.size()> paths_in_face_{};
};

}  // namespace

Contours contours_of(std::span<const SampledCell> cells, const SmoothGrid& grid, glm::ivec3 first, glm::ivec3 last) {
    ContourFinder finder(cells, grid, first);
    for (const SampledCell& cell : cells) {
        if (glm::clamp(cell.position, first, last) == cell.position) {
            finder.add(cell);
        }
    }
    return std::move(finder.contours);
}

}  // namespace fieldstone::exchange
