#include "formula/evaluate/evaluator.h"

#include <algorithm>
#include <utility>

#include "formula/evaluate/bounds.h"
#include "formula/evaluate/drainage_sampler.h"
#include "formula/evaluate/lattice.h"

namespace fieldstone::formula {

Evaluator::Evaluator(const Tape& tape, const Kernels& kernels, Skipping skipping)
    : tape_(tape),
      kernels_(kernels),
      skipping_(skipping),
      // NOLINTBEGIN(modernize-avoid-c-arrays)
      memory_(std::make_unique_for_overwrite<Row[]>(tape.register_offsets.back() / row_width)),
      octave_caches_(std::make_unique_for_overwrite<OctaveCache[]>(tape.octave_caches)),
      // NOLINTEND(modernize-avoid-c-arrays)
      registers_(tape.register_offsets.size()),
      plans_(tape.sections.size()),
      values_(tape.instructions.size()),
      masks_(tape.instructions.size()),
      ranges_(tape.instructions.size()),
      is_needed_(tape.instructions.size()) {
    std::ranges::transform(tape.register_offsets, registers_.begin(),
                           [&](std::uint32_t offset) { return reinterpret_cast<double*>(memory_.get()) + offset; });
    for (const Instruction& instruction : tape.instructions) {
        const auto slot = static_cast<Slot>(all_steps_.size());
        all_steps_.push_back({slot, slot});
        if (instruction.op == Op::lattice) {
            lattices_.emplace_back(tape.lattices[instruction.state], instruction.constant, kernels, skipping);
        }
    }
    for (const DrainageTape& drainage : tape.drainages) {
        drainages_.emplace_back(drainage, kernels);
    }
}

Evaluator::Evaluator(Evaluator&& other) noexcept = default;
Evaluator::~Evaluator() = default;

void Evaluator::bind(Columns columns, const Hoisting& hoisting) {
    rows_ = static_cast<int>(tape_.layout == Layout::grid ? columns.zs.size() : columns.zs.size() / row_width);
    ++bindings_;
    for (OctaveCache& cache : std::span(octave_caches_.get(), tape_.octave_caches)) {
        cache[0].cell = cache[1].cell = std::nullopt;
    }
    for (Plan& plan : plans_) {
        plan.y = Plan().y;
    }
    for (Lattice& lattice : lattices_) {
        lattice.bind(columns);
    }
    for (DrainageSampler& drainage : drainages_) {
        drainage.bind(columns);
    }
    for (Slot slot = 0; slot < tape_.hoisted_end; ++slot) {
        const Instruction& instruction = tape_.instructions[slot];
        const Hoisting::Way way = hoisting.ways.empty() ? Hoisting::Way::computed : hoisting.ways[slot];
        if (way == Hoisting::Way::left_out) {
            continue;
        }
        if (way == Hoisting::Way::supplied) {
            values_[slot] = hoisting.supply(slot, register_of(instruction));
        } else if (instruction.op == Op::constant) {
            values_[slot] = fill(instruction, instruction.constant);
        } else if (instruction.op == Op::x || instruction.op == Op::z) {
            values_[slot] = load(instruction, instruction.op == Op::x ? columns.xs : columns.zs);
        } else {
            values_[slot] = compute(instruction, {{}, Interval::exactly(0)});
        }
        // Exact ranges here are what makes the bounds of the sections tight.
        if (instruction.is_shared && skipping_ == Skipping::on) {
            ranges_[slot] = kernels_.range(values_[slot], rows_);
        }
    }
}

Interval Evaluator::bounds(int output, Interval y, Interval depth) {
    const Section& section = tape_.sections[output];
    find_ranges(all_steps_of(section), y, depth, /*looks_at_noise=*/false);
    return ranges_[section.result];
}

/// The second round looks only at the noise that the first round has left.
void Evaluator::confine(int output, Interval y, Interval depth) {
    const std::span<const Step> all = all_steps_of(tape_.sections[output]);
    Plan& plan = plans_[output];
    plan.y = y;
    plan.depth = depth;
    find_ranges(all, y, depth, /*looks_at_noise=*/false);
    prune(all, plan.steps);
    const auto is_noise = [&](const Step& step) { return tape_.instructions[step.slot].has_planes; };
    if (std::ranges::any_of(plan.steps, is_noise)) {
        find_ranges(plan.steps, y, depth, /*looks_at_noise=*/true);
        prune(plan.steps, pruned_);
        plan.steps.swap(pruned_);
    }
    const Interval& result = ranges_[tape_.sections[output].result];
    plan.only_value = result.is_one_value() ? std::optional(result.low) : std::nullopt;
}

Rows Evaluator::evaluate(int output, double y, const CellValues& depth) {
    return evaluate(output, {{}, Interval::exactly(y)}, depth);
}

Rows Evaluator::evaluate(int output, const CellValues& ys, const CellValues& depth) {
    for (const Step& step : steps_for(output, ys.range, depth.range)) {
        run(step, ys, depth);
    }
    return values_[tape_.sections[output].result];
}

Mask Evaluator::test(int output, double y, const CellValues& depth) {
    const CellValues ys{{}, Interval::exactly(y)};
    for (const Step& step : steps_for(output, ys.range, depth.range)) {
        tape_.instructions[step.slot].is_mask ? run_on_masks(step) : run(step, ys, depth);
    }
    Mask mask = mask_of(tape_.sections[output].result);
    std::fill(mask.begin() + rows_, mask.end(), 0);
    return mask;
}

std::span<const Evaluator::Step> Evaluator::steps_for(int output, const Interval& y, const Interval& depth) {
    constexpr int few_rows = 5;  // so few rows are computed as quickly as they are bounded
    const Section& section = tape_.sections[output];
    const Plan& plan = plans_[output];
    const bool is_planned = plan.y.covers(y) && (!section.uses_depth || plan.depth.covers(depth));
    if (is_planned && rows_ <= few_rows) {
        return plan.steps;
    }
    const std::span<const Step> steps = is_planned ? plan.steps : all_steps_of(section);
    find_ranges(steps, y, depth, is_planned);
    prune(steps, pruned_);
    return pruned_;
}

inline void Evaluator::run(const Step& step, const CellValues& ys, const CellValues& depth) {
    const Instruction& instruction = tape_.instructions[step.slot];
    if (step.source == Step::no_source) {
        values_[step.slot] = fill(instruction, step.value);
    } else if (step.source != step.slot) {
        values_[step.slot] = pass_on(instruction, step.source);
    } else {
        values_[step.slot] = instruction.op == Op::depth ? depth.values : compute(instruction, ys);
    }
}

void Evaluator::run_on_masks(const Step& step) {
    const Instruction& instruction = tape_.instructions[step.slot];
    const auto [a, b, c] = instruction.operands;
    Mask& out = masks_[step.slot];
    if (step.source == Step::no_source) {
        out.fill(step.value == 0 ? 0 : ~0U);
    } else if (step.source != step.slot) {
        out = mask_of(step.source);
    } else if (is_comparison(instruction.op)) {
        kernels_.compare(instruction.op, values_[a], values_[b], out.data(), rows_);
    } else if (instruction.op == Op::subtract) {
        std::ranges::transform(mask_of(b), out.begin(), std::bit_not());
    } else if (const Mask& first = mask_of(a); instruction.op == Op::min) {
        std::transform(first.begin(), first.end(), mask_of(b).begin(), out.begin(), std::bit_and());
    } else {
        std::transform(first.begin(), first.end(), mask_of(b).begin(), out.begin(), std::bit_or());
    }
}

const Mask& Evaluator::mask_of(Slot slot) {
    if (!tape_.instructions[slot].is_mask) {
        kernels_.pack(values_[slot], masks_[slot].data(), rows_);
    }
    return masks_[slot];
}

std::span<const Evaluator::Step> Evaluator::all_steps_of(const Section& section) const {
    return std::span(all_steps_).subspan(section.begin, section.end - section.begin);
}

void Evaluator::find_ranges(std::span<const Step> steps, const Interval& y, const Interval& depth,
                            bool looks_at_noise) {
    for (const auto& [slot, source, value] : skipping_ == Skipping::on ? steps : std::span<const Step>()) {
        if (source == Step::no_source) {
            ranges_[slot] = Interval::exactly(value);
        } else if (source != slot) {
            ranges_[slot] = ranges_[source];
        } else {
            find_range(slot, y, depth, looks_at_noise);
        }
    }
}

inline void Evaluator::find_range(Slot slot, const Interval& y, const Interval& depth, bool looks_at_noise) {
    const Instruction& instruction = tape_.instructions[slot];
    const auto& [first, second, third] = instruction.operands;
    Interval& range = ranges_[slot];
    switch (instruction.op) {
        case Op::y: range = y; break;
        case Op::depth: range = depth; break;
        case Op::lattice: range = lattices_[instruction.state].bounds(y); break;
        case Op::image: range = picture_of(instruction).bounds(ranges_[first], ranges_[second]); break;
        case Op::bundle:
        case Op::gullies:
        case Op::drain: range = Interval::unknown(); break;
        case Op::part:
            range = bounds_of_part(tape_.instructions[first].op, static_cast<int>(instruction.constant));
            break;
        default: find_bounds(instruction, ranges_, range);
    }
    if (looks_at_noise && instruction.has_planes && instruction.op == Op::fbm && range.is_finite()) {
        range = kernels_.separable_bounds3(instruction.noise, columns_of(instruction), ranges_[second],
                                           planes_of(instruction));
    }
}

NoiseColumns Evaluator::columns_of(const Instruction& noise) const {
    return {values_[noise.operands[0]], values_[noise.operands[2]], rows_, noise.is_separable};
}

/// Walks back from the last step, which is the result, and stops wherever the ranges already give the answer.
void Evaluator::prune(std::span<const Step> steps, std::vector<Step>& kept) {
    kept.clear();
    for (std::size_t index = steps.size(); index-- > 0;) {
        Step step = steps[index];
        if (std::exchange(is_needed_[step.slot], 0) == 0 && !kept.empty()) {
            continue;
        }
        const Instruction& instruction = tape_.instructions[step.slot];
        if (ranges_[step.slot].is_one_value()) {
            step = {step.slot, Step::no_source, ranges_[step.slot].low};
        } else if (step.source == step.slot && is_choice(instruction.op)) {
            step.source = settled_operand(instruction, ranges_).value_or(step.slot);
        }
        if (step.source == step.slot) {
            std::for_each_n(instruction.operands.begin(), instruction.arity,
                            [&](Slot operand) { is_needed_[operand] = 1; });
        } else if (step.source != Step::no_source) {
            is_needed_[step.source] = 1;
        }
        kept.push_back(step);
    }
    std::ranges::reverse(kept);
}

/// Gives an operand's values as the result. They are copied only if another instruction still needs their register.
Rows Evaluator::pass_on(const Instruction& instruction, Slot operand) {
    const Instruction& source = tape_.instructions[operand];
    if (source.is_shared) {
        return values_[operand];
    }
    const auto place = std::ranges::find(instruction.operands, operand) - instruction.operands.begin();
    if (instruction.is_last_use[place] && source.is_layer == instruction.is_layer) {
        std::swap(registers_[source.destination], registers_[instruction.destination]);
        return values_[operand];
    }
    return map(Op::copy, instruction, {operand, operand, operand});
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
    if (instruction.op >= Op::image) {
        return instruction.op == Op::image ? sample(instruction) : compute_bundle(instruction);
    }
    const auto operand = [&](int i) { return values_[instruction.operands[i]].data; };
    if (instruction.has_planes) {
        kernels_.separable_noise3(instruction.op, instruction.noise, columns_of(instruction), *operand(1),
                                  planes_of(instruction), out);
    } else if (instruction.is_separable) {
        kernels_.separable_noise2(instruction.op, instruction.noise, operand(0), operand(1), out, rows_);
    } else {
        return map(instruction.op, instruction, instruction.operands);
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

/// Makes a bundle, whose parts are whole layers one after another, or takes a part out of one.
Rows Evaluator::compute_bundle(const Instruction& instruction) {
    double* const out = register_of(instruction);
    const auto [a, b, c] = instruction.operands;
    const Operands inputs{values_[a], values_[b], values_[c]};
    switch (instruction.op) {
        case Op::gullies: kernels_.gullies(instruction.noise, inputs, out, rows_); break;
        case Op::drain: drainages_[instruction.state].evaluate(inputs, out, rows_); break;
        case Op::part:
            std::copy_n(inputs[0].data + static_cast<int>(instruction.constant) * layer_cells, rows_ * row_width, out);
            break;
        default:
            for (std::size_t part = 0; part < inputs.size(); ++part) {
                kernels_.map(Op::copy, {inputs[part], inputs[part], inputs[part]}, out + part * layer_cells, rows_);
            }
    }
    return {out, row_width};
}

/// When no operand differs from row to row, one row is all that is computed.
Rows Evaluator::map(Op op, const Instruction& instruction, const std::array<Slot, 3>& operands) {
    double* const out = register_of(instruction);
    // The fields are read one by one, as they were just stored: see `find_bounds`.
    const auto rows_of = [&](Slot slot) { return Rows{values_[slot].data, values_[slot].stride}; };
    const Operands inputs{rows_of(operands[0]), rows_of(operands[1]), rows_of(operands[2])};
    const bool rows_differ = op == Op::spread || inputs[0].stride + inputs[1].stride + inputs[2].stride > 0;
    if (is_noise(op)) {
        kernels_.noise(op, instruction.noise, inputs, out, rows_differ ? rows_ : 1);
    } else {
        kernels_.map(op, inputs, out, rows_differ ? rows_ : 1);
    }
    return {out, rows_differ ? row_width : 0};
}

}  // namespace fieldstone::formula
