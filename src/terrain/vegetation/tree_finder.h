#pragma once

#include <map>
#include <optional>

#include "base/boxes.h"
#include "formula/evaluate/column_evaluator.h"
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
        /// A rule's output, and those of its sites that may bear a tree at some height.
        struct Rule {
            int output = 0;
            LayerMask sites;
        };

        std::vector<Tree> sites;
        std::vector<BlockPos> columns;
        std::vector<Rule> rules;
    };

    void move_to(ChunkPos chunk);
    void bind(const Batch& batch);
    void place_sites(ChunkPos chunk);
    void add_site(int output, const Tree& site);
    void drop_hopeless_sites(Batch& batch);
    [[nodiscard]] const std::vector<Tree>& trees_rooted_in(int chunk_y);

    /// False if the bounds show that no tree of the bound batch stands on any of some layers.
    [[nodiscard]] bool may_bear(const Batch& batch, int low, int count);
    void search_at_once(const Batch& batch, int bottom, std::vector<Tree>& found);
    void search_by_layers(const Batch& batch, int bottom, std::vector<Tree>& found);

    /// Those of some sites whose rules hold at a height.
    [[nodiscard]] LayerMask accepted(const Batch& batch, const LayerMask& sites, int y);
    void add_trees(const Batch& batch, LayerMask sites, int y, std::vector<Tree>& found);

    const FormulaTerrain& compiled_;
    Sampler sampler_;
    formula::ColumnEvaluator columns_{sampler_.evaluator()};
    int reach_up_ = 0;
    int reach_down_ = 0;
    std::optional<ChunkPos> column_;
    std::vector<Batch> batches_;
    const Batch* bound_ = nullptr;
    std::map<int, std::vector<Tree>> rooted_;  ///< the current column's trees, by the chunk y of their ground
    std::vector<Tree> near_;
};

}  // namespace fieldstone::terrain
