#pragma once

#include "mesh/far/brick_grid.h"

namespace fieldstone::mesh {

/// A column is *plain* if it is bare land in daylight, with no gap down to the bottom of its tile, and has nothing on
/// it but perhaps water. Most columns are, and two heights then say where their faces lie.
struct Outline {
    int ground = 0;  ///< where the land ends
    int water = 0;   ///< where the water ends, or `ground` if there is none
    Block top;       ///< the highest block of the land
    bool is_plain = false;
};

/// A cap shows where levels disagree about the surface, so it is in daylight for this many strides below that.
inline constexpr int lit_strides = 3;

/// Whether a cell is one of the four corners of a tile's rim.
[[nodiscard]] constexpr bool is_corner(glm::ivec2 cell) {
    return !FarColumns::has({cell.x, 0}) && !FarColumns::has({0, cell.y});
}

struct BrickContents {
    bool has_matter = false;
    bool is_near_open = false;
};

/// The outlines of a tile's columns. Only those of plain columns have values.
class FarOutlines {
public:
    void find(const FarColumns& columns, const FarLand& land);

    /// Takes no column for plain.
    void clear() { outlines_.fill({}); }

    [[nodiscard]] const Outline& at(glm::ivec2 cell) const { return outlines_[FarColumns::slot(cell)]; }

    /// What the bricks of the tile's quarter that begins with a cell hold, from the lowest up.
    [[nodiscard]] std::vector<BrickContents> survey(const FarColumns& columns, glm::ivec2 first) const;

private:
    std::array<Outline, std::size_t{FarColumns::side} * FarColumns::side> outlines_;
};

}  // namespace fieldstone::mesh
