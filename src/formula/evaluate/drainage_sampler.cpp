#include "formula/evaluate/drainage_sampler.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace fieldstone::formula {
namespace {

/// The network sees no height beyond this many cells, and NaN as deep sea.
float tamed(double height) {
    constexpr double highest = 1e5;
    return static_cast<float>(height > -highest ? std::min(height, highest) : -highest);
}

}  // namespace

void DrainageSampler::bind(Columns columns) {
    leaves_out_valleys_ = columns.spacing > widest_spacing * tape_.network->settings().cell;
}

void DrainageSampler::evaluate(const Operands& operands, double* out, int rows) {
    const auto [xs, zs, heights] = operands;
    ValleyPoints points;
    ValleyParts parts;
    for (int row = 0; row < rows; ++row) {
        for (int first = 0; first < row_width; first += points.count) {
            const RiverSheet* const sheet =
                gather({xs.row(row) + first, zs.row(row) + first, heights.row(row) + first}, row_width - first, points);
            if (sheet != nullptr) {
                kernels_.valleys(*sheet, points, parts);
            }
            for (int part = 0; part < most_parts; ++part) {
                double* const values = out + part * layer_cells + row * row_width + first;
                sheet != nullptr
                    ? std::copy_n(parts[part].begin(), points.count, values)
                    : std::fill_n(values, points.count, part == drain_part::water_distance ? farthest_water : 0);
            }
        }
    }
}

const RiverSheet* DrainageSampler::gather(const std::array<const double*, 3>& values, int most, ValleyPoints& points) {
    const auto [xs, zs, heights] = values;
    if (leaves_out_valleys_ || !(std::abs(*xs) < RiverNetwork::extent && std::abs(*zs) < RiverNetwork::extent)) {
        points.count = leaves_out_valleys_ ? most : 1;
        return nullptr;
    }
    const glm::dvec2 square = glm::floor(glm::dvec2(*xs, *zs) / double{RiverSheet::cells});
    const glm::dvec2 low = square * double{RiverSheet::cells};
    const glm::dvec2 high = low + double{RiverSheet::cells};
    int count = 0;
    do {
        points.x[count] = static_cast<float>(xs[count] - low.x);
        points.z[count] = static_cast<float>(zs[count] - low.y);
        points.height[count] = tamed(heights[count]);
        ++count;
    } while (count < most && xs[count] >= low.x && xs[count] < high.x && zs[count] >= low.y && zs[count] < high.y);
    points.count = count;
    return sheet_at(square);
}

const RiverSheet* DrainageSampler::sheet_at(glm::ivec2 square) {
    HeldSheet& held = held_[(square.x & 1) + 2 * (square.y & 1)];
    if (held.square != square) {
        held.sheet = tape_.network->sheet(
            square, [this](std::span<const glm::dvec2> places, std::span<float> out) { find_heights(places, out); });
        held.square = square;
    }
    return held.sheet.get();
}

void DrainageSampler::find_heights(std::span<const glm::dvec2> places, std::span<float> heights) const {
    Evaluator land(tape_.height, kernels_, Skipping::off);
    std::array<double, layer_cells> xs{};
    std::array<double, layer_cells> zs{};
    for (std::size_t first = 0; first < places.size(); first += layer_cells) {
        const std::size_t count = std::min<std::size_t>(layer_cells, places.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            xs[i] = places[first + i].x * tape_.network->settings().cell;
            zs[i] = places[first + i].y * tape_.network->settings().cell;
        }
        land.bind({xs, zs});
        const Rows values = land.evaluate(0, 0.0);
        for (std::size_t i = 0; i < count; ++i) {
            heights[first + i] = tamed(values.row(static_cast<int>(i / row_width))[i % row_width]);
        }
    }
}

}  // namespace fieldstone::formula
