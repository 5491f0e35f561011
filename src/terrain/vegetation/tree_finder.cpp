#include "terrain/vegetation/tree_finder.h"

#include <algorithm>
#include <tuple>

#include "base/hash.h"

namespace fieldstone::terrain {
namespace {

/// How a rule's squares lie along an axis. In a periodic world they start afresh with each period.
class Squares {
public:
    Squares(int spacing, int period)
        : spacing_(spacing), period_(period > 0 ? period : spacing), repeats_(period > 0) {}

    [[nodiscard]] int containing(int block) const {
        return floor_divide(block, period_) * per_period() + floor_modulo(block, period_) / spacing_;
    }

    [[nodiscard]] int start(int square) const {
        return floor_divide(square, per_period()) * period_ + floor_modulo(square, per_period()) * spacing_;
    }

    /// A square's width, which is less than the spacing if the period's end cuts the square short.
    [[nodiscard]] int size(int square) const { return start(square + 1) - start(square); }

    /// A number that is equal for squares that must have the same tree.
    [[nodiscard]] int identity(int square) const { return repeats_ ? floor_modulo(square, per_period()) : square; }

private:
    [[nodiscard]] int per_period() const { return (period_ + spacing_ - 1) / spacing_; }

    int spacing_;
    int period_;
    bool repeats_;
};

int pick(recipe::Range range, std::uint64_t hash) {
    return range.low + static_cast<int>(hash % static_cast<std::uint64_t>(range.high - range.low + 1));
}

/// The site in one square of a rule's grid. It avoids the square's last quarter, so trunks keep some way apart.
Tree site_in_square(const TreeRule& rule, std::uint64_t rule_seed, const Squares& squares, int square_x, int square_z) {
    const std::uint64_t hash = hash_of(rule_seed, squares.identity(square_x), squares.identity(square_z));
    const auto place = [&](int square, std::uint64_t random_bits) {
        return squares.start(square) + pick({0, (squares.size(square) - 1) * 3 / 4}, random_bits & 0xfffff);
    };
    return {.rule = &rule,
            .ground = {place(square_x, hash), 0, place(square_z, hash >> 20)},
            .height = pick(rule.height, hash >> 40 & 0xfff),
            .radius = pick(rule.radius, hash >> 52),
            .hash = hash};
}

}  // namespace

std::vector<Tree> sites_near(const FormulaTerrain& compiled, std::size_t rule_index, const Box& box) {
    const TreeRule& rule = compiled.trees[rule_index].rule;
    const int reach = reach_out(rule);
    const Box nearby{{box.min.x - reach, 0, box.min.z - reach}, {box.max.x + reach, 0, box.max.z + reach}};
    const Squares squares(rule.spacing, compiled.period);
    const Box touched{{squares.containing(nearby.min.x), 0, squares.containing(nearby.min.z)},
                      {squares.containing(nearby.max.x), 0, squares.containing(nearby.max.z)}};
    const std::uint64_t rule_seed = hash_of(compiled.seed, rule_index);
    std::vector<Tree> sites;
    for_each_position(touched, [&](BlockPos square) {
        if (const Tree site = site_in_square(rule, rule_seed, squares, square.x, square.z);
            nearby.contains(site.ground)) {
            sites.push_back(site);
        }
    });
    return sites;
}

TreeFinder::TreeFinder(const FormulaTerrain& compiled, formula::Skipping skipping)
    : compiled_(compiled), sampler_(compiled, formula::Layout::scattered, skipping) {
    sampler_.work_in_slabs();
    for (const FormulaTerrain::Trees& trees : compiled.trees) {
        reach_up_ = std::max(reach_up_, reach_up(trees.rule));
        reach_down_ = std::max(reach_down_, reach_down(trees.rule));
    }
}

void TreeFinder::move_to(ChunkPos chunk) {
    constexpr std::size_t most_heights_kept = 64;
    if (column_ != ChunkPos{chunk.x, 0, chunk.z} || rooted_.size() > most_heights_kept) {
        place_sites(chunk);
    }
}

void TreeFinder::bind(const Batch& batch) {
    if (bound_ != &batch) {
        sampler_.bind_columns(batch.columns);
        bound_ = &batch;
    }
}

bool TreeFinder::may_reach(Stack stack) {
    move_to(stack.low);
    return std::ranges::any_of(batches_, [&](const Batch& batch) {
        bind(batch);
        return sampler_.verdict(FormulaTerrain::solid_output, origin_of(stack.low).y - reach_up_,
                                (stack.high_y + 1) * chunk_size + reach_down_) != Verdict::never;
    });
}

std::span<const Tree> TreeFinder::trees_near(ChunkPos chunk) {
    move_to(chunk);
    near_.clear();
    const int bottom = origin_of(chunk).y;
    const int top = bottom + chunk_size - 1;
    for (int chunk_y = (bottom - reach_up_) >> chunk_shift; chunk_y <= (top + reach_down_) >> chunk_shift; ++chunk_y) {
        std::ranges::copy_if(trees_rooted_in(chunk_y), std::back_inserter(near_), [&](const Tree& tree) {
            return tree.ground.y + reach_up(*tree.rule) >= bottom && tree.ground.y - reach_down(*tree.rule) <= top;
        });
    }
    if (compiled_.period > 0) {  // which of two trees wins a cell must not depend on where the chunks' borders fall
        std::ranges::sort(near_, {}, [](const Tree& tree) {
            return std::tuple(tree.ground.y, tree.rule, tree.ground.z, tree.ground.x);
        });
    }
    return near_;
}

void TreeFinder::place_sites(ChunkPos chunk) {
    column_ = {chunk.x, 0, chunk.z};
    batches_.clear();
    bound_ = nullptr;
    rooted_.clear();
    for (std::size_t index = 0; index < compiled_.trees.size(); ++index) {
        for (const Tree& site : sites_near(compiled_, index, box_of(*column_))) {
            add_site(index, site);
        }
    }
}

void TreeFinder::add_site(std::size_t rule, const Tree& site) {
    if (batches_.empty() || batches_.back().sites.size() == chunk_area) {
        batches_.push_back({.sites_of_rule = std::vector<LayerMask>(compiled_.trees.size())});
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
    bind(batch);
    // Rule out the chunk, then slabs of it, before evaluating a layer: most have no surface that a tree may stand on.
    constexpr int slab = 4;
    const auto may_bear = [&](int low, int count) {
        const auto can_hold = [&](const FormulaTerrain::Trees& trees) {
            return sampler_.verdict(trees.output, low, low + count - 1) != Verdict::never;
        };
        return sampler_.verdict(FormulaTerrain::solid_output, low, low + count) == Verdict::maybe &&
               std::ranges::any_of(compiled_.trees, can_hold);
    };
    const int bottom = chunk_y * chunk_size;
    if (!may_bear(bottom, chunk_size)) {
        return;
    }
    std::optional<LayerMask> solid;  // the solid cells at the next height, if they are known
    for (int y = bottom; y < bottom + chunk_size; ++y) {
        if ((y - bottom) % slab == 0 && !may_bear(y, slab)) {
            y += slab - 1;
            solid.reset();
            continue;
        }
        const LayerMask here = solid ? *solid : sampler_.where(FormulaTerrain::solid_output, y);
        solid = sampler_.where(FormulaTerrain::solid_output, y + 1);
        if (const LayerMask surface = here & ~*solid; surface.any()) {
            search_layer(batch, surface, y, found);
        }
    }
}

void TreeFinder::search_layer(const Batch& batch, const LayerMask& surface, int y, std::vector<Tree>& found) {
    LayerMask wanted;
    for (std::size_t rule = 0; rule < compiled_.trees.size(); ++rule) {
        if (const LayerMask sites = batch.sites_of_rule[rule] & surface; sites.any()) {
            wanted = wanted | (sites & sampler_.where(compiled_.trees[rule].output, y));
        }
    }
    wanted = wanted.any() ? wanted & ~sampler_.where(FormulaTerrain::water_output, y + 1) : wanted;
    sampler_.paint(compiled_.paints, y, at_surface, wanted, [&](const PaintedCells& painted_cells) {
        painted_cells.cells.for_each([&](int cell) {
            const Block ground = painted_cells.block_at(cell);
            Tree tree = batch.sites[cell];
            tree.ground.y = y;
            if (grows_on(*tree.rule, ground)) {
                found.push_back(tree);
            }
        });
    });
}

}  // namespace fieldstone::terrain
