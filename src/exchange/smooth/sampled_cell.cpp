#include "exchange/smooth/sampled_cell.h"

#include <bit>

#include "exchange/surface/cube.h"

namespace fieldstone::exchange {
namespace {

using SampleBits = decltype(SampledCell::layers);

constexpr int last_sample = SmoothGrid::steps;
constexpr std::uint64_t first_column = 0x0101'0101'0101'0101;
constexpr std::uint64_t last_column = first_column << last_sample;
constexpr std::uint64_t first_row = 0xff;
constexpr std::uint64_t last_row = first_row << 8 * last_sample;

glm::ivec3 cross_of(glm::ivec3 a, glm::ivec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

int manhattan_length(glm::ivec3 way) {
    return std::abs(way.x) + std::abs(way.y) + std::abs(way.z);
}

Face face_towards(glm::ivec3 normal) {
    const int axis = std::abs(normal.y) + 2 * std::abs(normal.z);
    const Face face = all_faces[2 * axis];
    return is_positive(face) == (normal[axis] > 0) ? face : opposite(face);
}

class LoopTracer {
public:
    /// The cube starts at the cell's lowest corner.
    LoopTracer(const SampledCell& cell, int side, std::vector<LoopStep>& steps)
        : cell_(cell), side_(side), steps_(steps), first_step_(steps.size()) {}

    void trace_all() {
        for (int edge = 0; edge < 12; ++edge) {
            trace_from_edge(edge / 4, edge & 1, edge >> 1 & 1);
        }
    }

private:
    void trace_from_edge(int axis, int across, int along) {
        const glm::ivec3 way = offset_of(1 << axis);
        const glm::ivec3 sideways = offset_of(1 << (axis + 1) % 3);
        const glm::ivec3 start = side_ * (across * sideways + along * offset_of(1 << (axis + 2) % 3));
        const glm::ivec3 normal = (2 * across - 1) * sideways;  // of one of the edge's two faces
        for (int length = 0; length < side_; ++length) {
            const glm::ivec3 point = start + length * way;
            // GCC 12 with ThreadSanitizer swaps the ends if `?:` chooses them.
            if (cell_.has(point) && !cell_.has(point + way)) {
                trace(point, point + way, normal);
            } else if (!cell_.has(point) && cell_.has(point + way)) {
                trace(point + way, point, normal);
            }
        }
    }

    [[nodiscard]] bool is_in_cube(glm::ivec3 point) const { return glm::clamp(point, 0, side_) == point; }

    [[nodiscard]] bool is_traced(glm::ivec3 inside, glm::ivec3 outside) const {
        return std::any_of(steps_.begin() + static_cast<std::ptrdiff_t>(first_step_), steps_.end(),
                           [&](const LoopStep& step) { return step.inside == inside && step.outside == outside; });
    }

    /// Walks over the cube's faces with the inside on its right.
    void trace(glm::ivec3 inside, glm::ivec3 outside, glm::ivec3 normal) {
        if (is_traced(inside, outside)) {
            return;
        }
        const std::size_t first = steps_.size();
        do {
            glm::ivec3 ahead = cross_of(outside - inside, normal);
            const bool turns_a_corner = !is_in_cube(inside + ahead);
            if (turns_a_corner) {
                normal = ahead;
                ahead = cross_of(outside - inside, normal);
            }
            const bool has_right = cell_.has(inside + ahead);
            const bool has_left = cell_.has(outside + ahead);
            const bool is_first = steps_.size() == first;
            steps_.push_back(
                {inside, outside, face_towards(normal), turns_a_corner || is_first, is_first, has_left && !has_right});
            if (!has_right) {
                outside = inside + ahead;
            } else if (has_left) {
                inside = outside + ahead;
            } else {
                inside += ahead;
                outside += ahead;
            }
        } while (inside != steps_[first].inside || outside != steps_[first].outside);
    }

    const SampledCell& cell_;
    int side_;
    std::vector<LoopStep>& steps_;
    std::size_t first_step_;
};

/// How many edges of the lattice in the cell's faces the surface crosses.
std::size_t crossings_in_faces(const SampleBits& layers) {
    int count = 0;
    for (int y = 0; y <= last_sample; ++y) {
        const std::uint64_t in_face = y == 0 || y == last_sample ? ~std::uint64_t{0} : 0;
        const std::uint64_t layer = layers[y];
        count += std::popcount((layer ^ layer >> 1) & ~last_column & (in_face | first_row | last_row));
        count += std::popcount((layer ^ layer >> 8) & ~last_row & (in_face | first_column | last_column));
        count += std::popcount((layer ^ layers[std::min(y + 1, last_sample)]) &
                               (first_row | last_row | first_column | last_column));
    }
    return static_cast<std::size_t>(count);
}

std::uint64_t spread_along_x(std::uint64_t layer) {
    return layer | (layer & ~last_column) << 1 | (layer & ~first_column) >> 1;
}

std::uint64_t spread_along_z(std::uint64_t layer) {
    return layer | layer << 8 | layer >> 8;
}

/// Samples are joined along edges, and with `joins_diagonals` across squares too.
int count_pieces(SampleBits left, bool joins_diagonals) {
    int pieces = 0;
    for (std::size_t first = 0; first < left.size();) {
        if (left[first] == 0) {
            ++first;
            continue;
        }
        ++pieces;
        SampleBits piece{};
        piece[first] = std::uint64_t{1} << std::countr_zero(left[first]);
        for (SampleBits before{}; before != piece;) {
            before = piece;
            for (int y = 0; y <= last_sample; ++y) {
                const std::uint64_t beside = piece[std::max(y - 1, 0)] | piece[std::min(y + 1, last_sample)];
                const std::uint64_t wider = spread_along_x(piece[y]);
                piece[y] =
                    left[y] & (joins_diagonals ? spread_along_z(wider) | spread_along_x(beside) | spread_along_z(beside)
                                               : wider | spread_along_z(piece[y]) | beside);
            }
        }
        for (int y = 0; y <= last_sample; ++y) {
            left[y] &= ~piece[y];
        }
    }
    return pieces;
}

/// Whether a path doubles back so far that a corner between its ends cannot stand for it.
bool has_detour(const std::vector<LoopStep>& steps) {
    std::size_t loop = 0;
    std::size_t path = 0;
    for (std::size_t next = 1; next <= steps.size(); ++next) {
        const bool ends_loop = next == steps.size() || steps[next].starts_loop;
        if (ends_loop || steps[next].starts_path) {
            const LoopStep& end = steps[ends_loop ? loop : next];
            const int direct =
                manhattan_length(end.inside + end.outside - steps[path].inside - steps[path].outside) / 2;
            if (const int extra = static_cast<int>(next - path) - direct; extra >= 4 && 2 * extra > direct) {
                return true;
            }
            path = next;
            loop = ends_loop ? next : loop;
        }
    }
    return false;
}

}  // namespace

bool SampledCell::is_monotone() const {
    std::array<std::uint64_t, 3> rises{};
    std::array<std::uint64_t, 3> falls{};
    for (int y = 0; y <= last_sample; ++y) {
        const std::uint64_t layer = layers[y];
        const std::array next{layer >> 1, layers[std::min(y + 1, last_sample)], layer >> 8};
        const std::array valid{~last_column, ~std::uint64_t{0}, ~last_row};
        for (std::size_t axis = 0; axis < next.size(); ++axis) {
            rises[axis] |= next[axis] & ~layer & valid[axis];
            falls[axis] |= layer & ~next[axis] & valid[axis];
        }
    }
    return (rises[0] == 0 || falls[0] == 0) && (rises[1] == 0 || falls[1] == 0) && (rises[2] == 0 || falls[2] == 0);
}

void trace_loops(const SampledCell& cell, std::vector<LoopStep>& steps) {
    LoopTracer(cell, last_sample, steps).trace_all();
}

void trace_by_corners(const SampledCell& cell, glm::ivec3 corner, int side, std::vector<LoopStep>& steps) {
    static const auto cases = [] {
        std::array<std::vector<LoopStep>, whole_cube + 1> all;
        for (unsigned inside = 0; inside <= whole_cube; ++inside) {
            SampledCell cube;
            for (int i = 0; i < cube_corners; ++i) {
                const glm::ivec3 at = offset_of(i);
                cube.layers[at.y] |= std::uint64_t{inside >> i & 1U} << (at.z * SampledCell::side + at.x);
            }
            LoopTracer(cube, 1, all[inside]).trace_all();
        }
        return all;
    }();
    unsigned inside = 0;
    for (int i = 0; i < cube_corners; ++i) {
        inside |= static_cast<unsigned>(cell.has(corner + side * offset_of(i))) << i;
    }
    for (LoopStep step : cases[inside]) {
        step.inside = corner + side * step.inside;
        step.outside = corner + side * step.outside;
        steps.push_back(step);
    }
}

bool is_plain(const SampledCell& cell) {
    if (cell.is_monotone()) {
        return true;
    }
    std::vector<LoopStep> steps;
    trace_loops(cell, steps);
    if (steps.size() != crossings_in_faces(cell.layers) || has_detour(steps)) {
        return false;
    }
    SampleBits outside;
    std::ranges::transform(cell.layers, outside.begin(), std::bit_not());
    return count_pieces(cell.layers, false) + count_pieces(outside, true) ==
           std::ranges::count_if(steps, &LoopStep::starts_loop) + 1;
}

}  // namespace fieldstone::exchange
