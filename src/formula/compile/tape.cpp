#include "formula/compile/tape.h"

#include <unordered_map>

#include <fmt/format.h>

#include "fieldstone/error.h"
#include "formula/compile/masks.h"
#include "formula/kernels/kernels.h"

namespace fieldstone::formula {
namespace {

// These limits bound an evaluator's memory. Noise past the last cache takes the general path, to the same result.
constexpr std::size_t most_steps = 200'000;
constexpr std::size_t most_lattices = 256;
constexpr std::size_t most_octave_caches = 128;
constexpr Slot most_steps_in_tiles = 256;
constexpr Slot most_hoisted_in_tiles = 2048;

/// How much of those limits a tape and the tapes inside it have used up.
struct Budget {
    StepLimit step_limit = StepLimit::kept;
    std::size_t steps = 0;
    std::size_t lattices = 0;
    std::size_t octave_caches = 0;
};

Tape compile(const Graph& graph, std::span<const NodeId> outputs, Layout layout, Budget& budget);

/// Puts a graph's nodes on a tape.
class TapeBuilder {
public:
    TapeBuilder(const Graph& graph, Layout layout, Budget& budget)
        : graph_(graph), budget_(budget), slots_(graph.size()) {
        tape_.layout = layout;
        tape_.pictures = graph.pictures();
    }

    Tape schedule(std::span<const NodeId> outputs) && {
        const std::vector<NodeId> all = needed_by(outputs);
        for (const NodeId id : all) {
            if (!graph_[id].varies_with(input::y)) {
                emit(id);
            }
        }
        // Spreading a value that does not vary with height is hoisted too.
        for (const NodeId id : all) {
            const Node& node = graph_[id];
            for (int i = 0; i < node.arity; ++i) {
                if (!graph_[node.operands[i]].varies_with(input::y) && reads_whole_layers(node)) {
                    as_layer(node.operands[i]);
                }
            }
        }
        tape_.hoisted_end = end();
        for (const NodeId output : outputs) {
            emit_section(output);
        }
        return std::move(tape_);
    }

private:
    [[nodiscard]] Slot end() const { return static_cast<Slot>(tape_.instructions.size()); }

    /// The nodes that the outputs depend on, operands first.
    [[nodiscard]] std::vector<NodeId> needed_by(std::span<const NodeId> outputs) const {
        std::vector<bool> is_needed(graph_.size());
        for (const NodeId output : outputs) {
            is_needed[output] = true;
        }
        std::vector<NodeId> needed;
        for (auto id = static_cast<NodeId>(graph_.size()); id-- > 0;) {
            for (int i = 0; is_needed[id] && i < graph_[id].arity; ++i) {
                is_needed[graph_[id].operands[i]] = true;
            }
            if (is_needed[id]) {
                needed.push_back(id);
            }
        }
        return {needed.rbegin(), needed.rend()};
    }

    void emit_section(NodeId output) {
        const auto hoisted_spreads = spreads_;
        Section section{.begin = end(), .uses_depth = graph_[output].varies_with(input::depth)};
        section.suits_tiles = tape_.layout != Layout::points && tape_.hoisted_end <= most_hoisted_in_tiles;
        for (const NodeId id : needed_by({&output, 1})) {
            if (graph_[id].varies_with(input::y)) {
                emit(id);
                section.suits_tiles &= suits_tiles(graph_[id]);
            }
        }
        section.result = as_layer(output);
        section.end = end();
        section.suits_tiles &= section.end - section.begin <= most_steps_in_tiles;
        tape_.sections.push_back(section);
        spreads_ = hoisted_spreads;
    }

    [[nodiscard]] bool is_layer(const Node& node) const {
        const bool x = node.varies_with(input::x);
        const bool z = node.varies_with(input::z);
        const bool y = node.varies_with(input::y) && tape_.layout == Layout::points;
        return tape_.layout == Layout::grid ? x && z : x || y || z;
    }

    /// In tiles, a value that varies with y and one more axis is computed for every cell, and some have no bounds.
    [[nodiscard]] bool suits_tiles(const Node& node) const {
        if (!node.varies_with(input::x | input::z)) {
            return node.op < Op::lattice;
        }
        const bool needs_no_bounds = is_noise(node.op) || node.op == Op::hash || node.op == Op::depth;
        return is_cheap(node.op) || (is_layer(node) && (has_box_bounds(node.op) || needs_no_bounds));
    }

    [[nodiscard]] bool follows(const Node& node, int operand, Inputs axis) const {
        return (graph_[node.operands[operand]].inputs & ~axis) == 0;
    }

    [[nodiscard]] bool is_perlin_layer(const Node& node) const {
        return tape_.layout != Layout::points && (node.op == Op::fbm || node.op == Op::ridged) && is_layer(node);
    }

    [[nodiscard]] bool has_planes(const Node& node) const {
        return is_perlin_layer(node) && node.noise.dimensions == 3 && follows(node, 1, input::y) &&
               !graph_[node.operands[0]].varies_with(input::y) && !graph_[node.operands[2]].varies_with(input::y) &&
               (node.varies_with(input::y) || is_on_grid(node)) &&
               budget_.octave_caches + node.noise.octaves <= most_octave_caches;
    }

    [[nodiscard]] bool is_on_grid(const Node& node) const {
        return tape_.layout == Layout::grid && follows(node, 0, input::x) &&
               follows(node, node.noise.dimensions - 1, input::z);
    }

    [[nodiscard]] bool can_separate(const Node& node) const {
        return is_perlin_layer(node) && is_on_grid(node) && (node.noise.dimensions == 2 || has_planes(node));
    }

    [[nodiscard]] bool reads_whole_layers(const Node& node) const { return is_layer(node) && !can_separate(node); }

    void emit(NodeId id) {
        const Node& node = graph_[id];
        Instruction instruction{.op = node.op,
                                .arity = node.arity,
                                .is_layer = is_layer(node),
                                .follows_z = !is_layer(node) && node.varies_with(input::z),
                                .is_separable = can_separate(node),
                                .has_planes = has_planes(node),
                                .node = id,
                                .constant = node.constant,
                                .noise = node.noise};
        for (std::size_t i = 0; node.arity > 0 && i < node.operands.size(); ++i) {
            instruction.operands[i] = reads_whole_layers(node) ? as_layer(node.operands[i]) : slots_[node.operands[i]];
        }
        if (node.op == Op::lattice) {
            instruction.state = add_lattice(node.operands[0]);
        } else if (node.op == Op::drain) {
            instruction.state = add_drainage(graph_.drainage_of(id));
        } else if (instruction.has_planes) {
            instruction.state = static_cast<std::uint32_t>(tape_.octave_caches);
            tape_.octave_caches += node.noise.octaves;
            budget_.octave_caches += node.noise.octaves;
        }
        slots_[id] = push(instruction);
    }

    std::uint32_t add_lattice(NodeId sampled) {
        if (++budget_.lattices > most_lattices) {
            throw Error(fmt::format("a recipe is limited to {} uses of lattice", most_lattices));
        }
        tape_.lattices.push_back(compile(graph_, {&sampled, 1}, tape_.layout, budget_));
        return static_cast<std::uint32_t>(tape_.lattices.size() - 1);
    }

    std::uint32_t add_drainage(const Drainage& drainage) {
        const auto index =
            std::ranges::find(tape_.drainages, drainage.network, &DrainageTape::network) - tape_.drainages.begin();
        if (index == std::ssize(tape_.drainages)) {
            tape_.drainages.push_back(
                {drainage.network, compile(graph_, {&drainage.height, 1}, Layout::scattered, budget_)});
        }
        return static_cast<std::uint32_t>(index);
    }

    /// On a grid, a value that follows z but not x is one row indexed by z, and must be spread to meet others.
    Slot as_layer(NodeId id) {
        if (is_layer(graph_[id]) || !graph_[id].varies_with(input::z)) {
            return slots_[id];
        }
        if (!spreads_.contains(id)) {
            const Slot row = slots_[id];
            spreads_[id] =
                push({.op = Op::spread, .arity = 1, .is_layer = true, .operands = {row, row, row}, .node = id});
        }
        return spreads_[id];
    }

    Slot push(const Instruction& instruction) {
        if (++budget_.steps > most_steps && budget_.step_limit == StepLimit::kept) {
            throw Error(fmt::format("a recipe is limited to {} steps, counting a term once for each rule that uses it",
                                    most_steps));
        }
        tape_.instructions.push_back(instruction);
        return end() - 1;
    }

    const Graph& graph_;
    Budget& budget_;
    Tape tape_;
    std::vector<Slot> slots_;
    std::unordered_map<NodeId, Slot> spreads_;
};

/// For each result, the last instruction that reads it. Marks the hoisted results that sections read as shared.
std::vector<Slot> last_uses(Tape& tape) {
    std::vector<Slot> last_use(tape.instructions.size());
    const auto use = [&](Slot operand, Slot user) {
        last_use[operand] = user;
        tape.instructions[operand].is_shared |= operand < tape.hoisted_end && user >= tape.hoisted_end;
    };
    for (Slot slot = 0; slot < tape.instructions.size(); ++slot) {
        for (int i = 0; i < tape.instructions[slot].arity; ++i) {
            use(tape.instructions[slot].operands[i], slot);
        }
    }
    for (const Section& section : tape.sections) {
        use(section.result, static_cast<Slot>(tape.instructions.size()));
    }
    return last_use;
}

/// The sizes of registers, in doubles: for a row, a layer and a bundle.
/// The odd row keeps layers from mapping to the same cache sets.
constexpr std::array<std::uint32_t, 3> register_sizes{row_width, layer_cells + row_width,
                                                      most_parts* layer_cells + row_width};

std::size_t size_class_of(const Instruction& instruction) {
    return gives_bundle(instruction.op) ? 2 : instruction.is_layer ? 1 : 0;
}

/// Linear-scan allocation. Reusing the register that was freed last keeps a long formula within the L1 cache.
void assign_registers(Tape& tape) {
    std::vector<Slot> last_use = last_uses(tape);
    std::array<std::vector<std::uint32_t>, register_sizes.size()> free_registers;
    std::vector<std::uint32_t>& offsets = tape.register_offsets = {0};
    for (Slot slot = 0; slot < tape.instructions.size(); ++slot) {
        Instruction& instruction = tape.instructions[slot];
        auto& free = free_registers.at(size_class_of(instruction));
        if (free.empty()) {
            free.push_back(static_cast<std::uint32_t>(offsets.size() - 1));
            offsets.push_back(offsets.back() + register_sizes.at(size_class_of(instruction)));
        }
        instruction.destination = free.back();
        free.pop_back();

        for (int i = 0; i < instruction.arity; ++i) {
            const Instruction& operand = tape.instructions[instruction.operands[i]];
            if (!operand.is_shared && last_use[instruction.operands[i]] == slot) {
                free_registers.at(size_class_of(operand)).push_back(operand.destination);
                instruction.is_last_use[i] = true;
                last_use[instruction.operands[i]] = 0;  // `a * a` frees its register once
            }
        }
    }
}

Tape compile(const Graph& graph, std::span<const NodeId> outputs, Layout layout, Budget& budget) {
    Tape tape = TapeBuilder(graph, layout, budget).schedule(outputs);
    assign_registers(tape);
    return tape;
}

}  // namespace

Tape compile_tape(const Graph& graph, std::span<const NodeId> outputs, Layout layout, StepLimit limit) {
    Budget budget{limit};
    Tape tape = compile(graph, outputs, layout, budget);
    mark_masks(tape);
    return tape;
}

}  // namespace fieldstone::formula
