#include "terrain/formulas/formula_chunks.h"

#include <algorithm>
#include <utility>

#include "voxel/cell_masks.h"

namespace fieldstone::terrain {

FormulaChunks::FormulaChunks(const FormulaTerrain& compiled, formula::Skipping skipping)
    : sampler_(compiled, skipping), compiled_(compiled), tree_finder_(compiled, skipping) {}

bool FormulaChunks::is_surely_empty(Stack stack) {
    sampler_.move_to(stack.low);
    const int bottom = origin_of(stack.low).y;
    const int top = stack.high_y * chunk_size + chunk_size - 1;
    if (sampler_.layers().verdict(FormulaTerrain::solid_output, bottom, top) != Verdict::never ||
        tree_finder_.may_reach(stack)) {
        return false;
    }
    const bool is_under_last = is_known_empty({stack.low.x, stack.high_y + 1, stack.low.z});
    empty_ = {stack.low, is_under_last ? empty_->high_y : stack.high_y};
    return true;
}

bool FormulaChunks::is_known_empty(ChunkPos position) const {
    return empty_ && position.x == empty_->low.x && position.z == empty_->low.z && position.y >= empty_->low.y &&
           position.y <= empty_->high_y;
}

ChunkRef FormulaChunks::generate(ChunkPos position) {
    sampler_.move_to(position);
    const int bottom = origin_of(position).y;
    const ChunkBounds bounds = bounds_of_chunk(bottom, is_known_empty(position));
    if (bounds.uniform) {
        builder_.reset(*bounds.uniform);
    } else {
        fill(bottom, bounds);
    }
    // Plants may stand on the chunk below.
    const bool is_barren = is_known_empty(position) && is_known_empty({position.x, position.y - 1, position.z});
    if (!is_barren && (builder_.draft().has(blocks::air) || tree_finder_.has_buried_parts())) {
        add_vegetation(position);
    }
    return builder_.draft().is_uniform() ? uniform_chunk(builder_.draft().palette()[0]) : builder_.build();
}

FormulaChunks::ChunkBounds FormulaChunks::bounds_of_chunk(int bottom, bool is_empty) {
    const int top = bottom + chunk_size - 1;
    ChunkBounds bounds{
        .solid = is_empty ? Verdict::never : sampler_.layers().verdict(FormulaTerrain::solid_output, bottom, top),
        .water = sampler_.layers().verdict(FormulaTerrain::water_output, bottom, top)};
    if (bounds.solid != Verdict::never) {
        choose_paint_rules(bottom, bounds);
    } else if (bounds.water != Verdict::maybe) {
        bounds.uniform = bounds.water == Verdict::always ? blocks::water : blocks::air;
    }
    return bounds;
}

void FormulaChunks::choose_paint_rules(int bottom, ChunkBounds& bounds) {
    Sampler& layers = sampler_.layers();
    const int top = bottom + chunk_size - 1;
    const bool is_buried = bounds.solid == Verdict::always &&
                           layers.verdict(FormulaTerrain::solid_output, top, top + deepest_depth) == Verdict::always;
    const auto depths = formula::Interval::between(is_buried ? deepest_depth : 0, deepest_depth);
    rules_.clear();
    for (const FormulaTerrain::Paint& rule : compiled_.paints) {
        const Verdict verdict = layers.verdict(rule.output, bottom, top, depths);
        if (verdict == Verdict::always && !rule.colour_output) {
            bounds.rest = rule.block;
        } else if (verdict != Verdict::never) {
            rules_.push_back(rule);
        }
        if (verdict == Verdict::always) {
            break;
        }
    }
    if (rules_.empty() && bounds.solid == Verdict::always) {
        bounds.uniform = bounds.rest;
    }
}

/// Air comes first in the palette, so that the one plane of a chunk of caves is also its opaque cells.
void FormulaChunks::fill(int bottom, const ChunkBounds& bounds) {
    is_started_ = false;
    const ChunkMask open = bounds.solid == Verdict::never ? all_cells : without(all_cells, sampler_.solid(bottom));
    if (bounds.water != Verdict::never && has_any(open)) {
        ChunkMask water = open;
        sampler_.keep_where(FormulaTerrain::water_output, bottom, water);
        paint(without(open, water), blocks::air);
        paint(water, blocks::water);
    } else {
        paint(open, blocks::air);
    }
    if (bounds.solid != Verdict::never) {
        paint_ground(bottom, sampler_.solid(bottom), bounds.rest);
    }
}

void FormulaChunks::paint_ground(int bottom, ChunkMask bare, Block rest) {
    for (auto rule = rules_.begin(); rule != rules_.end() && has_any(bare); ++rule) {
        ChunkMask cells = bare;
        sampler_.keep_where(rule->output, bottom, cells);
        if (rule->colour_output) {
            paint_colours(bottom, cells, *rule->colour_output);
        } else {
            paint(cells, rule->block);
        }
        bare = without(bare, cells);
    }
    paint(bare, rest);
}

void FormulaChunks::paint(const ChunkMask& cells, Block block) {
    if (!has_any(cells)) {
        return;
    }
    if (is_started_) {
        builder_.paint_all(cells, block);
    } else {
        start_with(block);
    }
}

void FormulaChunks::paint_colours(int bottom, const ChunkMask& cells, int colour_output) {
    for (int layer = chunk_size - 1; layer >= 0; --layer) {
        PaintedCells painted{LayerMask::of(cells, layer)};
        if (!painted.cells.any()) {
            continue;
        }
        painted.colours = sampler_.values(colour_output, bottom, layer, painted.cells);
        if (!is_started_) {
            start_with(painted.block_at(painted.cells.first()));
        }
        for (int z = 0; z < chunk_size; ++z) {
            const double* const colours = painted.colours.row(z);
            for (RowMask left = painted.cells.rows[z]; left != 0;) {
                const int first = std::countr_zero(left);
                int end = first + 1;
                while (end < chunk_size && colours[end] == colours[first]) {
                    ++end;
                }
                const RowMask run = left & bit_run(first, end - first);
                builder_.paint(row_index(layer, z), run, builder_.paint_for(painted.block_at(z * chunk_size + first)));
                left &= ~run;
            }
        }
    }
}

/// Every cell is painted, so starting from a block that occurs wastes no entry of the palette.
void FormulaChunks::start_with(Block block) {
    builder_.reset(block);
    is_started_ = true;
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
