#pragma once

#include <map>
#include <optional>

#include "base/boxes.h"
#include "terrain/formulas/sampler.h"
#include "terrain/vegetation/tree.h"

namespace fieldstone::terrain {

/// The sites of one rule whose trees may reach into a box's columns. Their ground has no height yet.
[[nodiscard]] std::vector<Tree> sites_near(const FormulaTerrain& compiled, std::size_t rule_index, const Box& box);

/// Finds the trees that reach into a chunk, from the compiled recipe alone, so that no chunk depends on another.
///
/// Each rule divides the map into squares of its spacing and hashes one site into each. A tree grows wherever the
/// site's column has dry ground that the rule accepts, at any height.
class TreeFinder {
public:
    TreeFinder(const FormulaTerrain& compiled, formula::Skipping skipping);

    /// The trees that may reach into a chunk, in an order that depends only on the chunk. This is fastest when
    /// successive chunks are above one another.
    [[nodiscard]] std::span<const Tree> trees_near(ChunkPos chunk);

    /// False if the bounds show that no tree reaches into a stack.
    [[nodiscard]] bool may_reach(Stack stack);

    /// Whether any tree can reach into a chunk that has no air.
    [[nodiscard]] bool has_buried_parts() const { return reach_down_ > 0; }

private:
    /// Up to one layer's worth of sites, evaluated together.
    struct Batch {
        std::vector<Tree> sites;
        std::vector<BlockPos> columns;
        std::vector<LayerMask> sites_of_rule;
    };

    void move_to(ChunkPos chunk);
    void bind(const Batch& batch);
    void place_sites(ChunkPos chunk);
    void add_site(std::size_t rule, const Tree& site);
    [[nodiscard]] const std::vector<Tree>& trees_rooted_in(int chunk_y);
    void search(const Batch& batch, int chunk_y, std::vector<Tree>& found);
    void search_layer(const Batch& batch, const LayerMask& surface, int y, std::vector<Tree>& found);

    const FormulaTerrain& compiled_;
    Sampler sampler_;
    int reach_up_ = 0;
    int reach_down_ = 0;
    std::optional<ChunkPos> column_;
    std::vector<Batch> batches_;
    const Batch* bound_ = nullptr;
    std::map<int, std::vector<Tree>> rooted_;  ///< the current column's trees, by the chunk y of their ground
    std::vector<Tree> near_;
};

}  // namespace fieldstone::terrain
