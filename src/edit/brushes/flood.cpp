// The level is found by a priority flood (Barnes, Lehman and Mulla, 2014), from the centre outwards.

#include "edit/brushes/flood.h"

#include <queue>
#include <set>

#include <fmt/format.h>

#include "base/text.h"
#include "terrain/ground.h"

namespace fieldstone::edit {
namespace {

/// The height of a column's ground. One without a top is either a wall or has no bottom.
int floor_height(const Dab& dab, glm::ivec2 offset) {
    if (const std::optional<BlockPos> top = dab.top_at(offset)) {
        return top->y;
    }
    const BlockPos start{dab.centre().x + offset.x, dab.highest() + 1, dab.centre().z + offset.y};
    return terrain::is_ground(dab.canvas().at(start)) ? start.y : dab.lowest() - 1;
}

struct Hollow {
    int level = 0;                          ///< the height of the lowest ground that water must cross to get away
    std::set<std::pair<int, int>> columns;  ///< the offsets that it reaches below that level
};

Hollow find_hollow(const Dab& dab) {
    using Column = std::tuple<int, int, int>;  // its height first
    std::priority_queue<Column, std::vector<Column>, std::greater<>> shore;
    std::set<std::pair<int, int>> seen{{0, 0}};
    std::vector<std::pair<int, int>> at_level;
    Hollow hollow{floor_height(dab, {})};
    for (shore.emplace(hollow.level, 0, 0);;) {
        const auto [height, x, z] = shore.top();
        shore.pop();
        if (height > hollow.level) {
            hollow.level = height;
            hollow.columns.insert(at_level.begin(), at_level.end());
            at_level.clear();
        }
        if (dab.share_out({x, z}) >= 1 || height < dab.lowest()) {
            return hollow;
        }
        at_level.emplace_back(x, z);
        for (const glm::ivec2 next : {glm::ivec2(x - 1, z), {x + 1, z}, {x, z - 1}, {x, z + 1}}) {
            if (seen.emplace(next.x, next.y).second) {
                shore.emplace(floor_height(dab, next), next.x, next.y);
            }
        }
    }
}

}  // namespace

void flood_hollow(const Dab& dab, const PatternSampler& pattern) {
    const Hollow hollow = find_hollow(dab);
    if (hollow.columns.empty()) {
        throw Error(fmt::format("there is no hollow at {} that holds water within {}", to_text(dab.centre()),
                                counted(dab.radius(), "block")));
    }
    dab.for_each_top([&](BlockPos top, glm::ivec2 offset) {
        for (BlockPos cell = top; hollow.columns.contains({offset.x, offset.y}) && ++cell.y <= hollow.level;) {
            submerge(dab.canvas(), cell, pattern.at(cell));
        }
    });
}

}  // namespace fieldstone::edit
