#include "formula/evaluate/drainage_sampler.h"

#include <algorithm>
#include <cmath>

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
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < row_width; ++i) {
            const ValleySample valley = sample(xs.row(row)[i], zs.row(row)[i], heights.row(row)[i]);
            double* const cell = out + row * row_width + i;
            cell[drain_part::change * layer_cells] = valley.change;
            cell[drain_part::water_level * layer_cells] = valley.water_level;
            cell[drain_part::water_distance * layer_cells] = valley.water_distance;
            cell[drain_part::flow * layer_cells] = valley.flow;
        }
    }
}

inline ValleySample DrainageSampler::sample(double x, double z, double height) {
    if (leaves_out_valleys_ || !(std::abs(x) < RiverNetwork::extent && std::abs(z) < RiverNetwork::extent)) {
        return {};
    }
    const auto floor_of = [](double value) { return static_cast<int>(value) - (value < static_cast<int>(value) ? 1 : 0); };
    const glm::ivec2 cell(floor_of(x), floor_of(z));
    const glm::ivec2 square = floor_divide(cell, RiverSheet::cells);
    const RiverSheet* const sheet = sheet_at(square);
    if (sheet == nullptr) {
        return {};
    }
    const glm::ivec2 corner = square * RiverSheet::cells;
    return kernels_.valley_at(*sheet, {(cell.y - corner.y) * RiverSheet::stride + cell.x - corner.x,
                                       static_cast<float>(x - corner.x), static_cast<float>(z - corner.y), tamed(height)});
}

inline const RiverSheet* DrainageSampler::sheet_at(glm::ivec2 square) {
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
