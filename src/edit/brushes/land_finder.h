#pragma once

#include "edit/brushes/canvas.h"

namespace fieldstone::edit {

/// Tells the land from what is built on it, so that a brush can pass a house. *Land* is the recipe's own ground and
/// whatever has taken its place, the materials of landscapes, those that the stroke began on, and a paving on any of
/// it.
class LandFinder {
public:
    enum class Sight : std::uint8_t {
        any_cube,     ///< buildings count as land, as they do for water
        open_land,    ///< a column with anything built in it has no top
        under_roofs,  ///< only land that a built cube stands on has none
    };

    /// The canvas must outlive this object.
    LandFinder(Canvas& canvas, Sight sight, BlockPos first_point);

    [[nodiscard]] Canvas& canvas() const { return canvas_; }
    [[nodiscard]] bool is_land(BlockPos cell) const;

    /// The first land in a column from `start` down to `lowest`; nothing if there is none, or if `start` is ground.
    [[nodiscard]] std::optional<BlockPos> top_below(BlockPos start, int lowest) const;

private:
    [[nodiscard]] bool is_plain_land(BlockPos cell) const;
    [[nodiscard]] bool is_building(BlockPos cell) const;

    Canvas& canvas_;
    Sight sight_;
    BlockPos first_point_;
    mutable std::optional<std::array<Block, 2>> first_blocks_;  ///< at that point and under it; read when needed
};

}  // namespace fieldstone::edit
