#include "formula/evaluate/hoisting.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace fieldstone::formula {
namespace {

using HoistingWays = std::vector<Hoisting::Way>;

/// Has the operands of an instruction computed, if they are hoisted and not supplied.
void require_operands(const Instruction& instruction, HoistingWays& ways) {
    for (const Slot operand : std::span(instruction.operands).first(instruction.arity)) {
        if (operand < ways.size() && ways[operand] == Hoisting::Way::left_out) {
            ways[operand] = Hoisting::Way::computed;
        }
    }
}

void require_all_operands(const Tape& tape, HoistingWays& ways) {
    for (Slot slot = tape.hoisted_end; slot-- > 0;) {
        if (ways[slot] == Hoisting::Way::computed) {
            require_operands(tape.instructions[slot], ways);
        }
    }
}

/// The slots whose values last after a bind, by their nodes.
std::unordered_map<NodeId, Slot> lasting_slots(const Tape& tape) {
    std::unordered_map<NodeId, Slot> slots;
    for (Slot slot = 0; slot < tape.hoisted_end; ++slot) {
        if (const Instruction& instruction = tape.instructions[slot];
            instruction.is_shared && !gives_bundle(instruction.op)) {
            slots[instruction.node] = slot;
        }
    }
    return slots;
}

}  // namespace

Hoisting hoisting_for(const Tape& tape, int output) {
    const Section& section = tape.sections[output];
    HoistingWays ways(tape.hoisted_end, Hoisting::Way::left_out);
    for (Slot slot = section.begin; slot < section.end; ++slot) {
        require_operands(tape.instructions[slot], ways);
    }
    if (section.result < tape.hoisted_end) {
        ways[section.result] = Hoisting::Way::computed;
    }
    require_all_operands(tape, ways);
    return {std::move(ways)};
}

Borrower::Borrower(const Tape& tape, std::array<const Evaluator*, 2> lenders)
    : lenders_(lenders),
      sources_(tape.hoisted_end),
      hoisting_{HoistingWays(tape.hoisted_end, Hoisting::Way::left_out),
                [this](Slot slot, double* scratch) { return supply(slot, scratch); }} {
    const std::array held{lasting_slots(lenders[0]->tape()), lasting_slots(lenders[1]->tape())};
    for (Slot slot = 0; slot < tape.hoisted_end; ++slot) {
        const Instruction& instruction = tape.instructions[slot];
        if (!instruction.is_shared) {
            continue;
        }
        if (instruction.is_layer && held[0].contains(instruction.node) && held[1].contains(instruction.node)) {
            hoisting_.ways[slot] = Hoisting::Way::supplied;
            sources_[slot] = {held[0].at(instruction.node), held[1].at(instruction.node)};
        } else {
            hoisting_.ways[slot] = Hoisting::Way::computed;
        }
    }
    require_all_operands(tape, hoisting_.ways);
}

const Hoisting& Borrower::for_columns(std::span<const int> columns) {
    columns_.assign(columns.begin(), columns.end());
    columns_.resize((columns.size() + row_width - 1) / row_width * row_width, columns.back());
    is_first_lender_whole_ = columns_.size() == layer_cells;
    for (int cell = 0; cell < layer_cells && is_first_lender_whole_; ++cell) {
        is_first_lender_whole_ = columns_[cell] == cell;
    }
    return hoisting_;
}

Rows Borrower::supply(Slot slot, double* scratch) const {
    if (const Slot lent = sources_[slot][0]; is_first_lender_whole_ && lenders_[0]->hoisted(lent).stride > 0) {
        return lenders_[0]->hoisted(lent);
    }
    // A cell's value is at `cell >> shift & mask`: in a whole layer, in one row for all, or in a row that follows z.
    struct Source {
        const double* values = nullptr;
        unsigned shift = 0;
        unsigned mask = 0;
    };
    constexpr auto row_bits = static_cast<unsigned>(std::countr_zero(unsigned{row_width}));
    std::array<Source, 2> sources;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const Slot lent = sources_[slot][index];
        const Rows rows = lenders_[index]->hoisted(lent);
        const bool follows_z = lenders_[index]->tape().instructions[lent].follows_z;
        sources[index] = {rows.data, follows_z ? row_bits : 0, rows.stride > 0 ? layer_cells - 1U : row_width - 1U};
    }
    std::ranges::transform(columns_, scratch, [&](unsigned column) {
        const Source& source = sources[column / layer_cells];
        return source.values[column >> source.shift & source.mask];
    });
    return {scratch, row_width};
}

}  // namespace fieldstone::formula
