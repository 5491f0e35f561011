#include "formula/evaluate/column_evaluator.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <tuple>
#include <utility>

namespace fieldstone::formula {

Mask possible_columns(const Evaluator& evaluator, int output) {
    const Tape& tape = evaluator.tape();
    const Section& section = tape.sections[output];
    Mask possible{};
    std::fill_n(possible.begin(), evaluator.rows(), ~0U);
    std::vector<bool> is_required(section.end - section.begin);
    const auto require = [&](Slot slot) {
        if (slot >= section.begin) {
            is_required[slot - section.begin] = true;
            return;
        }
        Mask holds{};
        evaluator.kernels().pack(evaluator.hoisted(slot), holds.data(), evaluator.rows());
        std::transform(possible.begin(), possible.end(), holds.begin(), possible.begin(), std::bit_and());
    };
    if (evaluator.skipping() == Skipping::on) {
        require(section.result);
    }
    for (Slot slot = section.end; slot-- > section.begin;) {
        const Instruction& instruction = tape.instructions[slot];
        if (is_required[slot - section.begin] && instruction.is_logic && instruction.op == Op::min) {
            require(instruction.operands[0]);
            require(instruction.operands[1]);
        }
    }
    return possible;
}

VolumeMask ColumnEvaluator::test(int output, const LayerHeights& ys, const Mask& columns) {
    std::ignore = evaluator_.bounds(output, evaluator_.kernels().range({ys.data()}, 1), Interval::exactly(0));
    program_.plan(evaluator_.tape().sections[output], evaluator_.ranges());
    values_.resize(std::max(values_.size(), program_.numbers().size()));
    chosen_.clear();
    for (int row = 0; row < evaluator_.rows(); ++row) {
        for (std::uint32_t left = columns[row]; left != 0; left &= left - 1) {
            chosen_.push_back(row * row_width + std::countr_zero(left));
        }
    }
    std::array<Mask, row_width> layers_of_row;
    std::fill_n(layers_of_row.begin(), evaluator_.rows(), Mask());
    for (std::size_t first = 0; first < chosen_.size(); first += row_width) {
        const auto some = std::span(chosen_).subspan(first, std::min<std::size_t>(row_width, chosen_.size() - first));
        const Mask holds = test_row(ys, some);
        for (std::size_t i = 0; i < some.size(); ++i) {
            const int row = some[i] / row_width;
            const int bit = some[i] % row_width;
            for (int layer = 0; layer < row_width; ++layer) {
                layers_of_row[row][layer] |= (holds[layer] >> i & 1U) << bit;
            }
        }
    }
    VolumeMask cells{};
    for (int row = 0; row < evaluator_.rows(); ++row) {
        for (int layer = 0; layer < row_width; ++layer) {
            cells[layer * row_width + row] = layers_of_row[row][layer];
        }
    }
    return cells;
}

const Mask& ColumnEvaluator::test_row(const LayerHeights& ys, std::span<const int> columns) {
    for (int number = 0; number < std::ssize(program_.numbers()); ++number) {
        compute(number, ys, columns);
    }
    masks_.clear();
    for (const VolumeProgram::Condition& condition : program_.conditions()) {
        masks_.push_back(mask_of(condition));
    }
    return masks_.back();
}

void ColumnEvaluator::compute(int number, const LayerHeights& ys, std::span<const int> columns) {
    const VolumeProgram::Number& planned = program_.numbers()[number];
    const Instruction& instruction = program_.instruction_of(number);
    const Kernels& kernels = evaluator_.kernels();
    const auto [a, b, c] = planned.operands;
    Values& out = values_[number];
    out.is_spread = false;
    if (planned.varies == VolumeProgram::Varies::never) {
        out.by_layer.fill(evaluator_.ranges()[planned.slot].low);
    } else if (planned.varies == VolumeProgram::Varies::by_column) {
        const Rows hoisted = evaluator_.hoisted(planned.slot);
        const auto value_in = [&](int column) { return hoisted.row(column / row_width)[column % row_width]; };
        std::fill_n(out.cells.begin(), row_width, value_in(columns[0]));
        std::ranges::transform(columns, out.cells.begin(), value_in);
    } else if (instruction.op == Op::y) {
        out.by_layer = ys;
    } else if (planned.varies == VolumeProgram::Varies::by_layer) {
        const auto operand = [&](int index) { return Rows{values_[index].by_layer.data()}; };
        run_kernel(kernels, instruction, {operand(a), operand(b), operand(c)}, out.by_layer.data(), 1);
    } else if (program_.has_planes(number)) {
        kernels.noise_at_heights(instruction.op, instruction.noise, rows(a).data, values_[b].by_layer.data(),
                                 rows(c).data, out.cells.data(), row_width);
    } else {
        run_kernel(kernels, instruction, {rows(a), rows(b), rows(c)}, out.cells.data(), row_width);
    }
}

Rows ColumnEvaluator::rows(int number) {
    Values& values = values_[number];
    const VolumeProgram::Varies varies = program_.numbers()[number].varies;
    if (varies == VolumeProgram::Varies::never) {
        return {values.by_layer.data(), 0};
    }
    if (varies == VolumeProgram::Varies::by_layer && !std::exchange(values.is_spread, true)) {
        evaluator_.kernels().map(Op::spread, {Rows{values.by_layer.data()}}, values.cells.data(), row_width);
    }
    return {values.cells.data(), varies == VolumeProgram::Varies::by_column ? 0 : row_width};
}

Mask ColumnEvaluator::mask_of(const VolumeProgram::Condition& condition) {
    using Kind = VolumeProgram::Condition::Kind;
    const auto [kind, a, b, op] = condition;
    Mask mask;
    switch (kind) {
        case Kind::is_true: evaluator_.kernels().pack(rows(a), mask.data(), row_width); break;
        case Kind::comparison: evaluator_.kernels().compare(op, rows(a), rows(b), mask.data(), row_width); break;
        case Kind::negation: std::ranges::transform(masks_[a], mask.begin(), std::bit_not()); break;
        case Kind::both:
            std::transform(masks_[a].begin(), masks_[a].end(), masks_[b].begin(), mask.begin(), std::bit_and());
            break;
        default: std::transform(masks_[a].begin(), masks_[a].end(), masks_[b].begin(), mask.begin(), std::bit_or());
    }
    return mask;
}

}  // namespace fieldstone::formula
