// The shapes of trees. They are part of the terrain, so they must never change: add a shape instead.

#include "terrain/vegetation/tree.h"

#include <algorithm>
#include <cmath>

#include "base/hash.h"
#include "terrain/vegetation/stamp.h"

namespace fieldstone::terrain {
namespace {

/// Paints one block of one tree into the air of a chunk. Positions are relative to the tree's ground block.
class Brush {
public:
    Brush(const Tree& tree, Block block, BlockPos origin, ChunkMask& air, ChunkBuilder& builder)
        : root_(tree.ground.x - origin.x, tree.ground.y - origin.y, tree.ground.z - origin.z),
          hash_(tree.hash),
          block_(block),
          air_(air),
          builder_(builder) {}

    void dot(int x, int y, int z) { line(x, x, y, z); }

    /// A disc around the trunk. One end in four of its rows is nibbled off, so that no two crowns are alike.
    void disc(int y, double radius) {
        const int rows = is_inside(root_.y + y) ? static_cast<int>(radius) : -1;
        for (int z = std::max(-rows, -root_.z); z <= std::min(rows, chunk_size - 1 - root_.z); ++z) {
            const auto half = static_cast<int>(std::sqrt(radius * radius - z * z));
            const std::uint64_t random_bits = radius < 2 ? ~std::uint64_t{0} : hash_of(hash_, y * 64 + z);
            line(-half + (random_bits % 4 == 0 ? 1 : 0), half - (random_bits / 4 % 4 == 0 ? 1 : 0), y, z);
        }
    }

private:
    static bool is_inside(int local) { return local >= 0 && local < chunk_size; }

    void line(int first_x, int last_x, int y, int z) {
        const int first = std::max(root_.x + first_x, 0);
        const int last = std::min(root_.x + last_x, chunk_size - 1);
        if (y < 1 || first > last || !is_inside(root_.y + y) || !is_inside(root_.z + z)) {
            return;
        }
        const int row = row_index(root_.y + y, root_.z + z);
        if (const RowMask cells = bit_run(first, last - first + 1) & air_[row]; cells != 0) {
            paint_ = paint_ == ChunkBuilder::no_paint ? builder_.paint_for(block_) : paint_;
            builder_.paint(row, cells, paint_);
            air_[row] &= ~cells;
        }
    }

    glm::ivec3 root_;
    std::uint64_t hash_;
    Block block_;
    ChunkBuilder::Paint paint_ = ChunkBuilder::no_paint;  // set at the first use, to keep the palette small
    ChunkMask& air_;
    ChunkBuilder& builder_;
};

int round_crown_half_height(int radius) {
    return std::max(2, radius * 3 / 4);
}

/// An ellipsoid around the top of the trunk, flattened underneath.
void draw_round_crown(const Tree& tree, Brush& brush) {
    const int half_height = round_crown_half_height(tree.radius);
    for (int y = -half_height; y <= half_height; ++y) {
        const double t = y / (half_height + (y < 0 ? 1.0 : 0.4));
        brush.disc(tree.height + y, (tree.radius + 0.55) * std::sqrt(1 - t * t));
    }
}

/// Tiers that narrow to a tip two blocks above the trunk.
void draw_cone_crown(const Tree& tree, Brush& brush) {
    const int tip = tree.height + 2;
    const int lowest = 2 + tree.height / 5;
    for (int y = lowest; y <= tip; ++y) {
        const double taper = static_cast<double>(tip - y) / (tip - lowest);
        const double tier = (tip - y) % 2 == 0 ? 1.0 : 0.6;
        brush.disc(y, y > tree.height ? 0.5 : 1.0 + (tree.radius - 0.5) * taper * tier);
    }
}

void draw_umbrella_crown(const Tree& tree, Brush& brush) {
    brush.disc(tree.height, tree.radius + 0.55);
    brush.disc(tree.height + 1, tree.radius * 0.7);
}

/// Eight fronds that rise from the top of the trunk and droop at their ends.
void draw_palm_crown(const Tree& tree, Brush& brush) {
    brush.dot(0, tree.height + 1, 0);
    for (int z = -1; z <= 1; ++z) {
        for (int x = -1; x <= 1; ++x) {
            const bool is_diagonal = x != 0 && z != 0;
            const int length = is_diagonal ? (tree.radius * 2 + 1) / 3 : tree.radius;
            for (int step = 1; step <= length; ++step) {
                const int y = tree.height + (is_diagonal ? 0 : 1);
                brush.dot(x * step, step == length ? y - 1 : y, z * step);
            }
        }
    }
}

void draw_crown(const Tree& tree, Brush& brush) {
    switch (tree.rule->shape) {
        case recipe::TreeShape::round: return draw_round_crown(tree, brush);
        case recipe::TreeShape::cone: return draw_cone_crown(tree, brush);
        case recipe::TreeShape::umbrella: return draw_umbrella_crown(tree, brush);
        case recipe::TreeShape::palm: return draw_palm_crown(tree, brush);
        case recipe::TreeShape::column: return;
    }
}

/// Calls `visit(row, cells, start)` for each row of a chunk that some layers of a tree's model pass through. `start` is
/// the place of the row's first cell, from the model's foot.
template <typename Visit>
void for_each_model_row(const Tree& tree, BlockPos origin, recipe::Range layers, Visit visit) {
    const glm::ivec3 foot(tree.ground.x - origin.x, tree.ground.y + 1 - origin.y, tree.ground.z - origin.z);
    const Box box = tree.rule->stamp->box(tree.turns());
    const BlockPos low = box.min + foot;
    const BlockPos high = box.max + foot;
    const int first = std::max(low.x, 0);
    const int last = std::min(high.x, chunk_size - 1);
    const int top = std::min(foot.y + layers.high, chunk_size - 1);
    for (int y = std::max(foot.y + layers.low, 0); y <= top && first <= last; ++y) {
        for (int z = std::max(low.z, 0); z <= std::min(high.z, chunk_size - 1); ++z) {
            visit(row_index(y, z), bit_run(first, last - first + 1), glm::ivec3(0, y, z) - foot);
        }
    }
}

/// `ground` has the cells of ground and water that no model has taken yet.
void draw_model(const Tree& tree, BlockPos origin, ChunkMask& ground, ChunkMask& air, ChunkBuilder& builder) {
    const Stamp& stamp = *tree.rule->stamp;
    const int turns = tree.turns();
    const recipe::Range layers{-stamp.depth(), stamp.height() - 1};
    for_each_model_row(tree, origin, layers, [&](int row, RowMask cells, glm::ivec3 start) {
        for_each_bit(cells & (air[row] | (start.y < 0 ? ground[row] : 0)), [&](int x) {
            if (const Block block = stamp.at(start + glm::ivec3(x, 0, 0), turns); block != blocks::air) {
                builder.paint(row, bit_run(x, 1), builder.paint_for(block));
                air[row] &= ~bit_run(x, 1);
                ground[row] &= ~bit_run(x, 1);
            }
        });
    });
}

/// No plant grows where a model has replaced the soil, which may be in the chunk below.
void bar_plants(const Tree& tree, BlockPos origin, ChunkMask& air) {
    const Stamp& stamp = *tree.rule->stamp;
    const int turns = tree.turns();
    for_each_model_row(tree, origin, {1 - stamp.depth(), 0}, [&](int row, RowMask cells, glm::ivec3 start) {
        for_each_bit(cells & air[row], [&](int x) {
            if (stamp.at(start + glm::ivec3(x, -1, 0), turns) != blocks::air) {
                air[row] &= ~bit_run(x, 1);
            }
        });
    });
}

}  // namespace

int Tree::turns() const {
    return rule->may_turn ? static_cast<int>(scramble(hash) % 4) : 0;
}

int reach_up(const TreeRule& rule) {
    return rule.stamp ? std::max(rule.stamp->height(), 1)
                      : rule.height.high + round_crown_half_height(rule.radius.high);
}

int reach_down(const TreeRule& rule) {
    return rule.stamp ? rule.stamp->depth() : 0;
}

int reach_out(const TreeRule& rule) {
    if (rule.stamp) {
        return rule.stamp->reach();
    }
    return rule.shape == recipe::TreeShape::column ? 0 : rule.radius.high;
}

bool grows_on(const TreeRule& rule, Block ground) {
    return ground.is_solid() && (rule.on.empty() || any_matches(rule.on, ground));
}

std::optional<recipe::Range> crown_at(const Tree& tree, double distance) {
    const double way = distance / (tree.radius + 0.3);
    if (way >= 1 || tree.rule->shape == recipe::TreeShape::column) {
        return std::nullopt;
    }
    if (tree.rule->shape == recipe::TreeShape::round) {
        const auto half = static_cast<int>((round_crown_half_height(tree.radius) + 0.7) * std::sqrt(1 - way * way));
        return recipe::Range{tree.height - half, tree.height + half};
    }
    if (tree.rule->shape == recipe::TreeShape::cone) {
        const int lowest = 2 + tree.height / 5;
        return recipe::Range{lowest, lowest + static_cast<int>((tree.height + 3 - lowest) * (1 - way))};
    }
    const bool is_between_fronds = tree.rule->shape == recipe::TreeShape::palm && way > 0.7;
    return is_between_fronds ? std::nullopt : std::optional(recipe::Range{tree.height, tree.height + 1});
}

void draw_trees(std::span<const Tree> trees, ChunkPos chunk, ChunkMask& air, ChunkBuilder& builder) {
    ChunkMask ground;
    std::ranges::transform(air, ground.begin(), std::bit_not());
    for (const Tree& tree : trees) {
        if (tree.rule->stamp) {
            draw_model(tree, origin_of(chunk), ground, air, builder);
            continue;
        }
        Brush brush(tree, tree.rule->trunk, origin_of(chunk), air, builder);
        for (int y = 1; y <= tree.height; ++y) {
            brush.dot(0, y, 0);
        }
    }
    for (const Tree& tree : trees) {
        if (!tree.rule->stamp) {
            Brush brush(tree, tree.rule->leaves, origin_of(chunk), air, builder);
            draw_crown(tree, brush);
        }
    }
    for (const Tree& tree : trees) {
        if (tree.rule->stamp) {
            bar_plants(tree, origin_of(chunk), air);
        }
    }
}

}  // namespace fieldstone::terrain
