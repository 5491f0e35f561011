#include "exchange/smooth/crossings.h"

#include <glm/geometric.hpp>

namespace fieldstone::exchange {
namespace {

int axis_along(const Segment& edge) {
    return edge.inside.x != edge.outside.x ? 0 : 1 + static_cast<int>(edge.inside.z != edge.outside.z);
}

using Measure = std::function<void(std::span<const Segment>, std::span<std::optional<Crossing>>)>;

/// Narrows the segments that have no crossing yet by some bisections, and lets `measure` try them.
void find_open(Shape& shape, const SmoothGrid& grid, std::span<Segment> segments, int steps,
               std::span<std::optional<Crossing>> crossings, const Measure& measure) {
    // Upright segments go together, since what does not vary with height is then computed once.
    std::vector<std::size_t> open;
    for (const bool is_upright : {true, false}) {
        for (std::size_t i = 0; i < segments.size(); ++i) {
            if (!crossings[i] && (axis_along(segments[i]) == 1) == is_upright) {
                open.push_back(i);
            }
        }
    }
    const double half = std::ldexp(0.5, -steps);
    Shape::in_batches(open.size(), [&](std::size_t first, std::size_t count) {
        const std::span chosen = std::span(open).subspan(first, count);
        std::vector<Segment> batch(count);
        std::ranges::transform(chosen, batch.begin(), [&](std::size_t i) { return segments[i]; });
        const std::vector<double> ways = bisect(shape, grid, batch, steps);
        for (std::size_t i = 0; i < count; ++i) {
            const auto [inside, outside] = batch[i];
            batch[i] = {inside + (ways[i] - half) * (outside - inside), inside + (ways[i] + half) * (outside - inside)};
        }
        std::vector<std::optional<Crossing>> measured(count);
        measure(batch, measured);
        for (std::size_t i = 0; i < count; ++i) {
            segments[chosen[i]] = batch[i];
            crossings[chosen[i]] = measured[i];
        }
    });
}

/// Measures by nothing but tests of points, for a shape with no slope or with a step. The normal is that of a small
/// triangle of three points on the surface. The segments must be very short.
void probe(Shape& shape, const SmoothGrid& grid, std::span<const Segment> segments,
           std::span<std::optional<Crossing>> crossings) {
    constexpr double steepest = 8;
    const double apart = grid.cell / 64;
    std::vector<Segment> beside;
    beside.reserve(2 * segments.size());
    for (const Segment& segment : segments) {
        const glm::dvec3 reach = steepest * apart * glm::normalize(segment.outside - segment.inside);
        for (const glm::dvec3 side : segment.across()) {
            const glm::dvec3 middle = (segment.inside + segment.outside) / 2.0 + apart * glm::normalize(side);
            beside.push_back({middle - reach, middle + reach});
        }
    }
    // Rounding makes the face of a block exactly flat, and puts it exactly in its place.
    const std::vector<double> ways = bisect(shape, grid, beside, 10);
    const auto slope_at = [&](std::size_t i) { return 2 * steepest * (0.5 - std::round(256 * ways[i]) / 256); };
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const auto& [inside, outside] = segments[i];
        const glm::dvec3 middle = (inside + outside) / 2.0;
        const std::array across = segments[i].across();
        crossings[i] =
            Crossing{glm::mix(glm::round(4096.0 * middle) / 4096.0, middle, glm::equal(inside, outside)),
                     glm::normalize(outside - inside + slope_at(2 * i) * across[0] + slope_at(2 * i + 1) * across[1])};
    }
}

std::vector<Crossing> cross_open(Shape& shape, const SmoothGrid& grid, std::span<Segment> segments,
                                 std::span<std::optional<Crossing>> found) {
    const auto measure = [&](auto batch, auto crossings) { shape.measure(batch, crossings); };
    find_open(shape, grid, segments, 4, found, measure);
    find_open(shape, grid, segments, 5, found, measure);  // those that were too close to a sharp edge
    find_open(shape, grid, segments, 5, found,
              [&](auto batch, auto crossings) { probe(shape, grid, batch, crossings); });
    std::vector<Crossing> crossings(segments.size());
    std::ranges::transform(found, crossings.begin(),
                           [](const auto& crossing) { return crossing.value_or(Crossing()); });
    return crossings;
}

/// Sets the crossings of the edges that the box cuts off, and shortens the others that end beyond it.
void cross_box(Shape& shape, const SmoothGrid& grid, std::span<Segment> edges,
               std::span<std::optional<Crossing>> crossings) {
    constexpr double inset = 1.0 / 4096;  // keeps a surface that lies in a face of the box from leaving a film on it
    std::vector<std::size_t> leaving;
    std::vector<glm::dvec3> ends;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (!grid.contains(edges[i].outside)) {
            const int axis = axis_along(edges[i]);
            glm::dvec3 end = edges[i].outside;
            end[axis] = std::clamp(end[axis], inset, grid.size[axis] - inset);
            leaving.push_back(i);
            ends.push_back(end);
        }
    }
    Shape::in_batches(ends.size(), [&](std::size_t first, std::size_t count) {
        const terrain::LayerMask inside = shape.among(std::span(ends).subspan(first, count));
        for (std::size_t i = 0; i < count; ++i) {
            Segment& edge = edges[leaving[first + i]];
            const glm::dvec3 way = glm::sign(edge.outside - edge.inside);
            if (inside.has(static_cast<int>(i)) || glm::dot(ends[first + i] - edge.inside, way) < inset) {
                crossings[leaving[first + i]] = Crossing{glm::clamp(edge.outside, glm::dvec3(0), grid.size), way};
            }
            edge.outside = ends[first + i];
        }
    });
}

}  // namespace

std::vector<double> bisect(Shape& shape, const SmoothGrid& grid, std::span<const Segment> segments, int steps) {
    std::vector<double> ways(segments.size(), 0.5);
    std::vector<glm::dvec3> points;
    Shape::in_batches(segments.size(), [&](std::size_t first, std::size_t count) {
        points.resize(count);
        for (int step = 0; step < steps; ++step) {
            for (std::size_t i = 0; i < count; ++i) {
                const Segment& segment = segments[first + i];
                points[i] = segment.inside + ways[first + i] * (segment.outside - segment.inside);
            }
            const terrain::LayerMask inside = shape.among(points);
            const double stride = 0.25 / (1 << step);
            for (std::size_t i = 0; i < count; ++i) {
                const int is_inside =
                    static_cast<int>(inside.has(static_cast<int>(i))) & static_cast<int>(grid.contains(points[i]));
                ways[first + i] += (2 * is_inside - 1) * stride;  // a branch would be mispredicted half the time
            }
        }
    });
    return ways;
}

std::vector<Crossing> cross_segments(Shape& shape, const SmoothGrid& grid, std::vector<Segment> segments) {
    std::vector<std::optional<Crossing>> found(segments.size());
    return cross_open(shape, grid, segments, found);
}

std::vector<Crossing> cross_edges(Shape& shape, const SmoothGrid& grid, std::span<const Segment> edges) {
    std::vector<Segment> segments(edges.begin(), edges.end());
    std::vector<std::optional<Crossing>> found(edges.size());
    cross_box(shape, grid, segments, found);

    std::vector<Crossing> crossings = cross_open(shape, grid, segments, found);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const int axis = axis_along(edges[i]);
        const auto [low, high] = std::minmax(edges[i].inside[axis], edges[i].outside[axis]);
        crossings[i].position[axis] = std::clamp(crossings[i].position[axis], low + grid.margin, high - grid.margin);
    }
    return crossings;
}

}  // namespace fieldstone::exchange
