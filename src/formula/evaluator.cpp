#include "formula/evaluator.h"

#include <algorithm>

#include "formula/bounds.h"
#include "formula/lattice.h"

namespace fieldstone::formula {

Evaluator::Evaluator(const Tape& tape, const Kernels& kernels, Skipping skipping)
    : tape_(tape),
      kernels_(kernels),
      skipping_(skipping),
      registers_(tape.register_size / row_width),
      octave_caches_(tape.octave_caches),
      values_(tape.instructions.size()),
      ranges_(tape.instructions.size()),
      is_needed_(tape.instructions.size()) {
    for (const Instruction& instruction : tape.instructions) {
        if (instruction.op == Op::lattice) {
            lattices_.emplace_back(tape.lattices[instruction.state], instruction.constant, kernels, skipping);
        }
    }
}

Evaluator::Evaluator(Evaluator&& other) noexcept = default;
Evaluator::~Evaluator() = default;

void Evaluator::bind(Columns columns) {
    rows_ = static_cast<int>(tape_.layout == Layout::grid ? columns.zs.size() : columns.zs.size() / row_width);
    for (OctaveCache& cache : octave_caches_) {
        cache[0].cell = cache[1].cell = std::nullopt;
    }
    for (Lattice& lattice : lattices_) {
        lattice.bind(columns);
    }
    for (Slot slot = 0; slot < tape_.hoisted_end; ++slot) {
        const Instruction& instruction = tape_.instructions[slot];
        switch (instruction.op) {
            case Op::constant: values_[slot] = fill(instruction, instruction.constant); break;
            case Op::x: values_[slot] = load(instruction, columns.xs); break;
            case Op::z: values_[slot] = load(instruction, columns.zs); break;
            default: values_[slot] = compute(instruction, {{}, Interval::exactly(0)});
        }
        // Exact ranges here are what makes the bounds of the sections tight.
        if (instruction.is_shared && skipping_ == Skipping::on) {
            ranges_[slot] = kernels_.range(values_[slot], rows_);
        }
    }
}

Interval Evaluator::bounds(int output, Interval y, Interval depth) {
    const Section& section = tape_.sections[output];
    for (Slot slot = section.begin; slot < section.end && skipping_ == Skipping::on; ++slot) {
        const Instruction& instruction = tape_.instructions[slot];
        switch (instruction.op) {
            case Op::y: ranges_[slot] = y; break;
            case Op::depth: ranges_[slot] = depth; break;
            case Op::lattice: ranges_[slot] = lattices_[instruction.state].bounds(y); break;
            case Op::image:
                ranges_[slot] =
                    picture_of(instruction).bounds(ranges_[instruction.operands[0]], ranges_[instruction.operands[1]]);
                break;
            default: ranges_[slot] = bounds_of(instruction, ranges_);
        }
    }
    return ranges_[section.result];
}

Rows Evaluator::evaluate(int output, double y, const CellValues& depth) {
    return evaluate(output, {{}, Interval::exactly(y)}, depth);
}

Rows Evaluator::evaluate(int output, const CellValues& ys, const CellValues& depth) {
    const Section& section = tape_.sections[output];
    static_cast<void>(bounds(output, ys.range, depth.range));
    mark_needed(section);
    for (Slot slot = section.begin; slot < section.end; ++slot) {
        const Instruction& instruction = tape_.instructions[slot];
        if (is_needed_[slot] == 0) {
            continue;
        }
        if (ranges_[slot].is_one_value()) {
            values_[slot] = fill(instruction, ranges_[slot].low);
        } else if (const std::optional<Slot> operand = settled_operand(instruction, ranges_)) {
            values_[slot] = map(Op::copy, instruction, {*operand, *operand, *operand});
        } else {
            values_[slot] = instruction.op == Op::depth ? depth.values : compute(instruction, ys);
        }
    }
    return values_[section.result];
}

/// Walks back from the result, and stops wherever the ranges already give the answer.
void Evaluator::mark_needed(const Section& section) {
    std::fill(is_needed_.begin() + section.begin, is_needed_.begin() + section.end, 0);
    is_needed_[section.result] = 1;
    for (Slot slot = section.end; slot-- > section.begin;) {
        const Instruction& instruction = tape_.instructions[slot];
        if (is_needed_[slot] == 0 || ranges_[slot].is_one_value()) {
            continue;
        }
        if (const std::optional<Slot> operand = settled_operand(instruction, ranges_)) {
            is_needed_[*operand] = 1;
            continue;
        }
        for (int i = 0; i < instruction.arity; ++i) {
            is_needed_[instruction.operands[i]] = 1;
        }
    }
}

double* Evaluator::register_of(const Instruction& instruction) {
    return reinterpret_cast<double*>(registers_.data()) + instruction.offset;
}

Rows Evaluator::fill(const Instruction& instruction, double value) {
    std::fill_n(register_of(instruction), row_width, value);
    return {register_of(instruction), 0};
}

Rows Evaluator::load(const Instruction& instruction, std::span<const double> coordinates) {
    const Rows padded_row = fill(instruction, coordinates.back());  // a grid may have fewer than 32 rows
    std::ranges::copy(coordinates, register_of(instruction));
    return {padded_row.data, instruction.is_layer ? row_width : 0};
}

Rows Evaluator::compute(const Instruction& instruction, const CellValues& ys) {
    double* const out = register_of(instruction);
    if (instruction.op == Op::y) {
        return ys.values.data != nullptr ? ys.values : fill(instruction, ys.range.low);
    }
    if (instruction.op == Op::lattice) {
        Lattice& lattice = lattices_[instruction.state];
        ys.values.data != nullptr ? lattice.evaluate(ys.values, out) : lattice.evaluate(ys.range.low, out);
        return {out, row_width};
    }
    if (instruction.op == Op::image) {
        return sample(instruction);
    }
    if (!instruction.is_separable) {
        return map(instruction.op, instruction, instruction.operands);
    }
    const auto operand = [&](int i) { return values_[instruction.operands[i]].data; };
    if (instruction.noise.dimensions == 2) {
        kernels_.separable_noise2(instruction.op, instruction.noise, operand(0), operand(1), out, rows_);
    } else {
        kernels_.separable_noise3(instruction.op, instruction.noise, operand(0), *operand(1), operand(2),
                                  &octave_caches_[instruction.state], out, rows_);
    }
    return {out, row_width};
}

const Picture& Evaluator::picture_of(const Instruction& instruction) const {
    return *tape_.pictures[static_cast<std::size_t>(instruction.constant)];
}

/// One loop serves every SIMD target: its time goes into fetching pixels.
Rows Evaluator::sample(const Instruction& instruction) {
    double* const out = register_of(instruction);
    const Picture& picture = picture_of(instruction);
    const Rows xs = values_[instruction.operands[0]];
    const Rows zs = values_[instruction.operands[1]];
    const bool rows_differ = xs.stride + zs.stride > 0;
    for (int row = 0; row < (rows_differ ? rows_ : 1); ++row) {
        for (int i = 0; i < row_width; ++i) {
            out[row * row_width + i] = picture.at(xs.row(row)[i], zs.row(row)[i]);
        }
    }
    return {out, rows_differ ? row_width : 0};
}

/// When no operand differs from row to row, one row is all that is computed.
Rows Evaluator::map(Op op, const Instruction& instruction, const std::array<Slot, 3>& operands) {
    double* const out = register_of(instruction);
    const Operands inputs{values_[operands[0]], values_[operands[1]], values_[operands[2]]};
    const bool rows_differ = op == Op::spread || inputs[0].stride + inputs[1].stride + inputs[2].stride > 0;
    if (is_noise(op)) {
        kernels_.noise(op, instruction.noise, inputs, out, rows_differ ? rows_ : 1);
    } else {
        kernels_.map(op, inputs, out, rows_differ ? rows_ : 1);
    }
    return {out, rows_differ ? row_width : 0};
}

}  // namespace fieldstone::formula
