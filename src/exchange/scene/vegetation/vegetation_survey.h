#pragma once

#include "exchange/scene/instances.h"
#include "terrain/vegetation/tree.h"

namespace fieldstone::exchange {

/// Where a tree or a plant stands.
struct Stand {
    std::uint64_t rank = 0;  ///< a hash; thinning keeps the lowest
    BlockPos foot;
    float lift = 0;  ///< from the bottom of the foot up to the ground, which `stand_on_smooth_ground` finds
    bool is_edited = false;
    bool is_on_edit = false;
};

struct FoundPlant : Stand {
    Block block;
};

/// A tree or a scattered model that has blocks in the box.
struct FoundTree : Stand {
    terrain::Tree tree;
    std::uint32_t cut_triangles = 0;  ///< of what the box and the edits leave of it; 0 if it is whole
    bool is_mostly_left = true;
};

/// The order of both lists depends only on their contents, and keeps each column of chunks together.
struct Vegetation {
    std::vector<FoundTree> trees;
    std::vector<FoundPlant> plants;  ///< without those that are part of a scattered model

    // How many there were before thinning.
    std::uint64_t all_trees = 0;
    std::uint64_t all_plants = 0;
};

/// Finds what grows in a job's box, and advances its progress once for each of the box's `Stacks`.
[[nodiscard]] Vegetation survey_vegetation(const ExportJob& job, const InstanceLimits& limits);

}  // namespace fieldstone::exchange
