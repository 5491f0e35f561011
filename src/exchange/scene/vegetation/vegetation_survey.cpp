#include "exchange/scene/vegetation/vegetation_survey.h"

#include "base/box_geometry.h"
#include "base/hash.h"
#include "exchange/scene/vegetation/tree_cells.h"
#include "jobs/parallel.h"
#include "terrain/chunk_generator.h"
#include "terrain/vegetation/stamp.h"
#include "terrain/vegetation/tree_finder.h"
#include "voxel/cell_masks.h"

namespace fieldstone::exchange {
namespace {

constexpr BlockTest is_plant_block = [](Block block) { return block.is_plant(); };

/// Keeps the stands of the lowest ranks, in whatever order they come.
template <typename Found>
void thin_to(std::size_t most, std::vector<Found>& stands) {
    if (stands.size() > most) {
        const auto end = stands.begin() + static_cast<std::ptrdiff_t>(most);
        std::nth_element(stands.begin(), end, stands.end(),
                         [](const Stand& a, const Stand& b) { return a.rank < b.rank; });
        stands.erase(end, stands.end());
    }
}

/// Thins only now and then, so that the cost stays in proportion to the number of stands.
template <typename Found>
void add_and_thin(const std::vector<Found>& more, std::size_t most, std::vector<Found>& stands) {
    stands.insert(stands.end(), more.begin(), more.end());
    if (stands.size() - stands.size() / 3 > most) {
        thin_to(most, stands);
    }
}

bool stands_before(const Stand& a, const Stand& b) {
    const auto key = [](const Stand& s) { return std::tuple(chunk_of(s.foot).z, chunk_of(s.foot).x, s.rank); };
    return key(a) < key(b);
}

/// Says nothing of damaged edits, which are refused where they lie in the box.
bool has_edit_at(const EditedStack& edits, BlockPos position) {
    const EditedChunk* const chunk = edits.find(chunk_of(position));
    return chunk != nullptr && chunk->edits && chunk->edits->at(local_of(position)) != as_generated;
}

/// Searches one stack after another. Each thread needs its own.
class StackSurveyor {
public:
    explicit StackSurveyor(const Region& region)
        : box_(region.box), edits_(region.edits.get()), generator_(*region.terrain.compiled()) {
        const terrain::FormulaTerrain* const formulas = region.terrain.compiled()->formulas();
        if (formulas != nullptr && !formulas->trees.empty()) {
            finder_ = std::make_unique<terrain::TreeFinder>(*formulas, formula::Skipping::on);
            trees_have_plants_ = std::ranges::any_of(formulas->trees, [](const terrain::FormulaTerrain::Trees& trees) {
                const terrain::TreeRule& rule = trees.rule;
                return rule.stamp ? rule.stamp->has_block(is_plant_block)
                                  : rule.trunk.is_plant() || rule.leaves.is_plant();
            });
        }
    }

    [[nodiscard]] Vegetation survey(Stack stack) {
        Vegetation found;
        const EditedStack edits(edits_, {stack.low + glm::ivec3(0, -1, 0), stack.high_y});
        for (ChunkPos chunk = stack.low; chunk.y <= stack.high_y; ++chunk.y) {
            if (const EditedChunk* const edited = edits.find(chunk); edited != nullptr && !edited->edits) {
                throw Error(edited->damage);
            }
            const std::span trees = finder_ ? finder_->trees_near(chunk) : std::span<const terrain::Tree>();
            for (const terrain::Tree& tree : trees) {
                // The chunk that has the block of the box nearest to a tree's foot is the one to report it.
                if (chunk_of(nearest_in(box_, foot_of(tree))) == chunk) {
                    add_tree(tree, found.trees);
                }
            }
            add_plants(chunk, edits, trees, found.plants);
        }
        return found;
    }

private:
    void add_tree(const terrain::Tree& tree, std::vector<FoundTree>& trees) const {
        const Box reach = reach_of(tree);
        const Box around = enclosing(reach, {tree.ground, foot_of(tree)});
        const bool is_near_edits = edits_ != nullptr && edits_->has_edits(chunk_of(around.min), chunk_of(around.max));
        FoundTree found;
        found.tree = tree;
        found.foot = foot_of(tree);
        found.rank = hash_of(tree.hash, found.foot.x, found.foot.y, found.foot.z);
        found.is_on_edit = is_near_edits && has_edit_at(EditedStack(edits_, {chunk_of(tree.ground)}), tree.ground);
        if (is_near_edits || overlap(around, box_) != around) {
            TreeCells cells(tree);
            const std::size_t whole = cells.count();
            cells.keep_within(box_);
            const std::size_t in_box = cells.count();
            if (is_near_edits) {
                cells.remove_edited(*edits_);
            }
            const std::size_t left = cells.count();
            if (left == 0) {
                return;
            }
            if (left < whole || !box_.contains(found.foot)) {
                found.cut_triangles = static_cast<std::uint32_t>(triangles_in(cells.faces()));
                found.is_edited = left < in_box;
                found.is_mostly_left = 2 * left > whole;
            }
        }
        trees.push_back(found);
    }

    void add_plants(ChunkPos position, const EditedStack& edits, std::span<const terrain::Tree> trees,
                    std::vector<FoundPlant>& plants) {
        const ChunkRef chunk = edits.blocks(position, [&](ChunkPos at) { return generator_.generate(at); });
        if (std::ranges::none_of(chunk->palette(), is_plant_block)) {
            return;
        }
        ChunkBuilder of_trees;
        if (trees_have_plants_) {
            ChunkMask air = all_cells;
            terrain::draw_trees(trees, position, air, of_trees);
        }
        ChunkMask cells;
        chunk->select(is_plant_block, cells);
        for (int row = 0; row < chunk_area; ++row) {
            for_each_bit(cells[row], [&](int x) {
                const LocalPos cell{x, row / chunk_size, row % chunk_size};
                FoundPlant plant;
                plant.block = chunk->at(cell);
                plant.foot = origin_of(position) + glm::ivec3(cell.x, cell.y, cell.z);
                plant.rank = hash_of(0, plant.foot.x, plant.foot.y, plant.foot.z);
                plant.is_edited = has_edit_at(edits, plant.foot);
                plant.is_on_edit = has_edit_at(edits, plant.foot + glm::ivec3(0, -1, 0));
                if (box_.contains(plant.foot) && (plant.is_edited || of_trees.draft().at(cell) != plant.block)) {
                    plants.push_back(plant);
                }
            });
        }
    }

    Box box_;
    const EditSource* edits_;
    terrain::ChunkGenerator generator_;
    std::unique_ptr<terrain::TreeFinder> finder_;  ///< null for a terrain without rules for trees
    bool trees_have_plants_ = false;
};

}  // namespace

Vegetation survey_vegetation(const ExportJob& job, const InstanceLimits& limits) {
    const Stacks stacks(job.region.box);
    Vegetation all;
    std::mutex mutex;
    jobs::parallel_for(
        job.options.threads, stacks.size(), [&] { return StackSurveyor(job.region); },
        [&](StackSurveyor& surveyor, std::size_t i) {
            job.progress.advance();
            const Vegetation found = surveyor.survey(stacks[i]);
            const std::scoped_lock lock(mutex);
            all.all_trees += found.trees.size();
            all.all_plants += found.plants.size();
            add_and_thin(found.trees, limits.trees, all.trees);
            add_and_thin(found.plants, limits.plants, all.plants);
        });
    thin_to(limits.trees, all.trees);
    thin_to(limits.plants, all.plants);
    std::ranges::sort(all.trees, stands_before);
    std::ranges::sort(all.plants, stands_before);
    return all;
}

}  // namespace fieldstone::exchange
