#pragma once

#include <span>

#include "terrain/vegetation/tree_rule.h"
#include "voxel/chunk_builder.h"

namespace fieldstone::terrain {

/// One tree. Its rule and these numbers decide every block of it.
struct Tree {
    const TreeRule* rule = nullptr;
    BlockPos ground;  ///< the block under the trunk
    int height = 0;   ///< the height of the trunk
    int radius = 0;   ///< the radius of the crown
    std::uint64_t hash = 0;

    /// The quarter turns of its model, if it has one.
    [[nodiscard]] int turns() const;
};

/// How far above the ground a tree of a rule can reach.
[[nodiscard]] int reach_up(const TreeRule& rule);

/// How many layers a tree of a rule can take from the ground. Only a model with an offset takes any.
[[nodiscard]] int reach_down(const TreeRule& rule);

/// How far from its site a tree of a rule can reach, along x or z.
[[nodiscard]] int reach_out(const TreeRule& rule);

[[nodiscard]] bool grows_on(const TreeRule& rule, Block ground);

/// Roughly which heights above the ground have leaves, at a distance from the trunk. Distant trees use this.
[[nodiscard]] std::optional<recipe::Range> crown_at(const Tree& tree, double distance);

/// Draws the parts of the trees that lie in one chunk. Models and trunks, and then leaves, take only the cells in
/// `air`, except that a model's buried part takes ground and water too. `air` is left with the cells for plants.
void draw_trees(std::span<const Tree> trees, ChunkPos chunk, ChunkMask& air, ChunkBuilder& builder);

}  // namespace fieldstone::terrain
