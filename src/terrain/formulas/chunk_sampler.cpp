#include "terrain/formulas/chunk_sampler.h"

#include "voxel/cell_masks.h"

namespace fieldstone::terrain {
namespace {

/// Most rules only compare the depth with constants, and so tell few depths apart.
std::uint32_t depth_steps_of(const formula::Tape& tape, const formula::Section& section) {
    std::uint32_t steps = 0;
    for (formula::Slot slot = section.begin; slot < section.end && section.uses_depth; ++slot) {
        const formula::Instruction& user = tape.instructions[slot];
        const auto operands_that_are = [&](formula::Op op) {
            return std::count_if(user.operands.begin(), user.operands.begin() + user.arity,
                                 [&](formula::Slot operand) { return tape.instructions[operand].op == op; });
        };
        const auto result_at = [&](int depth) {
            const auto operand = [&](int i) {
                const formula::Instruction& source = tape.instructions[user.operands[i]];
                return source.op == formula::Op::depth ? depth : source.constant;
            };
            return formula::apply(user.op, {}, {operand(0), operand(1), 0});
        };
        const bool is_threshold = is_comparison(user.op) && operands_that_are(formula::Op::constant) == 1;
        for (int depth = 1; depth <= deepest_depth && operands_that_are(formula::Op::depth) > 0; ++depth) {
            steps |= (is_threshold && result_at(depth) == result_at(depth - 1) ? 0U : 1U) << depth;
        }
    }
    return steps;
}

}  // namespace

ChunkSampler::ChunkSampler(const FormulaTerrain& compiled, formula::Skipping skipping)
    : compiled_(compiled), layers_(compiled, formula::Layout::grid, skipping) {
    layers_.work_in_slabs();
    for (const formula::Section& section : compiled.grid.sections) {
        depth_steps_.push_back(depth_steps_of(compiled.grid, section));
    }
}

void ChunkSampler::move_to(ChunkPos chunk) {
    if (const ChunkPos column{chunk.x, 0, chunk.z}; column_ != column) {
        column_ = column;
        layers_.bind_chunk(column);
        depths_bottom_.reset();
        std::ranges::for_each(solids_, [](Solid& known) { known.bottom.reset(); });
    }
}

void ChunkSampler::keep_where(int output, int bottom, ChunkMask& cells) {
    constexpr int most_depth_steps = 3;  // a volume is tested once for each run of depths
    if (!layers_.evaluator().can_test_volumes(output) || std::popcount(depth_steps_[output]) > most_depth_steps) {
        return keep_by_layers(output, bottom, cells);
    }
    const formula::LayerHeights ys = layers_.layer_heights(bottom);
    if (depth_steps_[output] == 0) {
        volume_.choose(output, ys, 0);
        return volume_.test(cells);
    }
    const Depths& counted = depths(bottom);
    ChunkMask kept{};
    for (int least = 0, most = 0; least <= deepest_depth; least = most + 1) {
        most = std::min(least + std::countr_zero(depth_steps_[output] >> (least + 1)), deepest_depth);
        if (volume_.choose(output, ys, least)) {
            ChunkMask part = counted.between(least, most, cells);
            volume_.test(part);
            kept = in_either(kept, part);
        }
    }
    cells = kept;
}

void ChunkSampler::keep_by_layers(int output, int bottom, ChunkMask& cells) {
    for (int layer = chunk_size - 1; layer >= 0; --layer) {
        if (const LayerMask asked = LayerMask::of(cells, layer); asked.any()) {
            const LayerMask kept =
                asked & layers_.where(output, bottom + layer, depths_for(output, bottom, layer, asked));
            std::ranges::copy(kept.rows, &cells[row_index(layer, 0)]);
        }
    }
}

const ChunkMask& ChunkSampler::solid(int bottom) {
    Solid& known = solids_[static_cast<std::size_t>(bottom >> chunk_shift) % solids_.size()];
    if (known.bottom != bottom) {
        known.bottom.reset();
        known.cells = all_cells;
        keep_where(FormulaTerrain::solid_output, bottom, known.cells);
        known.bottom = bottom;
    }
    return known.cells;
}

formula::Rows ChunkSampler::values(int output, int bottom, int layer, const LayerMask& cells) {
    const formula::CellValues depth = depths_for(output, bottom, layer, cells);
    return layers_.evaluator().evaluate(output, compiled_.centre_of(bottom + layer), depth);
}

Depths& ChunkSampler::depths(int bottom) {
    if (depths_bottom_ != bottom) {
        depths_.count(solid(bottom), solid(bottom + chunk_size));
        depths_bottom_ = bottom;
    }
    return depths_;
}

formula::CellValues ChunkSampler::depths_for(int output, int bottom, int layer, const LayerMask& cells) {
    return compiled_.grid.sections[output].uses_depth ? depths(bottom).layer(layer, cells) : formula::CellValues();
}

}  // namespace fieldstone::terrain
