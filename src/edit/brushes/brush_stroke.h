#pragma once

#include "edit/brushes/height_brush.h"
#include "edit/brushes/planting.h"

namespace fieldstone::edit {

/// The dabs of one brush on a canvas, each on the result of those before it. More can be added, so a preview of a
/// growing stroke pays only for the new ones. It belongs to one thread.
class BrushStroke {
public:
    /// Throws `Error` for a fault in a formula, and for a clipboard that cannot be planted. It reads no block yet.
    BrushStroke(const Dabs& dabs, const StrokeContext& context,
                const std::shared_ptr<const terrain::BlockCache>& world);

    BrushStroke(const BrushStroke&) = delete;
    BrushStroke& operator=(const BrushStroke&) = delete;

    /// Whether an operation has this brush, and begins with the dabs so far.
    [[nodiscard]] bool leads_to(const Dabs& dabs) const;

    /// The chunks that an operation with this brush may change. Throws `Error` if they are too many.
    [[nodiscard]] TouchedChunks chunks_of(const Dabs& dabs) const;

    /// Applies the dabs that are new, and returns all the changes. After it has thrown `Error` it is of no more use.
    [[nodiscard]] ChunkChanges extend_to(const Dabs& dabs, Progress& progress);

private:
    void apply(BlockPos centre);
    void paint_surface(const Dab& dab, const PatternSampler& pattern);
    void stamp(BlockPos centre, const PatternSampler& pattern);

    Dabs done_;
    Canvas canvas_;
    MaskFinder mask_;
    LandFinder land_;
    bool has_met_ground_ = false;
    HeightBrush heights_{done_.brush};
    PlantBrush plants_;
    std::optional<terrain::BlockCache> shape_;  ///< of a free brush that has a formula
};

/// Throws `Error` at once for a stroke that is too large, or whose formula has a fault.
[[nodiscard]] Stroke stroke_of(const Dabs& dabs, const StrokeContext& context);

}  // namespace fieldstone::edit
