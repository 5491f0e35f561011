#include "terrain/far/far_scanner.h"

namespace fieldstone::terrain {
namespace {

/// The rim has a row of bits for each side of the tile, and then four bits for its corners.
constexpr int rim_cells = 4 * chunk_size + 4;

/// The bounds are asked about this many layers at once, and deep rock is probed this far apart.
constexpr int leap = 16;

/// After this many layers that are mostly solid and all in the shade, the rock counts as deep.
constexpr int layers_above_deep_rock = 4;

/// The probes lie on a line of this slope that wraps round the tile, which leaves no wide gap between them.
constexpr int probe_slope = 7;

/// If this many of the probes are solid, the whole layer is taken to be mostly solid.
constexpr int enough_solid_probes = 29;

/// The cell of a bit in one of the two masks of a layer.
glm::ivec2 cell_of(std::size_t mask, int bit) {
    const glm::ivec2 cell(bit % chunk_size, bit / chunk_size);
    if (mask == 0) {
        return cell;
    }
    const auto edge_of = [](int index) { return index % 2 == 0 ? -1 : chunk_size; };
    if (cell.y == 4) {
        return {edge_of(cell.x), edge_of(cell.x / 2)};
    }
    const int edge = edge_of(cell.y);
    return cell.y < 2 ? glm::ivec2(cell.x, edge) : glm::ivec2(edge, cell.x);
}

std::array<LayerMask, 2> everywhere() {
    std::array layer{~LayerMask(), LayerMask()};
    std::fill_n(layer[1].rows.begin(), rim_cells / chunk_size, full_row);
    layer[1].rows[rim_cells / chunk_size] = bit_run(0, rim_cells % chunk_size);
    return layer;
}

bool is_mostly_solid(const LayerMask& solid) {
    int count = 0;
    for (const RowMask row : solid.rows) {
        count += std::popcount(row);
    }
    return count >= chunk_area * 3 / 4;
}

/// A gap that one sample has found may be a tunnel far narrower than the column.
void close_slits(FarScanner::Runs& runs, int step) {
    std::size_t last = 0;
    for (std::size_t next = 1; next < runs.size(); ++next) {
        const int gap = (runs[last].low - runs[next].high) / step;
        const int roof = runs[last].size() / step + 1;
        if (gap == 1 || (gap <= 3 && roof >= 4 * gap)) {
            runs[last].low = runs[next].low;
        } else {
            runs[++last] = runs[next];
        }
    }
    runs.resize(std::min(runs.size(), last + 1));
}

}  // namespace

FarScanner::FarScanner(const FormulaTerrain& compiled)
    : compiled_(compiled),
      samplers_{Sampler(compiled, compiled.far_grid), Sampler(compiled, compiled.scattered)},
      probes_(compiled, compiled.scattered) {}

void FarScanner::scan(FarColumns& columns, Extent heights) {
    bind(columns.tile());
    const int top = heights.high - 1;
    bottom_ = heights.low;
    for (const int output : {FormulaTerrain::solid_output, FormulaTerrain::water_output}) {
        empty_[output] = {highest_possible(output, heights) + step_, heights.high};
    }
    Layer shaded = compiled_.sky.is_open ? shade_from_above(top) : Layer();
    for (std::size_t mask = 0; mask < shaded.size(); ++mask) {
        shaded[mask].for_each([&](int bit) { columns.shade_below(cell_of(mask, bit), world_limit); });
    }
    for (int y = std::max(empty_[0].low, empty_[1].low) - step_; y >= heights.low;) {
        y -= step_ * (layers_in_rock_ >= layers_above_deep_rock ? leap_through_rock(y) : sample(y, shaded));
    }
    ground_.descend({}, heights.low - step_, step_);
    water_.descend({}, heights.low - step_, step_);
    if (compiled_.sky.is_open) {
        std::ranges::for_each(ground_.runs, [&](Runs& runs) { close_slits(runs, step_); });
    }
}

void FarScanner::bind(TilePos tile) {
    std::array<BlockPos, rim_cells> rim;
    for (int bit = 0; bit < rim_cells; ++bit) {
        rim[bit] = tile.middle_of(cell_of(1, bit));
    }
    for (Sampler& sampler : samplers_) {
        sampler.set_spacing(tile.stride());
    }
    samplers_[0].bind_grid(tile.middle_of({0, 0}), tile.stride());
    samplers_[1].bind_columns(rim);
    std::array<BlockPos, chunk_size> probes;
    for (int x = 0; x < chunk_size; ++x) {
        probes[x] = tile.middle_of({x, x * probe_slope % chunk_size});
    }
    probes_.set_spacing(tile.stride());
    probes_.bind_columns(probes);
    step_ = step_at(tile.level);
    layers_in_rock_ = 0;
    std::ranges::for_each(ground_.runs, &Runs::clear);
    std::ranges::for_each(water_.runs, &Runs::clear);
}

Verdict FarScanner::verdict(int output, int low, int high) {
    const Verdict inside = samplers_[0].verdict(output, low, high);
    return inside != Verdict::maybe && samplers_[1].verdict(output, low, high) == inside ? inside : Verdict::maybe;
}

/// The highest layer that the bounds cannot show to be without a material, or the layer below the heights.
int FarScanner::highest_possible(int output, Extent heights) {
    const int top = heights.high - 1;
    int empty = 0;  // the layers from the top down
    for (int too_many = (top - heights.low) / step_ + 2; too_many - empty > 1;) {
        const int count = (empty + too_many) / 2;
        (is_absent(output, top - (count - 1) * step_, top) ? empty : too_many) = count;
    }
    return top - empty * step_;
}

bool FarScanner::is_absent(int output, int low, int high) {
    return std::ranges::all_of(samplers_,
                               [&](Sampler& sampler) { return sampler.verdict(output, low, high) == Verdict::never; });
}

FarScanner::Layer FarScanner::where(int output, int y) {
    if (empty_[output].contains(y)) {
        return {};
    }
    return {samplers_[0].where(output, y), samplers_[1].where(output, y) & everywhere()[1]};
}

int FarScanner::column_of(glm::ivec2 cell) {
    if (FarColumns::has(cell)) {
        return cell.y * chunk_size + cell.x;
    }
    const glm::ivec2 far(cell.x < 0 ? 0 : 1, cell.y < 0 ? 0 : 1);
    return chunk_area + (FarColumns::has({cell.x, 0})   ? far.y * chunk_size + cell.x
                         : FarColumns::has({0, cell.y}) ? (2 + far.x) * chunk_size + cell.y
                                                        : 4 * chunk_size + 2 * far.y + far.x);
}

bool FarScanner::has(const Layer& layer, glm::ivec2 cell) {
    const int column = column_of(cell);
    return layer[column / chunk_area].has(column % chunk_area);
}

/// The columns that are shaded in a few layers between the top of the scan and the sky's ceiling. The layers are
/// closest together at the bottom.
FarScanner::Layer FarScanner::shade_from_above(int top) {
    constexpr int most_layers = 24;
    Layer shaded;
    if (top >= compiled_.sky.ceiling || is_absent(FormulaTerrain::solid_output, top, compiled_.sky.ceiling)) {
        return shaded;
    }
    std::int64_t rise = step_;
    for (int taken = 0; taken < most_layers && top + rise <= compiled_.sky.ceiling; ++taken, rise += rise / 3 + step_) {
        const Layer solid = where(FormulaTerrain::solid_output, static_cast<int>(top + rise));
        shaded = {shaded[0] | solid[0], shaded[1] | solid[1]};
    }
    return shaded;
}

int FarScanner::sample(int y, Layer& shaded) {
    const int low = y - (leap - 1) * step_;
    const bool may_leap = y / step_ % leap == 0;
    const Verdict solid_ahead = may_leap ? verdict(FormulaTerrain::solid_output, low, y) : Verdict::maybe;
    const bool is_even =
        solid_ahead == Verdict::always ||
        (solid_ahead == Verdict::never && verdict(FormulaTerrain::water_output, low, y) != Verdict::maybe);

    const Layer solid = where(FormulaTerrain::solid_output, y);
    const bool has_gaps = (~solid[0]).any() || solid[1].rows != everywhere()[1].rows;
    const Layer wet = has_gaps ? where(FormulaTerrain::water_output, y) : Layer();
    ground_.descend(solid, y, step_);
    water_.descend({wet[0] & ~solid[0], wet[1] & ~solid[1]}, y, step_);

    shaded = {shaded[0] | solid[0], shaded[1] | solid[1]};
    const bool is_dark = !(~shaded[0]).any() && shaded[1].rows == everywhere()[1].rows;
    layers_in_rock_ = compiled_.sky.is_open && is_dark && is_mostly_solid(solid[0]) ? layers_in_rock_ + 1 : 0;
    return is_even ? leap : 1;
}

/// The probes are so few that one plan for all the deep rock is quicker than bounding each layer.
bool FarScanner::is_rock(int y) {
    if (formula::Evaluator& evaluator = probes_.evaluator();
        compiled_.period == 0 && !evaluator.is_confined_to(FormulaTerrain::solid_output, compiled_.centre_of(y))) {
        const double low = compiled_.centre_of(bottom_ - leap * step_);
        evaluator.confine(FormulaTerrain::solid_output, formula::Interval::between(low, compiled_.centre_of(y)), {});
    }
    return std::popcount(probes_.where(FormulaTerrain::solid_output, y).rows[0]) >= enough_solid_probes ||
           is_mostly_solid(samplers_[0].where(FormulaTerrain::solid_output, y));
}

int FarScanner::leap_through_rock(int y) {
    if (!is_rock(y - (leap - 1) * step_)) {
        layers_in_rock_ = layers_above_deep_rock - leap;
        return 0;
    }
    ground_.descend(everywhere(), y, step_);
    water_.descend({}, y, step_);
    return leap;
}

void FarScanner::Tracker::descend(const Layer& layer, int y, int step) {
    for (std::size_t mask = 0; mask < layer.size(); ++mask) {
        if (layer[mask].rows == last[mask].rows) {
            continue;
        }
        const auto of = [&](int bit) -> Runs& { return runs[FarColumns::slot(cell_of(mask, bit))]; };
        (layer[mask] & ~last[mask]).for_each([&](int bit) { of(bit).push_back({y, y + 1}); });
        (last[mask] & ~layer[mask]).for_each([&](int bit) { of(bit).back().low = y + step; });
    }
    last = layer;
}

}  // namespace fieldstone::terrain
