#pragma once

#include <memory>

#include "formula/evaluate/boxes.h"
#include "formula/evaluate/evaluator.h"
#include "formula/evaluate/volume_program.h"

namespace fieldstone::formula {

/// The y of each of 32 layers, in any order.
using LayerHeights = std::array<double, row_width>;

/// Runs an instruction that works cell by cell, or noise at arbitrary points.
void run_kernel(const Kernels& kernels, const Instruction& instruction, const Operands& operands, double* out,
                int rows);

/// The numbers of a `VolumeProgram`: their bounds in every box, and their values in the boxes where they are needed.
/// Numbers are named by their index in the program.
class VolumeNumbers {
public:
    /// The evaluator and the program must outlive this object.
    VolumeNumbers(Evaluator& evaluator, const VolumeProgram& program);
    ~VolumeNumbers();

    /// Computes what varies only by layer, and bounds what varies by cell. No number is needed afterwards.
    void bound(const LayerHeights& ys);

    /// The bounds say nothing of the cells that are NaN.
    [[nodiscard]] const BoxRanges& bounds(int number);
    [[nodiscard]] bool may_be_nan(int number) const { return range_of(number).maybe_nan; }

    /// Asks for a number's values in some boxes. Call `pass_needs_on` after the last such call.
    void need(int number, const BoxSet& boxes) { states_[number].needed = states_[number].needed | boxes; }
    void pass_needs_on();

    /// Computes what is needed in a tile, none of which is below the layer `lowest`.
    void compute(int tile, int lowest);

    /// A number in the tile that was just computed, with a row for each layer from `first` up.
    [[nodiscard]] Rows rows(int number, int first) const;

    /// The cells where a number that does not vary by cell is above 0.
    void find_true_cells(int number, VolumeMask& cells) const;

private:
    struct Scratch;
    struct Tiled;

    struct State {
        BoxRanges bounds;  ///< these have no data until they are found
        BoxSet needed;
        const double* cells = nullptr;
        const OctaveVolume* octaves = nullptr;  ///< for noise, if bounding it has left all its planes
    };

    [[nodiscard]] const Interval& range_of(int number) const;
    [[nodiscard]] const Tiled& tiled(Slot slot);
    [[nodiscard]] Rows whole_layer(Slot slot, std::array<double, layer_cells>& room) const;

    /// Gives a number the bounds in its scratch memory, or else its whole range in every box.
    void set_bounds(int number, bool are_in_scratch);

    void compute_by_layer(int number, const LayerHeights& ys);
    void bound_by_layer(int number);

    /// Returns whether it has put bounds in the scratch memory.
    [[nodiscard]] bool bound_by_cell(int number);

    [[nodiscard]] OctaveVolume* octaves_of(const Instruction& noise);

    Evaluator& evaluator_;
    const Kernels& kernels_;
    const VolumeProgram& program_;
    std::vector<State> states_;                      ///< one for each number
    std::vector<std::unique_ptr<Scratch>> scratch_;  ///< likewise
    std::vector<NeededLayers> computed_;             ///< the numbers that vary by cell and are needed
    int tile_ = 0;
    int lowest_ = 0;

    std::uint64_t binding_ = 0;                       ///< the columns that the rest is of
    std::vector<std::unique_ptr<Tiled>> tiled_;       ///< by slot, for the hoisted instructions that have been read
    std::vector<std::vector<OctaveVolume>> octaves_;  ///< by `Instruction::state`, for the noise that has been bounded
};

}  // namespace fieldstone::formula
