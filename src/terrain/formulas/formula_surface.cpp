#include "terrain/formulas/formula_surface.h"

#include <bit>
#include <utility>

namespace fieldstone::terrain {

FormulaSurface::FormulaSurface(const FormulaTerrain& compiled, Extent heights, double stride)
    : points_(compiled),
      layers_(compiled, formula::Layout::grid, formula::Skipping::on),
      forest_(compiled, points_),
      heights_(heights),
      step_(static_cast<int>(std::bit_floor(static_cast<unsigned>(std::min(stride, 16.0))))),
      columns_(chunk_area) {
    points_.set_spacing(stride);
    layers_.set_spacing(stride);
}

std::vector<Spot> FormulaSurface::sample(std::span<const int> xs, std::span<const int> zs) {
    std::vector<Spot> spots(xs.size() * zs.size());
    SpotGrid grid;
    water_level_ = heights_.low;  // so that a strip does not depend on the thread that makes it
    for (std::size_t first = 0; first < xs.size(); first += chunk_size) {
        const std::size_t width = std::min<std::size_t>(chunk_size, xs.size() - first);
        sample_grid(xs.subspan(first, width), zs, grid);
        for (std::size_t row = 0; row < zs.size(); ++row) {
            std::copy_n(&grid[row * chunk_size], width, &spots[row * xs.size() + first]);
        }
    }
    return spots;
}

/// Samples up to 32 x 32 spots. The last column and row are repeated to fill the grid.
void FormulaSurface::sample_grid(std::span<const int> xs, std::span<const int> zs, SpotGrid& grid) {
    std::array<int, chunk_size> all_xs;
    std::array<int, chunk_size> all_zs;
    std::fill(std::ranges::copy(xs, all_xs.begin()).out, all_xs.end(), xs.back());
    std::fill(std::ranges::copy(zs, all_zs.begin()).out, all_zs.end(), zs.back());
    for (int cell = 0; cell < chunk_area; ++cell) {
        columns_[cell] = {all_xs[cell % chunk_size], 0, all_zs[cell / chunk_size]};
    }
    layers_.bind_grid(all_xs, all_zs);
    grid.fill({});
    scan_layers(grid);

    points_.bind(std::span(columns_), std::identity());
    const Numbers ground = refine_ground(grid);
    refine_water(ground, grid);
    paint(ground, grid);
}

/// Where the bounds show that there is nothing new to find, the scan takes ever longer steps down.
void FormulaSurface::scan_layers(SpotGrid& grid) {
    LayerMask open = ~LayerMask();
    LayerMask dry = open;
    int leap = 16 * step_;
    bool is_at_surface = false;
    for (int y = heights_.high - 1; open.any();) {
        const int landing = std::max(y - leap, heights_.low);
        const bool is_void =
            !is_at_surface && y > landing &&
            layers_.verdict(FormulaTerrain::solid_output, landing, y) == Verdict::never &&
            (!dry.any() || layers_.verdict(FormulaTerrain::water_output, landing, y) == Verdict::never);
        if (is_void || leap > step_) {
            y = is_void ? landing : y;
            leap = is_void ? 2 * leap : leap / 2;
            continue;
        }
        const LayerMask solid = layers_.where(FormulaTerrain::solid_output, y) & open;
        solid.for_each([&](int cell) { grid[cell].ground = y; });
        open = open & ~solid;
        is_at_surface = solid.any();
        const LayerMask wet = layers_.where(FormulaTerrain::water_output, y) & open & dry;
        wet.for_each([&](int cell) { grid[cell].water = y; });
        dry = dry & ~wet;
        if (std::exchange(y, landing) == heights_.low) {
            return;
        }
    }
}

/// Returns the heights of the ground, or the box's lowest where there is none.
FormulaSurface::Numbers FormulaSurface::refine_ground(SpotGrid& grid) {
    Numbers inside(chunk_area, heights_.low);
    Numbers outside = inside;
    for (int cell = 0; cell < chunk_area; ++cell) {
        if (grid[cell].ground != Spot::none) {
            inside[cell] = grid[cell].ground;
            outside[cell] = std::min(inside[cell] + step_, heights_.high);
        }
    }
    Numbers found = points_.bisect(FormulaTerrain::solid_output, std::move(inside), std::move(outside));
    for (int cell = 0; cell < chunk_area; ++cell) {
        grid[cell].ground = grid[cell].ground == Spot::none ? Spot::none : found[cell];
    }
    return found;
}

/// Water that lies between two layers shows just above the ground. Most water ends at the level of the last water
/// found, which saves bisecting.
void FormulaSurface::refine_water(const Numbers& ground, SpotGrid& grid) {
    const LayerMask ends_at_last_level = layers_.where(FormulaTerrain::water_output, water_level_) &
                                         ~layers_.where(FormulaTerrain::water_output, water_level_ + 1);
    const auto is_sea_or_above = [&](int cell) { return ground[cell] >= water_level_ || ends_at_last_level.has(cell); };
    LayerMask is_covered;
    bool is_plain = layers_.verdict(FormulaTerrain::water_output, water_level_ + 1, heights_.high) == Verdict::never;
    for (int cell = 0; cell < chunk_area && is_plain; ++cell) {
        is_plain = is_sea_or_above(cell);
        is_covered.rows[cell / chunk_size] |= ground[cell] < water_level_ ? row_bits[cell % chunk_size] : 0;
    }
    is_covered = is_plain ? is_covered : points_.where(FormulaTerrain::water_output, ground, 1);
    Numbers inside = ground;
    Numbers outside = ground;
    for (int cell = 0; cell < chunk_area; ++cell) {
        int& water = grid[cell].water;
        water = is_covered.has(cell) && ground[cell] + 1 < heights_.high ? std::max(water, ground[cell] + 1) : water;
        if (water != Spot::none) {
            const bool is_level = ends_at_last_level.has(cell) && water <= water_level_;
            inside[cell] = is_level ? water_level_ : water;
            outside[cell] = is_level ? water_level_ : std::min(water + step_, heights_.high);
        }
    }
    const Numbers found = points_.bisect(FormulaTerrain::water_output, std::move(inside), std::move(outside));
    for (int cell = 0; cell < chunk_area; ++cell) {
        if (grid[cell].water != Spot::none) {
            grid[cell].water = water_level_ = found[cell];
        }
    }
}

void FormulaSurface::paint(const Numbers& heights, SpotGrid& grid) {
    const std::vector<Block> painted = points_.paint(heights);
    std::array<FarSurface, chunk_area> surfaces;
    for (int cell = 0; cell < chunk_area; ++cell) {
        const bool is_bare = grid[cell].water != Spot::none || heights[cell] + 1 == heights_.high;
        surfaces[cell] = {columns_[cell], painted[cell], is_bare};
    }
    if (!std::ranges::all_of(surfaces, &FarSurface::is_wet)) {
        forest_.spread(FarForest::last_level_with_crowns + 1, heights, surfaces);
    }
    for (int cell = 0; cell < chunk_area; ++cell) {
        grid[cell].block = surfaces[cell].block;
    }
}

}  // namespace fieldstone::terrain
