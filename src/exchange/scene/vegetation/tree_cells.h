#pragma once

#include "exchange/surface/surface.h"
#include "terrain/vegetation/tree.h"

namespace fieldstone::exchange {

/// The block that a tree stands in.
[[nodiscard]] constexpr BlockPos foot_of(const terrain::Tree& tree) {
    return tree.ground + glm::ivec3(0, 1, 0);
}

/// The block of a box that is nearest to a position.
[[nodiscard]] constexpr BlockPos nearest_in(const Box& box, BlockPos p) {
    return {std::clamp(p.x, box.min.x, box.max.x), std::clamp(p.y, box.min.y, box.max.y),
            std::clamp(p.z, box.min.z, box.max.z)};
}

/// A box in the world that holds all the blocks of a tree.
[[nodiscard]] Box reach_of(const terrain::Tree& tree);

/// Adds the triangles of one mesh to another, each vertex at `position * scale + offset`.
void add_scaled(const formats::Patches& from, glm::vec3 scale, glm::vec3 offset, formats::Patches& to);

/// The blocks of one tree or scattered model, as it would grow with nothing in its way. Positions count from its foot.
class TreeCells {
public:
    explicit TreeCells(const terrain::Tree& tree);

    /// Continues the trunk for one block into the ground.
    void add_root(Block trunk) { blocks_[index_at({0, -1, 0})] = trunk; }

    /// Removes the blocks that lie outside a box of the world.
    void keep_within(const Box& box);

    /// Removes the blocks in the cells that have been edited. Throws `Error` for damaged edits.
    void remove_edited(const EditSource& edits);

    /// The number of blocks that are not air.
    [[nodiscard]] std::size_t count() const;

    /// The tightest box around the blocks, of which there must be some.
    [[nodiscard]] Box bounds() const;

    /// The visible faces, with the middle of the bottom of the foot at the origin.
    [[nodiscard]] formats::Patches faces() const;

    /// The faces of cubes of about `step` blocks a side, which fill the same bounds.
    [[nodiscard]] formats::Patches coarse_faces(int step) const;

private:
    explicit TreeCells(const Box& box);

    [[nodiscard]] std::size_t index_at(BlockPos cell) const;

    /// The commonest material in a box, and how many of its cells have any.
    [[nodiscard]] std::pair<Block, int> material_in(const Box& box) const;

    glm::ivec3 foot_{};  ///< in the world
    Box box_;
    std::vector<Block> blocks_;
};

}  // namespace fieldstone::exchange
