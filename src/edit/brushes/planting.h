#pragma once

#include "edit/brushes/dab.h"
#include "edit/drawing/pattern.h"

namespace fieldstone::edit {

/// Scatters plants, trees or a model over the ground, for one stroke. The sites follow from their positions alone, so
/// going over a place again adds nothing.
class PlantBrush {
public:
    static constexpr int longest_model_side = 128;

    /// Reads the clipboard if that is what it plants, and throws `Error` if there is none or it is too large.
    PlantBrush(BrushSettings settings, const StrokeContext& context);

    /// How far beside and above a site it may build.
    [[nodiscard]] int reach() const;

    void apply(const Dab& dab, const PatternSampler& pattern);

private:
    [[nodiscard]] int spacing() const;
    [[nodiscard]] bool is_site(BlockPos top) const;
    [[nodiscard]] bool has_room(BlockPos top) const;
    void plant_tree(Canvas& canvas, BlockPos top) const;
    void plant_model(Canvas& canvas, BlockPos top) const;

    BrushSettings settings_;
    std::optional<Import> model_;
    std::set<ChunkPos, ColumnOrder> planted_;  ///< the columns of the trees and models so far, in blocks and with y = 0
};

}  // namespace fieldstone::edit
