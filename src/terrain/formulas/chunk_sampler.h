#pragma once

#include <optional>
#include <vector>

#include "formula/evaluate/volume_evaluator.h"
#include "terrain/formulas/depths.h"

namespace fieldstone::terrain {

/// Asks a compiled recipe's conditions about whole chunks of one column. A chunk is named by its lowest block's y.
class ChunkSampler {
public:
    /// The compiled recipe must outlive this object.
    ChunkSampler(const FormulaTerrain& compiled, formula::Skipping skipping);

    /// Moves to a chunk's column, unless it is there already.
    void move_to(ChunkPos chunk);

    /// The same columns, a layer at a time.
    [[nodiscard]] Sampler& layers() { return layers_; }

    /// Takes out of `cells` those where a condition does not hold.
    void keep_where(int output, int bottom, ChunkMask& cells);

    /// A chunk's solid cells, which are valid until the next question.
    [[nodiscard]] const ChunkMask& solid(int bottom);

    /// An output's values in one layer of a chunk. They are right only for `cells`, and valid until the next question.
    [[nodiscard]] formula::Rows values(int output, int bottom, int layer, const LayerMask& cells);

private:
    struct Solid {
        ChunkMask cells{};
        std::optional<int> bottom;
    };

    [[nodiscard]] Depths& depths(int bottom);
    [[nodiscard]] formula::CellValues depths_for(int output, int bottom, int layer, const LayerMask& cells);
    void keep_by_layers(int output, int bottom, ChunkMask& cells);

    Depths depths_;  // this member comes first for its alignment
    const FormulaTerrain& compiled_;
    Sampler layers_;
    formula::VolumeEvaluator volume_{layers_.evaluator()};
    std::optional<ChunkPos> column_;
    std::optional<int> depths_bottom_;

    /// The solid cells of the last chunks, by their y modulo the size. A chunk's depths need those of the chunk above,
    /// and its plants those of the chunk below.
    std::array<Solid, 8> solids_;

    /// For each output, a bit for each depth at which it may differ from what it is one block less deep.
    std::vector<std::uint32_t> depth_steps_;
};

}  // namespace fieldstone::terrain
