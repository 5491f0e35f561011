#include "terrain/far/formula_far_generator.h"

#include <map>
#include <tuple>
#include <utility>

#include "terrain/far/far_shores.h"
#include "terrain/far/far_walls.h"
#include "terrain/vegetation/tree.h"

namespace fieldstone::terrain {
namespace {

/// Puts water wherever a column has air at some heights.
void fill_gaps(Column& column, Extent heights) {
    if (column.empty() || column.back().heights.high <= heights.low) {
        return insert_span(column, {heights, blocks::water});
    }
    std::vector<Extent> gaps;
    for_each_piece(column, heights,
                   [&](Extent piece, Block block) { gaps.push_back(block == blocks::air ? piece : Extent()); });
    std::ranges::for_each(gaps, [&](Extent gap) { insert_span(column, {gap, blocks::water}); });
}

}  // namespace

FormulaFarGenerator::FormulaFarGenerator(const FormulaTerrain& compiled)
    : points_(compiled), compiled_(compiled), scanner_(compiled) {
    sea_level_ = find_sea_level();
}

/// The commonest top of the water in a tile around the origin.
int FormulaFarGenerator::find_sea_level() {
    FarColumns columns;
    columns.reset({7, 0, 0}, {-2048, 2048});
    trace(columns);
    std::map<int, int> counts{{0, 0}};
    FarColumns::for_each_cell(0, [&](glm::ivec2 cell) {
        std::ranges::for_each(scanner_.water(cell), [&](Extent water) { ++counts[water.high]; });
    });
    return std::ranges::max_element(counts, {}, &std::map<int, int>::value_type::second)->first;
}

void FormulaFarGenerator::generate(FarColumns& columns) {
    trace(columns);
    FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
        for (const Extent water : scanner_.water(cell)) {
            fill_gaps(columns.at(cell), water);
        }
    });
    land_.note(columns, compiled_.sky.is_open && !forest_.has_models_at(tile_.level));
    if (!compiled_.graph.drainages().empty()) {
        hold_water(columns, quantum_at(tile_.level) / 2);
    }
    forest_.plant_trees(scanner_, columns);
}

void FormulaFarGenerator::finish(FarColumns& columns) {
    points_.set_spacing(columns.tile().stride());
    land_.set_trees(columns.tile(), forest_.take_standing(columns));
    paint_walls(compiled_, for_solid_, points_, columns);
    find_skylines(compiled_.sky, columns);
}

/// Lays the ground, and leaves the scanner with the exact runs of ground and water.
void FormulaFarGenerator::trace(FarColumns& columns) {
    tile_ = columns.tile();
    forest_.clear();
    step_ = scanner_.step_at(tile_.level);
    points_.set_spacing(tile_.stride());
    int tallest = 0;
    int deepest = 0;
    for (const FormulaTerrain::Trees& trees : compiled_.trees) {
        tallest = std::max({tallest, recipe::tallest_trunk, trees.rule.stamp ? reach_up(trees.rule) : 0});
        deepest = std::max(deepest, reach_down(trees.rule));
    }
    const int below = step_ * (2 + tallest / step_);
    scanned_ = {columns.heights().low - below,
                columns.heights().high + step_ * (2 + (deepest + step_ - 1) / step_) + 1};
    scanner_.scan(columns, scanned_);

    Edges edges = find_edges();
    find_ends(/*is_water=*/true, /*are_tops=*/true, narrow_water_tops(std::move(edges.water_tops)));
    find_ends(/*is_water=*/false, /*are_tops=*/false, std::move(edges.ground_bottoms));

    std::vector<Edge> again;
    in_batches(edges.ground_tops, [&](std::span<const Edge> batch) {
        std::ranges::copy(lay_ground(batch, /*may_retry=*/true, columns), std::back_inserter(again));
    });
    in_batches(again,
               [&](std::span<const Edge> batch) { std::ignore = lay_ground(batch, /*may_retry=*/false, columns); });
    find_ends(/*is_water=*/true, /*are_tops=*/false, std::move(edges.water_bottoms));
    find_ends(/*is_water=*/true, /*are_tops=*/true, std::exchange(shallows_, {}));
}

/// Where the scan began or ended inside a run there is nothing to look for, but ground needs a block all the same.
/// The highest tops of the tile come first: as a batch they are the scanner's grid, and have no caves among them.
FormulaFarGenerator::Edges FormulaFarGenerator::find_edges() {
    Edges edges;
    std::vector<Edge> later_tops;
    edges.ground_tops.reserve(2 * chunk_area);
    edges.water_tops.reserve(2 * chunk_area);
    FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
        const auto add = [&](std::vector<Edge>& list, std::size_t run, int inside, int outside) {
            if (scanned_.contains(outside)) {
                list.emplace_back() = {cell, run, inside, outside};
            }
        };
        const FarScanner::Runs& ground = scanner_.ground(cell);
        for (std::size_t run = 0; run < ground.size(); ++run) {
            const int top = ground[run].high - 1;
            add(run == 0 && FarColumns::has(cell) ? edges.ground_tops : later_tops, run, top,
                scanned_.contains(top + step_) ? top + step_ : top);
            add(edges.ground_bottoms, run, ground[run].low, ground[run].low - step_);
        }
        const FarScanner::Runs& water = scanner_.water(cell);
        for (std::size_t run = 0; run < water.size(); ++run) {
            add(edges.water_tops, run, water[run].high - 1, water[run].high - 1 + step_);
            const int below = water[run].low - step_;
            if (std::ranges::find(ground, below + 1, &Extent::high) == ground.end()) {  // or it reaches down to its bed
                add(edges.water_bottoms, run, water[run].low, below);
            }
        }
    });
    edges.ground_tops.insert(edges.ground_tops.end(), later_tops.begin(), later_tops.end());
    return edges;
}

/// The scan has computed what does not vary with height in these columns already.
void FormulaFarGenerator::in_batches(std::vector<Edge>& edges,
                                     const std::function<void(std::span<const Edge>)>& visit) {
    PointSampler::for_each_batch(edges, [&](std::span<Edge> batch) {
        PointSampler::Numbers scanned(batch.size());
        std::ranges::transform(batch, scanned.begin(), FarScanner::column_of, &Edge::cell);
        points_.bind(
            batch, [&](const Edge& edge) { return tile_.middle_of(edge.cell); }, borrower_.for_columns(scanned));
        visit(batch);
    });
}

/// Finds the exact heights of the edges that the sampler is bound to.
PointSampler::Numbers FormulaFarGenerator::locate(int output, std::span<const Edge> edges) {
    PointSampler::Numbers inside(edges.size());
    PointSampler::Numbers outside(edges.size());
    std::ranges::transform(edges, inside.begin(), &Edge::inside);
    std::ranges::transform(edges, outside.begin(), &Edge::outside);
    return points_.bisect(output, std::move(inside), std::move(outside));
}

/// A sea has one level, so many edges ask about the same heights. Such steps of their bisection are taken for a whole
/// layer, with the scanner's columns. Returns the edges that are not found by then.
std::vector<FormulaFarGenerator::Edge> FormulaFarGenerator::narrow_water_tops(std::vector<Edge> edges) {
    constexpr int worth_a_layer = 64;
    const auto middle_of = [](const Edge& edge) { return edge.inside + (edge.outside - edge.inside) / 2; };
    const auto is_found = [&](const Edge& edge) { return middle_of(edge) == edge.inside; };
    while (!edges.empty()) {
        const int height = middle_of(edges.front());
        if (is_found(edges.front()) || std::ranges::count(edges, height, middle_of) < worth_a_layer) {
            break;
        }
        const FarScanner::Layer wet = scanner_.where(FormulaTerrain::water_output, height);
        for (Edge& edge : edges) {
            if (middle_of(edge) == height && !is_found(edge)) {
                (FarScanner::has(wet, edge.cell) ? edge.inside : edge.outside) = height;
                scanner_.water(edge.cell)[edge.run].high = edge.inside + 1;
            }
        }
    }
    std::erase_if(edges, is_found);
    return edges;
}

void FormulaFarGenerator::find_ends(bool is_water, bool are_tops, std::vector<Edge> edges) {
    in_batches(edges, [&](std::span<const Edge> batch) {
        const PointSampler::Numbers ends =
            locate(is_water ? FormulaTerrain::water_output : FormulaTerrain::solid_output, batch);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            Extent& run = (is_water ? scanner_.water(batch[i].cell) : scanner_.ground(batch[i].cell))[batch[i].run];
            run = are_tops ? Extent{run.low, ends[i] + 1} : Extent{ends[i], run.high};
        }
    });
}

/// Returns the tops that have turned out to be the floors of tunnels, to be looked for again higher up.
std::vector<FormulaFarGenerator::Edge> FormulaFarGenerator::lay_ground(std::span<const Edge> tops, bool may_retry,
                                                                       FarColumns& columns) {
    constexpr int over_tunnel = 7;
    const PointSampler::Numbers heights = locate(FormulaTerrain::solid_output, tops);
    const bool looks_for_roofs = may_retry && compiled_.sky.is_open && step_ > over_tunnel;
    const LayerMask has_roof =
        looks_for_roofs ? points_.where(FormulaTerrain::solid_output, heights, over_tunnel) : LayerMask();
    const LayerMask is_wet = points_.where(FormulaTerrain::water_output, heights, 1);
    const std::vector<Block> painted = points_.paint(heights);

    std::vector<FarSurface> surfaces(tops.size());
    for (int i = 0; i < std::ssize(tops); ++i) {
        surfaces[i].place = tile_.middle_of(tops[i].cell, heights[i]);
        surfaces[i].block = painted[i].is_solid() ? painted[i] : blocks::stone;
        surfaces[i].is_wet = is_wet.has(i);
    }
    forest_.spread(tile_.level, heights, surfaces);

    std::vector<Edge> again;
    for (int i = 0; i < std::ssize(tops); ++i) {
        if (has_roof.has(i) && tops[i].run == 0 && tops[i].outside != tops[i].inside) {
            again.push_back({tops[i].cell, 0, heights[i] + over_tunnel, tops[i].outside + step_});
        } else {
            lay_surface(tops[i], surfaces[i], columns);
            if (const std::optional<FarTree>& tree = surfaces[i].tree; tree && FarColumns::has(tops[i].cell)) {
                forest_.add(*tree);
            }
        }
    }
    return again;
}

void FormulaFarGenerator::lay_surface(const Edge& edge, const FarSurface& surface, FarColumns& columns) {
    Extent& exact = scanner_.ground(edge.cell)[edge.run];
    exact.high = surface.place.y + 1;

    const Extent ground = rounded_ground(exact, surface.canopy, surface.is_wet, tile_.level, sea_level_);
    const int skin = std::max(ground.high - tile_.stride() - surface.canopy, ground.low);
    insert_span(columns.at(edge.cell), {{ground.low, skin}, surface.block, /*is_estimated=*/true});
    insert_span(columns.at(edge.cell), {{skin, ground.high}, surface.block});

    FarScanner::Runs& water = scanner_.water(edge.cell);
    if (const auto above = std::ranges::find(water, edge.outside, &Extent::low); above != water.end()) {
        above->low = ground.high;
    } else if (surface.is_wet) {
        shallows_.push_back({edge.cell, water.size(), exact.high, std::max(edge.outside, exact.high)});
        water.push_back({ground.high, exact.high + 1});
    }
}

}  // namespace fieldstone::terrain
