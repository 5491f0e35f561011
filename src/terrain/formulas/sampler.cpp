#include "terrain/formulas/sampler.h"

#include <algorithm>

namespace fieldstone::terrain {

Sampler::Sampler(const FormulaTerrain& compiled, formula::Layout layout, formula::Skipping skipping)
    : compiled_(compiled),
      evaluator_(layout == formula::Layout::grid ? compiled.grid : compiled.scattered, *compiled.kernels, skipping) {}

void Sampler::bind_grid(BlockPos first, int stride) {
    std::array<int, chunk_size> xs;
    std::array<int, chunk_size> zs;
    for (int i = 0; i < chunk_size; ++i) {
        xs[i] = first.x + i * stride;
        zs[i] = first.z + i * stride;
    }
    bind_grid(xs, zs);
}

void Sampler::bind_grid(const std::array<int, chunk_size>& xs, const std::array<int, chunk_size>& zs) {
    const auto centres_along = [&](const std::array<int, chunk_size>& blocks) {
        std::array<double, chunk_size> centres;
        std::ranges::transform(blocks, centres.begin(), [&](int block) { return centre_of(block); });
        return centres;
    };
    const std::array x_centres = centres_along(xs);
    const std::array z_centres = centres_along(zs);
    evaluator_.bind({x_centres, z_centres, spacing_});
}

void Sampler::bind_columns(std::span<const BlockPos> columns) {
    bind_scattered(evaluator_, compiled_, columns, spacing_);
}

void bind_scattered(formula::Evaluator& evaluator, const FormulaTerrain& compiled, std::span<const BlockPos> columns,
                    double spacing, const formula::Hoisting& hoisting) {
    std::array<double, chunk_area> xs;
    std::array<double, chunk_area> zs;
    const std::size_t whole_rows = (columns.size() + chunk_size - 1) / chunk_size * chunk_size;
    for (std::size_t i = 0; i < whole_rows; ++i) {
        const BlockPos column = columns[std::min(i, columns.size() - 1)];
        xs[i] = compiled.centre_of(column.x);
        zs[i] = compiled.centre_of(column.z);
    }
    evaluator.bind({std::span(xs).first(whole_rows), std::span(zs).first(whole_rows), spacing}, hoisting);
}

formula::Interval Sampler::centres_of(int low, int high) const {
    const bool wraps = centre_of(high) - centre_of(low) != high - low;
    return formula::Interval::between(centre_of(wraps ? 0 : low), centre_of(wraps ? -1 : high));
}

std::array<double, chunk_size> Sampler::layer_heights(int bottom) const {
    std::array<double, chunk_size> ys;
    for (int layer = 0; layer < chunk_size; ++layer) {
        ys[layer] = centre_of(bottom + layer);
    }
    return ys;
}

Verdict Sampler::verdict(int output, int low_y, int high_y, formula::Interval depth) {
    const formula::Interval truth = evaluator_.bounds(output, centres_of(low_y, high_y), depth);
    if (!truth.is_one_value()) {
        return Verdict::maybe;
    }
    return truth.low == 0 ? Verdict::never : Verdict::always;
}

Verdict Sampler::slab_verdict(int output, int y) {
    constexpr int slab = 8;
    if (!works_in_slabs_) {
        return Verdict::maybe;
    }
    if (!evaluator_.is_confined_to(output, centre_of(y))) {
        evaluator_.confine(output, centres_of(y & -slab, y | (slab - 1)), formula::Interval::between(0, deepest_depth));
    }
    if (const std::optional<double>& truth = evaluator_.only_value(output)) {
        return *truth == 0 ? Verdict::never : Verdict::always;
    }
    return Verdict::maybe;
}

LayerMask Sampler::where(int output, int y, const formula::CellValues& depth) {
    if (const Verdict holds = slab_verdict(output, y); holds != Verdict::maybe) {
        return holds == Verdict::always ? ~LayerMask() : LayerMask();
    }
    return {evaluator_.test(output, centre_of(y), depth)};
}

LayerMask Sampler::dry_ground(int y, LayerMask cells) {
    cells = cells.any() ? cells & where(FormulaTerrain::solid_output, y) : cells;
    cells = cells.any() ? cells & ~where(FormulaTerrain::solid_output, y + 1) : cells;
    return cells.any() ? cells & ~where(FormulaTerrain::water_output, y + 1) : cells;
}

}  // namespace fieldstone::terrain
