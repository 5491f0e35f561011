#pragma once

#include <span>

#include "formula/evaluate/evaluator.h"
#include "terrain/formulas/formula_terrain.h"
#include "terrain/layer_mask.h"

namespace fieldstone::terrain {

static_assert(formula::row_width == chunk_size, "a layer of the evaluator is a layer of a chunk");

/// The value of `depth` stops growing here, which bounds how far above a chunk its generation must look.
inline constexpr int deepest_depth = 8;

inline constexpr formula::CellValues at_surface{{formula::row_of_zeros.data(), 0}, formula::Interval::exactly(0)};

/// What can be said of a condition over a range of heights without evaluating it.
enum class Verdict : std::uint8_t { never, maybe, always };

/// Some cells of a layer, and what they are made of.
struct PaintedCells {
    LayerMask cells;
    Block block;
    formula::Rows colours;  ///< if it has data, each cell's colour instead of `block`; valid until the next question

    [[nodiscard]] Block block_at(int cell) const {
        return colours.data
                   ? Block::coloured(static_cast<std::uint32_t>(colours.row(cell / chunk_size)[cell % chunk_size]))
                   : block;
    }
};

/// Asks a compiled recipe's conditions about blocks, a layer at a time. Heights are block coordinates.
class Sampler {
public:
    Sampler(const FormulaTerrain& compiled, formula::Layout layout, formula::Skipping skipping);

    /// A sampler for one of the recipe's other tapes.
    Sampler(const FormulaTerrain& compiled, const formula::Tape& tape)
        : compiled_(compiled), evaluator_(tape, *compiled.kernels) {}

    /// Makes the sampler bound each slab of layers first, which pays if it is asked about every layer in turn.
    void work_in_slabs() { works_in_slabs_ = true; }

    [[nodiscard]] formula::Evaluator& evaluator() { return evaluator_; }

    /// Sets `Columns::spacing` for the columns that are bound from now on.
    void set_spacing(double blocks) { spacing_ = blocks; }

    /// Moves a sampler of `Layout::grid` to the 32 x 32 columns of a chunk.
    void bind_chunk(ChunkPos chunk) { bind_grid(origin_of(chunk), 1); }

    /// Moves it to 32 x 32 columns that are `stride` blocks apart.
    void bind_grid(BlockPos first, int stride);

    /// Moves it to the columns at any 32 x and 32 z.
    void bind_grid(const std::array<int, chunk_size>& xs, const std::array<int, chunk_size>& zs);

    /// Moves a sampler of `Layout::scattered` to up to 1,024 columns, which become a layer's cells. y is ignored.
    void bind_columns(std::span<const BlockPos> columns);

    [[nodiscard]] Verdict verdict(int output, int low_y, int high_y,
                                  formula::Interval depth = formula::Interval::between(0, deepest_depth));

    /// The coordinates that formulas see for the 32 layers from `bottom` up.
    [[nodiscard]] std::array<double, chunk_size> layer_heights(int bottom) const;

    /// The cells where a condition holds.
    [[nodiscard]] LayerMask where(int output, int y, const formula::CellValues& depth = {});

    /// The cells among `cells` that are solid and have neither solid nor water above them.
    [[nodiscard]] LayerMask dry_ground(int y, LayerMask cells);

    /// Divides solid `cells` among paint rules, and calls `emit(painted_cells)` for each share that is not empty.
    template <typename Emit>
    void paint(std::span<const FormulaTerrain::Paint> rules, int y, const formula::CellValues& depth, LayerMask cells,
               Emit emit) {
        for (const FormulaTerrain::Paint& rule : rules) {
            if (!cells.any()) {
                return;
            }
            if (PaintedCells painted_cells{cells & where(rule.output, y, depth), rule.block};
                painted_cells.cells.any()) {
                if (rule.colour_output) {
                    painted_cells.colours = evaluator_.evaluate(*rule.colour_output, centre_of(y), depth);
                }
                emit(painted_cells);
                cells = cells & ~painted_cells.cells;
            }
        }
        if (cells.any()) {
            emit(PaintedCells{cells, blocks::stone});
        }
    }

private:
    [[nodiscard]] double centre_of(int block) const { return compiled_.centre_of(block); }
    [[nodiscard]] formula::Interval centres_of(int low, int high) const;
    [[nodiscard]] Verdict slab_verdict(int output, int y);

    const FormulaTerrain& compiled_;
    formula::Evaluator evaluator_;
    bool works_in_slabs_ = false;
    double spacing_ = 0;
};

/// Moves an evaluator that is not of a grid to 1 to 1,024 columns. The last column fills up its row.
void bind_scattered(formula::Evaluator& evaluator, const FormulaTerrain& compiled, std::span<const BlockPos> columns,
                    double spacing, const formula::Hoisting& hoisting = {});

}  // namespace fieldstone::terrain
