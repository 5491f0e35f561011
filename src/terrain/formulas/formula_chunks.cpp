#include "terrain/formulas/formula_chunks.h"

#include <algorithm>
#include <utility>

namespace fieldstone::terrain {

FormulaChunks::FormulaChunks(const FormulaTerrain& compiled, formula::Skipping skipping)
    : compiled_(compiled), sampler_(compiled, formula::Layout::grid, skipping), tree_finder_(compiled, skipping) {
    sampler_.work_in_slabs();
}

void FormulaChunks::move_to(ChunkPos position) {
    if (const ChunkPos column{position.x, 0, position.z}; column_ != column) {
        column_ = column;
        sampler_.bind_chunk(column);
    }
}

bool FormulaChunks::is_surely_empty(Stack stack) {
    move_to(stack.low);
    const int bottom = origin_of(stack.low).y;
    const int top = stack.high_y * chunk_size + chunk_size - 1;
    return sampler_.verdict(FormulaTerrain::solid_output, bottom, top) == Verdict::never &&
           !tree_finder_.may_reach(stack);
}

ChunkRef FormulaChunks::generate(ChunkPos position) {
    move_to(position);
    const int bottom = origin_of(position).y;
    const ChunkBounds bounds = bounds_of_chunk(bottom);
    if (bounds.uniform) {
        builder_.reset(*bounds.uniform);
    } else {
        fill(bottom, bounds);
    }
    if (builder_.draft().has(blocks::air) || tree_finder_.has_buried_parts()) {
        add_vegetation(position);
    }
    return builder_.draft().is_uniform() ? uniform_chunk(builder_.draft().palette()[0]) : builder_.build();
}

FormulaChunks::ChunkBounds FormulaChunks::bounds_of_chunk(int bottom) {
    const int top = bottom + chunk_size - 1;
    ChunkBounds bounds{.solid = sampler_.verdict(FormulaTerrain::solid_output, bottom, top),
                       .water = sampler_.verdict(FormulaTerrain::water_output, bottom, top)};
    if (bounds.solid != Verdict::never) {
        bounds.is_buried = bounds.solid == Verdict::always &&
                           sampler_.verdict(FormulaTerrain::solid_output, top, top + deepest_depth) == Verdict::always;
        choose_paint_rules(bottom, bounds);
    } else if (bounds.water != Verdict::maybe) {
        bounds.uniform = bounds.water == Verdict::always ? blocks::water : blocks::air;
    }
    return bounds;
}

void FormulaChunks::choose_paint_rules(int bottom, ChunkBounds& bounds) {
    const auto depths = formula::Interval::between(bounds.is_buried ? deepest_depth : 0, deepest_depth);
    bool is_settled = true;
    rules_.clear();
    for (const FormulaTerrain::Paint& rule : compiled_.paints) {
        const Verdict verdict = sampler_.verdict(rule.output, bottom, bottom + chunk_size - 1, depths);
        if (verdict != Verdict::never) {
            rules_.push_back(rule);
            bounds.uses_depth |= compiled_.grid.sections[rule.output].uses_depth ||
                                 compiled_.grid.sections[rule.colour_output.value_or(rule.output)].uses_depth;
            is_settled &= !rule.colour_output;
        }
        if (verdict == Verdict::always) {
            break;
        }
        is_settled &= verdict == Verdict::never;
    }
    if (is_settled && bounds.solid == Verdict::always) {
        bounds.uniform = rules_.empty() ? blocks::stone : rules_.front().block;
    }
}

/// Works from the top down, because a cell's depth follows from the layers above it.
void FormulaChunks::fill(int bottom, const ChunkBounds& bounds) {
    const int top = bottom + chunk_size - 1;
    depth_.reset(bounds.is_buried ? deepest_depth : 0);
    for (int y = top + deepest_depth; y > top && bounds.uses_depth && !bounds.is_buried; --y) {
        depth_.descend(sampler_.where(FormulaTerrain::solid_output, y));
    }

    bool is_started = false;
    for (int y = top; y >= bottom; --y) {
        const auto emit = [&](const PaintedCells& painted_cells) {
            if (!std::exchange(is_started, true)) {
                // Every cell is painted, so starting from a block that occurs wastes no entry.
                builder_.reset(painted_cells.block_at(painted_cells.cells.first()));
            }
            apply(painted_cells, y - bottom);
        };
        const LayerMask solid = where(FormulaTerrain::solid_output, bounds.solid, y);
        if (solid.any()) {
            const bool needs_depth = bounds.uses_depth && !sampler_.is_painted_alike(rules_, y);
            sampler_.paint(rules_, y, needs_depth ? depth_.layer(solid) : formula::CellValues(), solid, emit);
        }
        const LayerMask water =
            ~solid & where(FormulaTerrain::water_output, (~solid).any() ? bounds.water : Verdict::never, y);
        if (water.any()) {
            emit({water, blocks::water});
        }
        if (const LayerMask air = ~solid & ~water; air.any()) {
            emit({air, blocks::air});
        }
        if (bounds.uses_depth) {
            depth_.descend(solid);
        }
    }
}

void FormulaChunks::apply(const PaintedCells& painted_cells, int layer) {
    if (!painted_cells.colours.data) {
        return builder_.paint_layer(layer, painted_cells.cells.rows, painted_cells.block);
    }
    for (int z = 0; z < chunk_size; ++z) {
        const double* const colours = painted_cells.colours.row(z);
        for (RowMask left = painted_cells.cells.rows[z]; left != 0;) {
            const int first = std::countr_zero(left);
            int end = first + 1;
            while (end < chunk_size && colours[end] == colours[first]) {
                ++end;
            }
            const RowMask run = left & bit_run(first, end - first);
            builder_.paint(row_index(layer, z), run,
                           builder_.paint_for(painted_cells.block_at(z * chunk_size + first)));
            left &= ~run;
        }
    }
}

LayerMask FormulaChunks::where(int output, Verdict verdict, int y) {
    switch (verdict) {
        case Verdict::never: return {};
        case Verdict::always: return ~LayerMask();
        default: return sampler_.where(output, y);
    }
}

void FormulaChunks::add_vegetation(ChunkPos position) {
    const auto trees = compiled_.trees.empty() ? std::span<const Tree>() : tree_finder_.trees_near(position);
    const bool has_soil = planter_.find_soil(builder_.draft(), origin_of(position).y);
    if (!trees.empty() || has_soil) {
        ChunkMask air = builder_.draft().mask_of(blocks::air);
        draw_trees(trees, position, air, builder_);
        planter_.plant(position, air, builder_);
    }
}

}  // namespace fieldstone::terrain
