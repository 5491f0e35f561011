#include "exchange/smooth/true_shape.h"

#include <cmath>

#include <glm/common.hpp>

#include "texture/block_colours.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::exchange {
namespace {

constexpr int solid_output = terrain::FormulaTerrain::solid_output;

/// Keeps a surface that lies in a face of the box from leaving a film on it.
constexpr double inset = 1.0 / 1024;

/// The items from `first` on that an evaluator takes at once.
template <typename Item>
std::span<const Item> batch_from(std::span<const Item> items, std::size_t first) {
    return items.subspan(first, std::min<std::size_t>(chunk_area, items.size() - first));
}

}  // namespace

TrueShape::TrueShape(const Region& region)
    : painter_(formulas_of(region)),
      compiled_(formulas_of(region)),
      origin_(corner_of(region.box.min)),
      size_(corner_of(region.box.max) - origin_ + 1.0),
      grid_(compiled_.grid, *compiled_.kernels),
      points_(compiled_.points, *compiled_.kernels) {}

BlockPos TrueShape::block_at(glm::dvec3 point) const {
    const glm::ivec3 offset = glm::clamp(point, glm::dvec3(0), size_ - 1.0);
    return BlockPos() + (glm::ivec3(origin_) + offset);
}

double TrueShape::coordinate_of(double offset, int axis) const {
    const double coordinate = origin_[axis] + std::clamp(offset, inset, size_[axis] - inset);
    const double period = compiled_.period;
    return period > 0 ? coordinate - period * std::floor(coordinate / period) : coordinate;
}

void TrueShape::bind_grid(const Planes& xs, const Planes& zs) {
    xs_ = xs;
    zs_ = zs;
    Planes seen_xs;
    Planes seen_zs;
    for (int i = 0; i < chunk_size; ++i) {
        seen_xs[i] = coordinate_of(xs[i], 0);
        seen_zs[i] = coordinate_of(zs[i], 2);
    }
    grid_.bind({seen_xs, seen_zs});
}

ChunkMask TrueShape::sample_grid(const Planes& ys, const NearbyEdits& edits) {
    Planes heights;
    std::ranges::transform(ys, heights.begin(), [&](double y) { return coordinate_of(y, 1); });
    const auto [low, high] = std::ranges::minmax(heights);
    ChunkMask solid;
    if (const auto truth = grid_.bounds(solid_output, formula::Interval::between(low, high)); truth.is_one_value()) {
        solid.fill(truth.low == 0 ? 0 : full_row);
    } else {
        for (int y = 0; y < chunk_size; ++y) {
            std::ranges::copy(grid_.test(solid_output, heights[y]), &solid[row_index(y, 0)]);
        }
    }
    if (!edits.empty()) {
        apply(edits, ys, solid);
    }
    return solid;
}

void TrueShape::apply(const NearbyEdits& edits, const Planes& ys, ChunkMask& solid) const {
    for_each_position(box_of({}), [&](BlockPos p) {
        if (const std::optional<Block> built = edits.at(block_at({xs_[p.x], ys[p.y], zs_[p.z]}))) {
            RowMask& row = solid[row_index(p.y, p.z)];
            row = built->is_solid() ? row | bit_run(p.x, 1) : row & ~bit_run(p.x, 1);
        }
    });
}

terrain::LayerMask TrueShape::solid_among(std::span<const glm::dvec3> points, const NearbyEdits& edits) {
    alignas(64) std::array<std::array<double, chunk_area>, 3> coordinates;
    const std::size_t whole_rows = (points.size() + chunk_size - 1) / chunk_size * chunk_size;
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < whole_rows; ++i) {
            coordinates[axis][i] = coordinate_of(points[std::min(i, points.size() - 1)][axis], axis);
        }
    }
    points_.bind({std::span(coordinates[0]).first(whole_rows), std::span(coordinates[2]).first(whole_rows)});
    const formula::Rows ys{coordinates[1].data(), chunk_size};
    const formula::CellValues heights{ys, compiled_.kernels->range(ys, points_.rows())};
    terrain::LayerMask generated;
    compiled_.kernels->pack(points_.evaluate(solid_output, heights), generated.rows.data(), points_.rows());
    if (edits.empty()) {
        return generated;
    }
    terrain::LayerMask solid;
    for (int i = 0; i < std::ssize(points); ++i) {
        if (const std::optional<Block> built = edits.at(block_at(points[i]));
            built ? built->is_solid() : generated.has(i)) {
            solid.set(i);
        }
    }
    return solid;
}

std::vector<double> TrueShape::crossings(std::span<const Segment> segments, int steps, const NearbyEdits& edits) {
    std::vector<double> ways(segments.size(), 0.5);
    std::vector<glm::dvec3> points;
    for (std::size_t first = 0; first < segments.size(); first += chunk_area) {
        const std::span batch = batch_from(segments, first);
        points.resize(batch.size());
        for (int step = 0; step < steps; ++step) {
            for (std::size_t i = 0; i < batch.size(); ++i) {
                points[i] = batch[i].inside + ways[first + i] * (batch[i].outside - batch[i].inside);
            }
            const terrain::LayerMask solid = solid_among(points, edits);
            const double stride = 0.25 / (1 << step);
            for (int i = 0; i < std::ssize(batch); ++i) {
                ways[first + i] += solid.has(i) ? stride : -stride;
            }
        }
    }
    // Giving up the last bit puts a surface at a round coordinate exactly there, from whichever side it was neared.
    const double parts = std::ldexp(1.0, steps - 1);
    for (double& way : ways) {
        way = std::round(way * parts) / parts;
    }
    return ways;
}

std::vector<int> TrueShape::depths_of(std::span<const Spot> bound_spots) {
    const std::vector<int> heights = painter_.heights();
    std::vector<int> depths(bound_spots.size());
    terrain::LayerMask covered;
    for (int i = 0; i < std::ssize(bound_spots); ++i) {
        if (!bound_spots[i].is_on_top) {
            covered.set(i);
        }
    }
    for (int lift = 1; lift <= terrain::deepest_depth && covered.any(); ++lift) {
        covered = covered & painter_.where(solid_output, heights, lift);
        covered.for_each([&](int i) { ++depths[i]; });
    }
    return depths;
}

std::vector<std::uint32_t> TrueShape::colours(std::span<const Spot> spots, const NearbyEdits& edits) {
    std::vector<std::uint32_t> colours;
    colours.reserve(spots.size());
    for (std::size_t first = 0; first < spots.size(); first += chunk_area) {
        const std::span batch = batch_from(spots, first);
        painter_.bind(batch, [&](const Spot& spot) { return block_at(spot.point); });
        const std::vector<Block> painted = painter_.paint(painter_.heights(), depths_of(batch));
        for (std::size_t i = 0; i < batch.size(); ++i) {
            colours.push_back(texture::colour_of(edits.at(block_at(batch[i].point)).value_or(painted[i])));
        }
    }
    return colours;
}

}  // namespace fieldstone::exchange
