#include "exchange/scene/instances.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/text.h"
#include "exchange/cubes/block_faces.h"
#include "exchange/scene/vegetation/bare_blocks.h"
#include "exchange/scene/vegetation/footing.h"
#include "exchange/scene/vegetation/tree_cells.h"
#include "exchange/scene/vegetation/tree_variants.h"
#include "terrain/formulas/formula_terrain.h"

namespace fieldstone::exchange {
namespace {

glm::vec3 place_of_foot(const Stand& stand, const Box& box) {
    return glm::vec3(corner_of(stand.foot) - corner_of(box.min)) + glm::vec3(0.5f, stand.lift, 0.5f);
}

/// A scale just under 1, which moves a point within `reach` by at most 1/32. It differs between most neighbours.
float shrinking_of(const Stand& stand, glm::vec3 reach) {
    return 1 - static_cast<float>(1 + stand.rank % 8) / (256 * std::max({reach.x, reach.y, reach.z}));
}

/// Adds what the box and the edits leave of a tree.
void add_cut_tree(const Region& region, const FoundTree& found, formats::Patches& patches) {
    TreeCells cells(found.tree);
    cells.keep_within(region.box);
    if (found.is_edited) {
        cells.remove_edited(*region.edits);
    }
    if (cells.count() == 0) {  // the edits have changed since the survey
        return;
    }
    // The foot may be outside the box, so the tree shrinks towards the block of its bounds that is nearest to it.
    const Box bounds = cells.bounds();
    const glm::vec3 centre = corner_of(nearest_in(bounds, {}));
    const float scale = shrinking_of(found, dimensions_of(bounds));
    add_scaled(cells.faces(), glm::vec3(scale), place_of_foot(found, region.box) + centre * (1 - scale), patches);
}

std::function<formats::Patches(const Box&)> mesher_of_cut_trees(const Region& region, std::vector<FoundTree> trees) {
    const auto x_of = [box = region.box](const FoundTree& tree) { return nearest_in(box, tree.foot).x; };
    std::ranges::sort(trees, {}, [&](const FoundTree& tree) { return std::pair(x_of(tree), tree.rank); });
    return [region, x_of, cut = std::move(trees)](const Box& part) {
        formats::Patches patches;
        for (auto tree = std::ranges::lower_bound(cut, part.min.x, {}, x_of);
             tree != cut.end() && x_of(*tree) <= part.max.x; ++tree) {
            if (const int z = nearest_in(region.box, tree->foot).z; part.min.z <= z && z <= part.max.z) {
                add_cut_tree(region, *tree, patches);
            }
        }
        return patches;
    };
}

/// The scale, at most 1, that keeps a placed variant within a box of some size.
glm::vec3 scale_to_fit(const Placement& placement, const TreeVariants::Variant& variant, glm::vec3 size) {
    glm::vec3 fit(1);
    for (const glm::vec3 corner : {placement.place(variant.low), placement.place(variant.high)}) {
        for (int axis = 0; axis < 3; ++axis) {
            if (const float inside = std::clamp(corner[axis], 0.0f, size[axis]); inside != corner[axis]) {
                const float foot = placement.position[axis];
                fit[axis] = std::min(fit[axis], (inside - foot) / (corner[axis] - foot));
            }
        }
    }
    const float width = std::min(fit.x, fit.z);
    return {width, fit.y, width};
}

/// Shares a limit on triangles among the plants, the variants of the trees, and the cut trees, and places them.
class InstancePlanner {
public:
    InstancePlanner(const ExportJob& job, std::uint64_t most_triangles)
        : job_(job), room_(most_triangles), made_{.remains = job.region} {}

    void add_plants(std::span<const FoundPlant> plants) {
        std::map<Block, std::optional<std::uint32_t>> meshes;
        made_.placements.reserve(plants.size());
        for (const FoundPlant& plant : plants) {
            const auto [entry, is_new] = meshes.try_emplace(plant.block);
            if (is_new) {
                entry->second = add_plant_mesh(plant.block);
            }
            if (entry->second) {
                made_.placements.push_back({.mesh = *entry->second, .position = place_of_foot(plant, job_.region.box)});
            } else {
                ++plants_without_room_;
            }
        }
    }

    void add_trees(std::span<const FoundTree> trees) {
        std::vector<FoundTree> cut;
        std::uint64_t cut_triangles = 0;
        for (const FoundTree& tree : trees) {
            if (tree.cut_triangles > 0) {
                cut.push_back(tree);
                cut_triangles += tree.cut_triangles;
            }
        }
        make_variants(trees, room_ - std::min(cut_triangles, room_ / 4));
        for (const FoundTree& tree : trees) {
            if (tree.cut_triangles == 0 && !place(tree)) {
                ++trees_without_room_;
            }
        }
        add_cut_trees(std::move(cut));
    }

    [[nodiscard]] Instances finish(const Vegetation& vegetation) && {
        std::ranges::stable_sort(made_.placements, {}, &Placement::mesh);
        if (!job_.options.is_smooth && vegetation.all_trees + vegetation.all_plants > 0) {
            made_.remains = without_vegetation(job_.region, kept_trees_);
        }
        write_notes(vegetation);
        return std::move(made_);
    }

private:
    [[nodiscard]] std::optional<std::uint32_t> add_plant_mesh(Block plant) {
        PaddedBlocks padded;
        padded.blocks[PaddedBlocks::index_of({})] = plant;
        InstancedMesh mesh{.name = plant.name(), .is_plant = true};
        add_scaled(visible_faces(padded).patches, glm::vec3(1), {-0.5f, 0, -0.5f}, mesh.patches);
        if (triangles_in(mesh.patches) > room_) {
            return std::nullopt;
        }
        room_ -= triangles_in(mesh.patches);
        return add_mesh(std::move(mesh));
    }

    std::uint32_t add_mesh(InstancedMesh mesh) {
        std::ranges::replace_if(
            mesh.name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
        while (std::ranges::count(made_.meshes, mesh.name, &InstancedMesh::name) > 0) {
            mesh.name += '_';
        }
        made_.triangles += triangles_in(mesh.patches);
        made_.meshes.push_back(std::move(mesh));
        return static_cast<std::uint32_t>(made_.meshes.size() - 1);
    }

    /// Reduces whichever rule has the most triangles, until all of them fit.
    void make_variants(std::span<const FoundTree> trees, std::uint64_t most_triangles) {
        std::map<const terrain::TreeRule*, std::vector<terrain::Tree>> by_rule;
        for (const FoundTree& found : trees) {
            by_rule[found.tree.rule].push_back(found.tree);
        }
        std::uint64_t triangles = 0;
        for (auto& entry : by_rule) {
            const auto& rules = formulas_of(job_.region).trees;
            const auto own = std::ranges::find(rules, entry.first, [](const auto& other) { return &other.rule; });
            TreeVariants variants(std::move(entry.second), own - rules.begin() + 1, job_.options.is_smooth);
            triangles += variants.triangles();
            variants_.emplace(entry.first, std::move(variants));
        }
        while (triangles > most_triangles) {
            job_.progress.require_not_cancelled();
            TreeVariants& largest = std::ranges::max_element(variants_, {}, [](const auto& entry) {
                                        return entry.second.triangles();
                                    })->second;
            triangles -= largest.triangles();
            largest.reduce();
            triangles += largest.triangles();
        }
        room_ -= triangles;
    }

    /// Returns false if the tree's rule has no variant, or the box would leave too little of one.
    bool place(const FoundTree& found) {
        const TreeVariants& variants = variants_.at(found.tree.rule);
        const Box& box = job_.region.box;
        if (variants.variants().empty() || !box.contains(found.foot)) {
            return false;
        }
        const auto [number, scale] = variants.match(found.tree);
        const TreeVariants::Variant& variant = variants.variants()[number];
        Placement placement{.position = place_of_foot(found, box), .turns = found.tree.turns(), .scale = scale};
        const glm::vec3 fit =
            job_.options.is_smooth ? glm::vec3(1) : scale_to_fit(placement, variant, dimensions_of(box));
        if (found.cut_triangles > 0 && std::min(fit.x, fit.y) < 0.5f) {
            return false;
        }
        placement.scale *= fit * shrinking_of(found, glm::max(-variant.low, variant.high) * scale);
        const auto [entry, is_new] = mesh_numbers_.try_emplace(&variant);
        if (is_new) {
            entry->second = add_mesh(variant.mesh);
        }
        placement.mesh = entry->second;
        made_.placements.push_back(placement);
        kept_trees_.push_back(found.tree);
        has_grown_trees_ |= !found.tree.rule->stamp;
        has_reduced_trees_ |= variants.is_reduced();
        return true;
    }

    /// What players have changed comes first, and the rest in an even order.
    void add_cut_trees(std::vector<FoundTree> cut) {
        std::ranges::sort(cut, {}, [](const FoundTree& tree) { return std::pair(!tree.is_edited, tree.rank); });
        std::vector<FoundTree> kept;
        for (const FoundTree& tree : cut) {
            if (tree.cut_triangles <= room_) {
                room_ -= tree.cut_triangles;
                made_.triangles += tree.cut_triangles;
                kept.push_back(tree);
                kept_trees_.push_back(tree.tree);
            } else {
                ++(tree.is_mostly_left && place(tree) ? trees_made_whole_ : trees_without_room_);
            }
        }
        made_.cut_trees_in = mesher_of_cut_trees(job_.region, std::move(kept));
    }

    void write_notes(const Vegetation& vegetation) {
        const auto note = [&](bool is_needed, std::string text) {
            if (is_needed) {
                made_.notes.push_back(std::move(text));
            }
        };
        const auto note_thinning = [&](std::uint64_t all, std::size_t kept, std::string_view noun) {
            note(kept < all, fmt::format("{} were thinned evenly to {}", counted(all, noun), counted(kept, noun)));
        };
        note(has_grown_trees_,
             "trees of one kind and size share a mesh, so their leaves differ a little from the world's");
        note(has_reduced_trees_, "to keep the budget, trees and scattered models have fewer or coarser meshes");
        note(trees_made_whole_ > 0,
             fmt::format("to keep the budget, whole trees stand for {} that the box or edits have cut",
                         counted(trees_made_whole_, "tree")));
        note(trees_without_room_ > 0,
             fmt::format("the budget has no room for {}, whole or cut", counted(trees_without_room_, "tree")));
        note(plants_without_room_ > 0,
             fmt::format("the budget has no room for {}", counted(plants_without_room_, "plant")));
        note_thinning(vegetation.all_trees, vegetation.trees.size(), "tree");
        note_thinning(vegetation.all_plants, vegetation.plants.size(), "plant");
    }

    const ExportJob& job_;
    std::uint64_t room_;  ///< the triangles that are still free
    Instances made_;
    std::map<const terrain::TreeRule*, TreeVariants> variants_;  ///< the rules lie in one array, in the recipe's order
    std::map<const TreeVariants::Variant*, std::uint32_t> mesh_numbers_;
    std::vector<terrain::Tree> kept_trees_;
    std::uint64_t trees_made_whole_ = 0;
    std::uint64_t trees_without_room_ = 0;
    std::uint64_t plants_without_room_ = 0;
    bool has_grown_trees_ = false;
    bool has_reduced_trees_ = false;
};

}  // namespace

std::uint64_t steps_to_find_instances(const ExportJob& job) {
    return Stacks(job.region.box).size();
}

Instances find_instances(const ExportJob& job, const InstanceLimits& limits) {
    Vegetation vegetation = survey_vegetation(job, limits);
    if (job.options.is_smooth) {
        stand_on_smooth_ground(job, vegetation);
    }
    InstancePlanner planner(job, limits.triangles);
    planner.add_plants(vegetation.plants);
    planner.add_trees(vegetation.trees);
    return std::move(planner).finish(vegetation);
}

}  // namespace fieldstone::exchange
