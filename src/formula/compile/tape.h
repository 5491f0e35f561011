#pragma once

#include <span>
#include <vector>

#include "formula/compile/graph.h"

namespace fieldstone::formula {

/// How the columns that a tape runs over are arranged.
enum class Layout : std::uint8_t {
    grid,       ///< every row has the same 32 x coordinates and one z: work on x alone or z alone is done 32 times
    scattered,  ///< every column has its own x and z
    points,     ///< every column has its own x and z, and is evaluated at a height of its own
};

/// The index of an instruction, which also names its result.
using Slot = std::uint32_t;

struct Instruction {
    Op op = Op::constant;
    std::uint8_t arity = 0;
    bool is_layer = false;              ///< needs room for 32 rows rather than one
    bool follows_z = false;             ///< is one row that has a value for each row of a grid
    bool is_separable = false;          ///< noise whose arguments each follow their own axis
    bool has_planes = false;            ///< 3D noise in which only the middle argument follows y, and follows y alone
    bool is_shared = false;             ///< hoisted, and read by a section
    bool is_logic = false;              ///< a comparison, or the `and`, `or` or `not` of results that are always 0 or 1
    bool is_mask = false;               ///< `Evaluator::test` keeps its result as one bit for each cell
    std::array<bool, 3> is_last_use{};  ///< whether no later instruction reads each operand
    std::array<Slot, 3> operands{};
    NodeId node = 0;                ///< the node of the graph whose values it gives
    std::uint32_t destination = 0;  ///< the register of the result
    std::uint32_t state = 0;  ///< the first octave cache of noise with planes, or the index of a lattice or a drainage
    double constant = 0;
    Noise noise;
};

/// The instructions that compute one output for one layer.
struct Section {
    Slot begin = 0;
    Slot end = 0;
    Slot result = 0;  ///< before `begin` if the output does not vary with height
    bool uses_depth = false;
    bool suits_tiles = false;  ///< whether it can be tested in 32 layers at once, and that is likely to be quicker
};

struct DrainageTape;

/// A graph in the order of evaluation, with registers assigned.
///
/// Work that does not vary with height is hoisted to the front and runs once for a whole column of chunks. The rest
/// forms one section for each output, so that an output can be skipped wherever it is not needed.
struct Tape {
    Layout layout = Layout::grid;
    std::vector<Instruction> instructions;
    Slot hoisted_end = 0;
    std::vector<Section> sections;
    std::vector<Tape> lattices;  ///< the formula inside each `Op::lattice`
    std::vector<DrainageTape> drainages;
    std::vector<PictureRef> pictures;
    std::vector<std::uint32_t> register_offsets;  ///< where each register starts, in doubles, and where the last ends
    std::size_t octave_caches = 0;
};

/// A river network, with the tape of the height that it drains.
struct DrainageTape {
    std::shared_ptr<RiverNetwork> network;
    Tape height;
};

/// The limit may be lifted for outputs that have kept it in another layout, since no layout takes many times the steps.
enum class StepLimit : std::uint8_t { kept, lifted };

/// Throws `Error` if the outputs repeat so much shared work that the tape would be unreasonably long.
[[nodiscard]] Tape compile_tape(const Graph& graph, std::span<const NodeId> outputs, Layout layout,
                                StepLimit limit = StepLimit::kept);

}  // namespace fieldstone::formula
