#pragma once

#include "terrain/far/far_scanner.h"
#include "terrain/formulas/point_sampler.h"
#include "terrain/vegetation/tree.h"
#include "voxel/far_land.h"

namespace fieldstone::terrain {

/// The top of a run of distant ground.
struct FarSurface {
    BlockPos place;  ///< the position of its highest solid block
    Block block;
    bool is_wet = false;
    int canopy = 0;  ///< how far trees raise it; the block is then their leaves
    std::optional<FarTree> tree;
};

/// The trees of distant terrain. Where columns are narrower than a crown, each tree stands in its true place. Further
/// out, a column may have one tree that stands for all of its trees. Beyond that, a column is all leaves or none, by
/// the share of the ground that the trees there would hide.
class FarForest {
public:
    static constexpr int last_level_with_trees = 2;
    static constexpr int last_level_with_crowns = 5;

    /// The formulas and the sampler must outlive the forest.
    FarForest(const FormulaTerrain& compiled, PointSampler& points) : compiled_(compiled), points_(points) {}

    /// Begins a tile.
    void clear() { trees_.clear(); }
    void add(const FarTree& tree) { trees_.push_back(tree); }

    /// Whether trees are copied from models at a level.
    [[nodiscard]] bool has_models_at(int level) const;

    /// Gives some of the surfaces that the sampler is bound to a tree or a canopy, at the levels without true trees.
    void spread(int level, const PointSampler::Numbers& heights, std::span<FarSurface> surfaces);

    /// Draws single trees, for which the scanner must have the exact ground. The rim gets no trees, so a crown is
    /// closed where its tile ends. A tree that is drawn as its outline leaves a mark of leaves in its column.
    void plant_trees(FarScanner& scanner, FarColumns& columns);

    /// After any edits: takes the marks out of the columns, and returns the trees whose marks were still there.
    [[nodiscard]] std::vector<FarTree> take_standing(FarColumns& columns);

private:
    void plant(const Tree& tree, FarColumns& columns);

    const FormulaTerrain& compiled_;
    PointSampler& points_;
    std::vector<FarTree> trees_;
};

}  // namespace fieldstone::terrain
