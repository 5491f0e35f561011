#pragma once

#include "edit/drawing/stroke_context.h"
#include "edit/stroke.h"

namespace fieldstone::edit {

/// The cells that hold air or a plant.
[[nodiscard]] ChunkMask open_cells(const Chunk& chunk);

/// The formula of a mask as a shape, if it has one. Throws `Error` for a fault in it.
[[nodiscard]] std::optional<Terrain> shape_of(const Mask& mask, const StrokeContext& context);

/// Finds the cells that pass a mask. It belongs to one thread.
class MaskFinder {
public:
    /// `shape` is what `shape_of` gives for the mask.
    MaskFinder(Mask mask, const std::optional<Terrain>& shape, std::shared_ptr<const terrain::BlockCache> world);

    [[nodiscard]] bool allows_all() const { return allows_all_; }
    [[nodiscard]] bool is_above_surface() const { return mask_.level == Mask::Level::above_surface; }

    [[nodiscard]] ChunkMask cells_in(ChunkPos position) const;

    /// The same for one cell. It keeps the result for each chunk that it is asked about.
    [[nodiscard]] bool allows(BlockPos position);

private:
    [[nodiscard]] ChunkMask ground_in(ChunkPos position) const;
    [[nodiscard]] ChunkMask cells_at_level(ChunkPos position) const;
    [[nodiscard]] ChunkMask cells_matching(ChunkPos position, const std::vector<BlockFilter>& filters) const;

    Mask mask_;
    bool allows_all_ = mask_ == Mask();
    std::optional<terrain::BlockCache> shape_;
    std::shared_ptr<const terrain::BlockCache> world_;
    std::unordered_map<ChunkPos, ChunkMask, ChunkPosHash> kept_;
};

/// A stroke that paints only those of another's cells that pass a mask.
[[nodiscard]] Stroke masked(Stroke stroke, const Mask& mask, const StrokeContext& context);

}  // namespace fieldstone::edit
