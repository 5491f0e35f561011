#pragma once

#include "edit/stroke.h"

namespace fieldstone::edit {

/// Chooses among the parts of a pattern, for a shape in a box.
class PatternSampler {
public:
    PatternSampler(Pattern pattern, const Box& box);

    [[nodiscard]] std::size_t part_at(BlockPos position) const;

    /// `as_generated` for a cell that stays as it is.
    [[nodiscard]] Block at(BlockPos position) const { return pattern_.parts[part_at(position)].block; }

    /// Paints some cells of a chunk.
    void paint(ChunkPos position, const ChunkMask& cells, ChunkBuilder& edits) const;

private:
    Pattern pattern_;
    Box box_;

    /// From 0 to 1: where each part of a mix ends, or where each part of a gradient is pure.
    std::vector<double> stops_;
};

/// A stroke that paints a pattern wherever another paints anything.
[[nodiscard]] Stroke patterned(Stroke stroke, const Pattern& pattern, const Box& box);

}  // namespace fieldstone::edit
