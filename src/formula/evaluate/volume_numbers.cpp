#include "formula/evaluate/volume_numbers.h"

#include <algorithm>
#include <utility>

namespace fieldstone::formula {

using Varies = VolumeProgram::Varies;

struct alignas(64) VolumeNumbers::Scratch {
    BoxBounds bounds;
    std::array<double, layer_cells> cells;       ///< a row for each layer
    std::array<double, 2 * row_width> by_layer;  ///< a value for each layer, and room to read on past the last
};

/// A hoisted value, with a row for each tile.
struct alignas(64) VolumeNumbers::Tiled {
    std::array<double, layer_cells> cells;
    std::array<double, row_width> lows;
    std::array<double, row_width> highs;
    std::uint64_t binding;
};

void run_kernel(const Kernels& kernels, const Instruction& instruction, const Operands& operands, double* out,
                int rows) {
    if (is_noise(instruction.op)) {
        kernels.noise(instruction.op, instruction.noise, operands, out, rows);
    } else {
        kernels.map(instruction.op, operands, out, rows);
    }
}

VolumeNumbers::VolumeNumbers(Evaluator& evaluator, const VolumeProgram& program)
    : evaluator_(evaluator),
      kernels_(evaluator.kernels()),
      program_(program),
      tiled_(evaluator.tape().hoisted_end),
      octaves_(evaluator.tape().octave_caches) {}

VolumeNumbers::~VolumeNumbers() = default;

const Interval& VolumeNumbers::range_of(int number) const {
    return evaluator_.ranges()[program_.numbers()[number].slot];
}

void VolumeNumbers::bound(const LayerHeights& ys) {
    if (std::exchange(binding_, evaluator_.bindings()) != evaluator_.bindings()) {
        for (std::vector<OctaveVolume>& noise : octaves_) {
            for (OctaveVolume& octave : noise) {
                std::ranges::for_each(octave.planes, [](TiledPlane& tiled) { tiled.plane.cell.reset(); });
            }
        }
    }
    states_.assign(program_.numbers().size(), {});
    while (scratch_.size() < states_.size()) {
        scratch_.push_back(std::make_unique<Scratch>());
    }
    for (int number = 0; number < std::ssize(states_); ++number) {
        State& state = states_[number];
        Scratch& scratch = *scratch_[number];
        state.cells = scratch.cells.data();
        switch (program_.numbers()[number].varies) {
            case Varies::never:
                scratch.by_layer.fill(range_of(number).low);
                state.cells = scratch.by_layer.data();
                state.bounds = {{state.cells}, {state.cells}};
                break;
            case Varies::by_layer: compute_by_layer(number, ys); break;
            case Varies::by_cell: set_bounds(number, bound_by_cell(number)); break;
            case Varies::by_column: break;
        }
    }
}

/// What does not vary by cell is bounded only when asked for, which the arguments of noise never are.
const BoxRanges& VolumeNumbers::bounds(int number) {
    BoxRanges& found = states_[number].bounds;
    if (found.low.data != nullptr) {
        return found;
    }
    if (!range_of(number).is_finite()) {
        set_bounds(number, false);
    } else if (program_.numbers()[number].varies == Varies::by_layer) {
        bound_by_layer(number);
    } else {
        const Tiled& columns = tiled(program_.numbers()[number].slot);
        found = {{columns.lows.data()}, {columns.highs.data()}};
    }
    return found;
}

const VolumeNumbers::Tiled& VolumeNumbers::tiled(Slot slot) {
    std::unique_ptr<Tiled>& columns = tiled_[slot];
    if (!columns) {
        columns = std::make_unique<Tiled>();
    }
    if (std::exchange(columns->binding, binding_) != binding_) {
        alignas(64) std::array<double, layer_cells> room;
        kernels_.cut_into_tiles(whole_layer(slot, room).data, columns->cells.data(), columns->lows.data(),
                                columns->highs.data());
    }
    return *columns;
}

/// A hoisted value in all its cells. They are put in `room` if the evaluator keeps only one row.
Rows VolumeNumbers::whole_layer(Slot slot, std::array<double, layer_cells>& room) const {
    const Rows values = evaluator_.hoisted(slot);
    if (values.stride != 0) {
        return values;
    }
    kernels_.map(evaluator_.tape().instructions[slot].follows_z ? Op::spread : Op::copy, {values, values, values},
                 room.data(), row_width);
    return {room.data(), row_width};
}

void VolumeNumbers::set_bounds(int number, bool are_in_scratch) {
    BoxBounds& bounds = scratch_[number]->bounds;
    if (!are_in_scratch) {
        std::fill_n(bounds.low.begin(), row_width, range_of(number).low);
        std::fill_n(bounds.high.begin(), row_width, range_of(number).high);
    }
    const int stride = are_in_scratch ? row_width : 0;
    states_[number].bounds = {{bounds.low.data(), stride}, {bounds.high.data(), stride}};
}

void VolumeNumbers::compute_by_layer(int number, const LayerHeights& ys) {
    Scratch& scratch = *scratch_[number];
    if (const Instruction& instruction = program_.instruction_of(number); instruction.op == Op::y) {
        std::ranges::copy(ys, scratch.by_layer.begin());
    } else {
        const auto operand = [&](int i) {
            return Rows{scratch_[program_.numbers()[number].operands[i]]->by_layer.data()};
        };
        run_kernel(kernels_, instruction, {operand(0), operand(1), operand(2)}, scratch.by_layer.data(), 1);
    }
}

void VolumeNumbers::bound_by_layer(int number) {
    Scratch& scratch = *scratch_[number];
    std::array<double, slab_count> lows;
    std::array<double, slab_count> highs;
    for (int slab = 0; slab < slab_count; ++slab) {
        const double* const values = &scratch.by_layer[slab * slab_layers];
        lows[slab] = std::min(std::min(values[0], values[1]), std::min(values[2], values[3]));
        highs[slab] = std::max(std::max(values[0], values[1]), std::max(values[2], values[3]));
    }
    kernels_.map(Op::spread, {Rows{lows.data()}}, scratch.bounds.low.data(), slab_count);
    kernels_.map(Op::spread, {Rows{highs.data()}}, scratch.bounds.high.data(), slab_count);
    set_bounds(number, true);
}

bool VolumeNumbers::bound_by_cell(int number) {
    const Instruction& instruction = program_.instruction_of(number);
    const auto [a, b, c] = program_.numbers()[number].operands;
    const Interval& limit = range_of(number);
    BoxBounds& out = scratch_[number]->bounds;
    const bool is_finite =
        limit.is_finite() && range_of(a).is_finite() && range_of(b).is_finite() && range_of(c).is_finite();
    if (is_finite && has_box_bounds(instruction.op)) {
        kernels_.box_bounds(instruction.op, {bounds(a), bounds(b), bounds(c)}, limit, out);
    } else if (is_finite && program_.has_planes(number) && instruction.op == Op::fbm) {
        OctaveVolume* const octaves = octaves_of(instruction);
        const bool has_all = kernels_.noise_box_bounds(instruction.noise, evaluator_.columns_of(instruction),
                                                       scratch_[b]->by_layer.data(), octaves, limit, out);
        states_[number].octaves = has_all ? octaves : nullptr;
    } else {
        return false;
    }
    return true;
}

OctaveVolume* VolumeNumbers::octaves_of(const Instruction& noise) {
    octaves_[noise.state].resize(noise.noise.octaves);
    return octaves_[noise.state].data();
}

void VolumeNumbers::pass_needs_on() {
    computed_.clear();
    for (auto number = static_cast<int>(states_.size()); number-- > 0;) {
        const VolumeProgram::Number& planned = program_.numbers()[number];
        if (states_[number].needed.tiles() == 0) {
            continue;
        }
        if (planned.varies == Varies::by_layer) {
            Scratch& scratch = *scratch_[number];
            kernels_.map(Op::spread, {Rows{scratch.by_layer.data()}}, scratch.cells.data(), row_width);
        } else if (planned.varies == Varies::by_column) {
            states_[number].cells = tiled(planned.slot).cells.data();
        } else if (planned.varies == Varies::by_cell) {
            computed_.emplace_back(number, states_[number].needed);
            for (int i = 0; i < program_.instruction_of(number).arity && states_[number].octaves == nullptr; ++i) {
                if (i != 1 || !program_.has_planes(number)) {  // noise reads its heights as they are
                    need(planned.operands[i], states_[number].needed);
                }
            }
        }
    }
    std::ranges::reverse(computed_);
}

/// Counting rows from `lowest` keeps the memory of one tile in the cache for the next.
void VolumeNumbers::compute(int tile, int lowest) {
    tile_ = tile;
    lowest_ = lowest;
    for (const NeededLayers& needed : computed_) {
        if (!needed.has(tile)) {
            continue;
        }
        const int number = needed.index();
        const Instruction& instruction = program_.instruction_of(number);
        const auto [first, count] = needed.layers_of(tile);
        const auto [a, b, c] = program_.numbers()[number].operands;
        double* const out = &scratch_[number]->cells[(first - lowest) * row_width];
        if (const OctaveVolume* const octaves = states_[number].octaves) {
            kernels_.noise_in_tile(instruction.noise, octaves, tile, first, out, count);
        } else if (program_.has_planes(number)) {
            kernels_.noise_at_heights(instruction.op, instruction.noise, rows(a, first).data,
                                      &scratch_[b]->by_layer[first], rows(c, first).data, out, count);
        } else {
            run_kernel(kernels_, instruction, {rows(a, first), rows(b, first), rows(c, first)}, out, count);
        }
    }
}

Rows VolumeNumbers::rows(int number, int first) const {
    const double* const cells = states_[number].cells;
    switch (program_.numbers()[number].varies) {
        case Varies::never: return {cells, 0};
        case Varies::by_layer: return {cells + first * row_width, row_width};
        case Varies::by_column: return {cells + tile_ * row_width, 0};
        default: return {cells + (first - lowest_) * row_width, row_width};
    }
}

void VolumeNumbers::find_true_cells(int number, VolumeMask& cells) const {
    const VolumeProgram::Number& planned = program_.numbers()[number];
    if (planned.varies != Varies::by_column) {
        for (int layer = 0; layer < row_width; ++layer) {
            std::fill_n(&cells[layer * row_width], row_width, scratch_[number]->by_layer[layer] > 0 ? ~0U : 0);
        }
        return;
    }
    alignas(64) std::array<double, layer_cells> room;
    Mask columns;
    kernels_.pack(whole_layer(planned.slot, room), columns.data(), row_width);
    for (int layer = 0; layer < row_width; ++layer) {
        std::ranges::copy(columns, &cells[layer * row_width]);
    }
}

}  // namespace fieldstone::formula
