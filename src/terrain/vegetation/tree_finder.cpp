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
        : spacing_(spacing),
          period_(period > 0 ? period : spacing),
          per_period_((period_ + spacing_ - 1) / spacing_),
          repeats_(period > 0) {}

    [[nodiscard]] int containing(int block) const {
        return floor_divide(block, period_) * per_period_ + floor_modulo(block, period_) / spacing_;
    }

    [[nodiscard]] int start(int square) const {
        if (!repeats_) {
            return square * spacing_;
        }
        return floor_divide(square, per_period_) * period_ + floor_modulo(square, per_period_) * spacing_;
    }

    /// A square's width, which is less than the spacing if the period's end cuts the square short.
    [[nodiscard]] int size(int square) const { return start(square + 1) - start(square); }

    /// A number that is equal for squares that must have the same tree.
    [[nodiscard]] int identity(int square) const { return repeats_ ? floor_modulo(square, per_period_) : square; }

private:
    int spacing_;
    int period_;
    int per_period_;
    bool repeats_;
};

int pick(recipe::Range range, std::uint64_t hash) {
    return range.low + static_cast<int>(hash % static_cast<std::uint32_t>(range.high - range.low + 1));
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
        return !batch.rules.empty() &&
               sampler_.verdict(FormulaTerrain::solid_output, origin_of(stack.low).y - reach_up_,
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
            add_site(compiled_.trees[index].output, site);
        }
    }
    std::ranges::for_each(batches_, [&](Batch& batch) { drop_hopeless_sites(batch); });
}

void TreeFinder::add_site(int output, const Tree& site) {
    if (batches_.empty() || batches_.back().sites.size() == chunk_area) {
        batches_.emplace_back();
    }
    Batch& batch = batches_.back();
    if (batch.rules.empty() || batch.rules.back().output != output) {
        batch.rules.push_back({output});
    }
    batch.rules.back().sites.set(static_cast<int>(batch.sites.size()));
    batch.sites.push_back(site);
    batch.columns.push_back(site.ground);
}

/// Most sites fail a test of their column alone, such as one of the climate.
void TreeFinder::drop_hopeless_sites(Batch& batch) {
    bind(batch);
    for (Batch::Rule& rule : batch.rules) {
        rule.sites = rule.sites & LayerMask{formula::possible_columns(sampler_.evaluator(), rule.output)};
    }
    std::erase_if(batch.rules, [](const Batch::Rule& rule) { return !rule.sites.any(); });
}

const std::vector<Tree>& TreeFinder::trees_rooted_in(int chunk_y) {
    const auto [entry, is_new] = rooted_.try_emplace(chunk_y);
    const int bottom = chunk_y * chunk_size;
    for (std::size_t i = 0; is_new && i < batches_.size(); ++i) {
        bind(batches_[i]);
        if (!may_bear(batches_[i], bottom, chunk_size)) {
            continue;
        }
        if (sampler_.evaluator().can_test_volumes(FormulaTerrain::solid_output)) {
            search_at_once(batches_[i], bottom, entry->second);
        } else {
            search_by_layers(batches_[i], bottom, entry->second);
        }
    }
    return entry->second;
}

bool TreeFinder::may_bear(const Batch& batch, int low, int count) {
    const auto can_hold = [&](const Batch::Rule& rule) {
        return sampler_.verdict(rule.output, low, low + count - 1) != Verdict::never;
    };
    return std::ranges::any_of(batch.rules, can_hold) &&
           sampler_.verdict(FormulaTerrain::solid_output, low, low + count) == Verdict::maybe;
}

void TreeFinder::search_at_once(const Batch& batch, int bottom, std::vector<Tree>& found) {
    LayerMask sites;
    for (const Batch::Rule& rule : batch.rules) {
        sites = sites | rule.sites;
    }
    const ChunkMask solid = columns_.test(FormulaTerrain::solid_output, sampler_.layer_heights(bottom), sites.rows);
    constexpr int last = chunk_size - 1;
    for (int layer = 0; layer < last; ++layer) {
        if (const LayerMask surface = LayerMask::of(solid, layer) & ~LayerMask::of(solid, layer + 1); surface.any()) {
            add_trees(batch, accepted(batch, surface, bottom + layer), bottom + layer, found);
        }
    }
    // What lies on the last layer takes longer to find out than what the rules say.
    if (const LayerMask wanted = accepted(batch, LayerMask::of(solid, last), bottom + last); wanted.any()) {
        const LayerMask covered = sampler_.where(FormulaTerrain::solid_output, bottom + chunk_size);
        add_trees(batch, wanted & ~covered, bottom + last, found);
    }
}

/// Rules out slabs before evaluating a layer: most have no surface that a tree may stand on.
void TreeFinder::search_by_layers(const Batch& batch, int bottom, std::vector<Tree>& found) {
    constexpr int slab = 4;
    std::optional<LayerMask> solid;  // the solid cells at the next height, if they are known
    for (int y = bottom; y < bottom + chunk_size; ++y) {
        if ((y - bottom) % slab == 0 && !may_bear(batch, y, slab)) {
            y += slab - 1;
            solid.reset();
            continue;
        }
        const LayerMask here = solid ? *solid : sampler_.where(FormulaTerrain::solid_output, y);
        solid = sampler_.where(FormulaTerrain::solid_output, y + 1);
        add_trees(batch, accepted(batch, here & ~*solid, y), y, found);
    }
}

LayerMask TreeFinder::accepted(const Batch& batch, const LayerMask& sites, int y) {
    LayerMask wanted;
    for (const Batch::Rule& rule : batch.rules) {
        if (const LayerMask own = rule.sites & sites; own.any()) {
            wanted = wanted | (own & sampler_.where(rule.output, y));
        }
    }
    return wanted;
}

/// Adds the trees of those surface sites that are dry, and have the ground that their rules ask for.
void TreeFinder::add_trees(const Batch& batch, LayerMask sites, int y, std::vector<Tree>& found) {
    sites = sites.any() ? sites & ~sampler_.where(FormulaTerrain::water_output, y + 1) : sites;
    sampler_.paint(compiled_.paints, y, at_surface, sites, [&](const PaintedCells& painted_cells) {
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
