#pragma once

#include "edit/brushes/dab.h"

namespace fieldstone::edit {

/// Raises, lowers, flattens, smooths or roughens the ground, for one stroke. It keeps the part of a block by which each
/// column was rounded, so that weak dabs add up.
class HeightBrush {
public:
    explicit HeightBrush(BrushSettings settings) : settings_(std::move(settings)) {}

    /// How far beyond its radius a dab must know the ground.
    [[nodiscard]] int margin() const;

    void apply(const Dab& dab);

private:
    [[nodiscard]] double wanted_height(const Dab& dab, BlockPos top, glm::ivec2 offset, double height) const;
    [[nodiscard]] double mean_around(const Dab& dab, glm::ivec2 offset) const;

    BrushSettings settings_;
    std::unordered_map<ChunkPos, double, ChunkPosHash> remainders_;  ///< by column, in blocks and with y = 0
};

}  // namespace fieldstone::edit
