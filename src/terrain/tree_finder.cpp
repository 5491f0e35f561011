#include "terrain/tree_finder.h"

#include <algorithm>

#include "base/hash.h"

namespace fieldstone::terrain {
namespace {

int floor_divide(int a, int b) {
    return a / b - (a % b < 0 ? 1 : 0);
}

int pick(Range range, std::uint64_t hash) {
    return range.low + static_cast<int>(hash % static_cast<std::uint64_t>(range.high - range.low + 1));
}

/// The site in one square of a rule's grid. It avoids the square's last quarter, so trunks keep some way apart.
Tree site_in_square(const TreeRule& rule, std::uint64_t rule_seed, int square_x, int square_z) {
    const std::uint64_t hash = hash_of(rule_seed, square_x, square_z);
    const Range jitter{0, (rule.spacing - 1) * 3 / 4};
    return {.rule = &rule,
            .ground = {square_x * rule.spacing + pick(jitter, hash & 0xfffff), 0,
                       square_z * rule.spacing + pick(jitter, hash >> 20 & 0xfffff)},
            .height = pick(rule.height, hash >> 40 & 0xfff),
            .radius = pick(rule.radius, hash >> 52),
            .hash = hash};
}

}  // namespace

TreeFinder::TreeFinder(const Blueprint& blueprint, formula::Skipping skipping)
    : blueprint_(blueprint), sampler_(blueprint, formula::Layout::scattered, skipping) {
    for (const Blueprint::Trees& trees : blueprint.trees) {
        reach_up_ = std::max(reach_up_, reach_up(trees.rule));
    }
}

std::span<const Tree> TreeFinder::trees_near(ChunkPos chunk) {
    constexpr std::size_t most_heights_kept = 64;
    if (column_ != ChunkPos{chunk.x, 0, chunk.z} || rooted_.size() > most_heights_kept) {
        place_sites(chunk);
    }
    near_.clear();
    const int bottom = origin_of(chunk).y;
    for (int chunk_y = (bottom - reach_up_) >> chunk_shift; chunk_y <= chunk.y; ++chunk_y) {
        std::ranges::copy_if(trees_rooted_in(chunk_y), std::back_inserter(near_),
                             [&](const Tree& tree) { return tree.ground.y + reach_up(*tree.rule) >= bottom; });
    }
    return near_;
}

void TreeFinder::place_sites(ChunkPos chunk) {
    column_ = {chunk.x, 0, chunk.z};
    batches_.clear();
    bound_ = nullptr;
    rooted_.clear();
    const BlockPos origin = origin_of(*column_);
    for (std::size_t index = 0; index < blueprint_.trees.size(); ++index) {
        const TreeRule& rule = blueprint_.trees[index].rule;
        const int reach = rule.shape == TreeShape::column ? 0 : rule.radius.high;
        const Box nearby{origin + glm::ivec3(-reach, 0, -reach),
                         origin + glm::ivec3(chunk_size - 1 + reach, 0, chunk_size - 1 + reach)};
        const Box squares{{floor_divide(nearby.min.x, rule.spacing), 0, floor_divide(nearby.min.z, rule.spacing)},
                          {floor_divide(nearby.max.x, rule.spacing), 0, floor_divide(nearby.max.z, rule.spacing)}};
        const std::uint64_t rule_seed = hash_of(blueprint_.seed, index);
        for_each_position(squares, [&](BlockPos square) {
            if (const Tree site = site_in_square(rule, rule_seed, square.x, square.z); nearby.contains(site.ground)) {
                add_site(index, site);
            }
        });
    }
}

void TreeFinder::add_site(std::size_t rule, const Tree& site) {
    if (batches_.empty() || batches_.back().sites.size() == chunk_area) {
        batches_.push_back({.sites_of_rule = std::vector<LayerMask>(blueprint_.trees.size())});
    }
    Batch& batch = batches_.back();
    batch.sites_of_rule[rule].set(static_cast<int>(batch.sites.size()));
    batch.sites.push_back(site);
    batch.columns.push_back(site.ground);
}

const std::vector<Tree>& TreeFinder::trees_rooted_in(int chunk_y) {
    const auto [entry, is_new] = rooted_.try_emplace(chunk_y);
    for (std::size_t i = 0; is_new && i < batches_.size(); ++i) {
        search(batches_[i], chunk_y, entry->second);
    }
    return entry->second;
}

void TreeFinder::search(const Batch& batch, int chunk_y, std::vector<Tree>& found) {
    if (bound_ != &batch) {
        sampler_.bind_columns(batch.columns);
        bound_ = &batch;
    }
    // Rule out the chunk, then slabs of it, before evaluating a layer: most have no surface, or no rule that can hold.
    constexpr int slab = 4;
    const auto rules_possible = [&](int low, int high) {
        std::vector<std::size_t> rules;
        const bool has_surface = sampler_.verdict(Blueprint::solid_output, low, high + 1) == Verdict::maybe;
        for (std::size_t rule = 0; has_surface && rule < blueprint_.trees.size(); ++rule) {
            if (sampler_.verdict(blueprint_.trees[rule].output, low, high) != Verdict::never) {
                rules.push_back(rule);
            }
        }
        return rules;
    };
    const int bottom = chunk_y * chunk_size;
    if (rules_possible(bottom, bottom + chunk_size - 1).empty()) {
        return;
    }
    for (int low = bottom; low < bottom + chunk_size; low += slab) {
        const std::vector<std::size_t> rules = rules_possible(low, low + slab - 1);
        for (int y = low; y < low + slab && !rules.empty(); ++y) {
            search_layer(batch, rules, y, found);
        }
    }
}

void TreeFinder::search_layer(const Batch& batch, std::span<const std::size_t> rules, int y, std::vector<Tree>& found) {
    LayerMask wanted;
    for (const std::size_t rule : rules) {
        wanted = wanted | (batch.sites_of_rule[rule] & sampler_.where(blueprint_.trees[rule].output, y));
    }
    static constexpr std::array<double, chunk_size> zeros{};
    constexpr formula::DepthLayer at_surface{{zeros.data(), 0}, formula::Interval::exactly(0)};
    sampler_.paint(
        blueprint_.paints, y, at_surface, sampler_.dry_ground(y, wanted), [&](Block ground, const LayerMask& cells) {
            cells.for_each([&](int cell) {
                Tree tree = batch.sites[cell];
                tree.ground.y = y;
                if (ground.is_solid() && (tree.rule->on.empty() || std::ranges::count(tree.rule->on, ground) > 0)) {
                    found.push_back(tree);
                }
            });
        });
}

}  // namespace fieldstone::terrain
