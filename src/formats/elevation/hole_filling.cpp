// Solves Laplace's equation in the holes by full multigrid (Brandt, 1977): each height there becomes the mean of its
// four neighbours. The result is part of the terrain, so the arithmetic and its order must never change.

#include "formats/elevation/hole_filling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "fieldstone/error.h"

namespace fieldstone::formats {
namespace {

constexpr int sweeps_per_relaxation = 2;

/// One level of a pyramid. A cell of the next level covers four cells, and is a hole only if they all are.
struct HoleGrid {
    glm::ivec2 size{};
    std::vector<float> values;   ///< the heights; later, a correction to the level before
    std::string is_hole;         ///< a 0 or a 1 for each cell, which a string can search quickly
    std::vector<float> sources;  ///< the right side of the equation; empty while `values` has heights

    HoleGrid(glm::ivec2 cells, std::vector<float> heights) : size(cells), values(std::move(heights)) {
        is_hole.resize(values.size());
        std::ranges::transform(values, is_hole.begin(), [](float height) { return std::isnan(height) ? '\1' : '\0'; });
    }

    [[nodiscard]] int index(int x, int y) const { return y * size.x + x; }
    [[nodiscard]] float at(int x, int y) const { return values[index(x, y)]; }
    [[nodiscard]] bool has_holes() const { return is_hole.find('\1') != std::string::npos; }

    /// Calls `visit(y, first, end)` for each run of holes along a row. It skips many cells at a time.
    template <typename Visit>
    void for_each_run(Visit visit) const {
        for (int y = 0; y < size.y; ++y) {
            const std::string_view row = std::string_view(is_hole).substr(index(0, y), size.x);
            for (std::size_t first = row.find('\1'); first != std::string_view::npos;) {
                const std::size_t end = std::min(row.find('\0', first), row.size());
                visit(y, static_cast<int>(first), static_cast<int>(end));
                first = row.find('\1', end);
            }
        }
    }

    template <typename Visit>
    void for_each_hole(Visit visit) const {
        for_each_run([&](int y, int first, int end) {
            for (int x = first; x < end; ++x) {
                visit(x, y);
            }
        });
    }

    /// The indices of the four cells around. Beyond an edge, the edge continues.
    [[nodiscard]] std::array<int, 4> neighbours(int x, int y) const {
        return {index(x, std::max(y - 1, 0)), index(x, std::min(y + 1, size.y - 1)), index(std::max(x - 1, 0), y),
                index(std::min(x + 1, size.x - 1), y)};
    }

    /// A cell's equation: by how much it is missed, and how much that falls as the cell's value rises by 1.
    struct Equation {
        float residual = 0;
        float weight = 4;
    };

    /// Known land may lie anywhere in a coarse cell, so a correction is zero already at that cell's border. Were it
    /// zero only at the centre, it could overshoot, and grow with each cycle.
    [[nodiscard]] Equation equation(int x, int y) const {
        const bool is_correction = !sources.empty();
        const float here = at(x, y);
        Equation result{is_correction ? sources[index(x, y)] : 0};
        for (const int neighbour : neighbours(x, y)) {
            result.residual += values[neighbour] - here;
            if (is_correction && is_hole[neighbour] == 0) {
                result.residual -= here;
                result.weight += 1;
            }
        }
        return result;
    }

    /// The bilinear value at the centre of a cell of the level before.
    [[nodiscard]] float interpolated(int fine_x, int fine_y) const {
        const int x = fine_x / 2;
        const int y = fine_y / 2;
        const int other_x = std::clamp(x + 2 * (fine_x % 2) - 1, 0, size.x - 1);
        const int other_y = std::clamp(y + 2 * (fine_y % 2) - 1, 0, size.y - 1);
        const auto blend = [](float nearer, float farther) { return nearer + (farther - nearer) / 4; };
        return blend(blend(at(x, y), at(other_x, y)), blend(at(x, other_y), at(other_x, other_y)));
    }

    /// Gauss-Seidel, on the white squares of a chessboard and then the black, so that no cell waits for the last.
    void relax() {
        for (int pass = 0; pass < 2 * sweeps_per_relaxation; ++pass) {
            for_each_run([&](int y, int first, int end) {
                for (int x = first + (first + y + pass) % 2; x < end; x += 2) {
                    const Equation missed = equation(x, y);
                    values[index(x, y)] += missed.residual / missed.weight;
                }
            });
        }
    }
};

/// The next level, with the means of the known heights.
HoleGrid coarser_grid(const HoleGrid& fine) {
    const glm::ivec2 size = (fine.size + 1) / 2;
    std::vector<float> means(static_cast<std::size_t>(size.x) * size.y);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            float sum = 0;
            float count = 0;
            for (int corner = 0; corner < 4; ++corner) {
                const float height = fine.at(std::min(2 * x + corner % 2, fine.size.x - 1),
                                             std::min(2 * y + corner / 2, fine.size.y - 1));
                sum += std::isnan(height) ? 0 : height;
                count += std::isnan(height) ? 0.0f : 1.0f;
            }
            means[y * size.x + x] = count > 0 ? sum / count : std::numeric_limits<float>::quiet_NaN();
        }
    }
    return {size, std::move(means)};
}

/// Improves the first level. Relaxing removes its fine errors, and the further levels find the broad ones.
void v_cycle(std::span<HoleGrid> levels) {
    HoleGrid& fine = levels[0];
    fine.relax();
    if (levels.size() > 1) {
        HoleGrid& coarse = levels[1];
        coarse.for_each_hole([&](int x, int y) {
            float sum = 0;
            for (int fine_y = 2 * y; fine_y < std::min(2 * y + 2, fine.size.y); ++fine_y) {
                for (int fine_x = 2 * x; fine_x < std::min(2 * x + 2, fine.size.x); ++fine_x) {
                    sum += fine.equation(fine_x, fine_y).residual;
                }
            }
            coarse.sources[coarse.index(x, y)] = sum;
            coarse.values[coarse.index(x, y)] = 0;
        });
        v_cycle(levels.subspan(1));
        fine.for_each_hole([&](int x, int y) { fine.values[fine.index(x, y)] += coarse.interpolated(x, y); });
    }
    fine.relax();
}

}  // namespace

void fill_holes(glm::ivec2 size, std::vector<float>& heights) {
    float lowest = std::numeric_limits<float>::infinity();
    float highest = -lowest;
    bool has_holes = false;
    for (const float height : heights) {
        lowest = height < lowest ? height : lowest;
        highest = height > highest ? height : highest;
        has_holes = has_holes || std::isnan(height);
    }
    if (lowest > highest) {
        throw Error("it has no heights: every pixel is marked as having no data");
    }
    if (!has_holes) {
        return;
    }
    std::vector<HoleGrid> levels;
    levels.emplace_back(size, std::move(heights));
    while (levels.back().has_holes()) {
        levels.push_back(coarser_grid(levels.back()));
    }
    // Each level starts from the solution of the next, whose memory then serves for corrections.
    for (std::size_t level = levels.size() - 1; level-- > 0;) {
        HoleGrid& fine = levels[level];
        HoleGrid& coarse = levels[level + 1];
        fine.for_each_hole([&](int x, int y) { fine.values[fine.index(x, y)] = coarse.interpolated(x, y); });
        std::ranges::fill(coarse.values, 0);
        coarse.sources.resize(coarse.values.size());
        const bool is_costly = std::ranges::count(fine.is_hole, '\1') > 1 << 20;
        for (int cycle = 0; cycle < (is_costly ? 3 : 12); ++cycle) {
            v_cycle(std::span(levels).subspan(level));
        }
    }
    heights = std::move(levels[0].values);
    std::ranges::for_each(heights, [&](float& height) { height = std::clamp(height, lowest, highest); });
}

}  // namespace fieldstone::formats
