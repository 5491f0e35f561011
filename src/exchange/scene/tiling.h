#pragma once

#include "exchange/surface/surface.h"

namespace fieldstone::exchange::scene {

/// The side in blocks that the tiles of a job should have: the user's, or one that suits the box and the budget.
[[nodiscard]] int wanted_tile_side(const ExportJob& job);

/// A regular grid of tiles over a box. A tile is as high as the box, and a whole number of sections wide. Tiles are
/// numbered row by row; columns count along x, and rows along z.
class Tiling {
public:
    /// The side is rounded up to whole sections. Where the box is no longer than that, it is not divided.
    Tiling(const Surface& surface, const Box& box, int side);

    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(tiles_.x * tiles_.y); }

    /// In blocks.
    [[nodiscard]] double side() const { return side_; }

    /// The column and the row, as "3_0".
    [[nodiscard]] std::string name_of(std::uint32_t tile) const;

    [[nodiscard]] Batch sections_of(std::uint32_t tile) const;

    /// The world's blocks in a tile. These boxes cover the whole box once, and one at its edge may be empty.
    [[nodiscard]] Box blocks_of(std::uint32_t tile) const;

    /// The tile over which a point lies.
    [[nodiscard]] std::uint32_t tile_at(glm::vec3 position) const;

private:
    [[nodiscard]] glm::ivec2 place_of(std::uint32_t tile) const;

    Box box_;
    glm::ivec3 sections_;
    glm::dvec2 origin_{};  ///< of the first tile, from the box's lowest corner
    double side_ = 0;
    glm::ivec2 sections_in_tile_{};
    glm::ivec2 tiles_{};
};

}  // namespace fieldstone::exchange::scene
