#include "voxel/far_land.h"

#include <numbers>
#include <numeric>

#include <glm/common.hpp>

namespace fieldstone {

void FarLand::note(const FarColumns& columns, bool may_slope) {
    may_slope_ = may_slope;
    trees_.clear();
    runs_.clear();
    FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
        const std::size_t start = runs_.size();
        for (const Span& span : columns.at(cell)) {
            if (!span.block.is_solid()) {
                continue;
            }
            if (runs_.size() > start && runs_.back().high == span.heights.low) {
                runs_.back().high = span.heights.high;
            } else {
                runs_.push_back(span.heights);
            }
        }
        const int slot = FarColumns::slot(cell);
        const std::size_t count = runs_.size() - start;
        starts_[slot + 1] = static_cast<std::uint32_t>(runs_.size());
        summits_.tops[slot] = count > 0 ? runs_.back().high : 0;
        summits_.limits[slot] = count > 1    ? std::midpoint(runs_.end()[-2].high, runs_.back().high)
                                : count == 1 ? std::numeric_limits<int>::min()
                                             : Summits::no_top;
    });
}

void FarLand::set_trees(TilePos tile, std::vector<FarTree> trees) {
    trees_ = std::move(trees);
    cover_.assign(cells, 0);
    for (const FarTree& tree : trees_) {
        const float radius = tree.radius / static_cast<float>(tile.stride());
        cover_[FarColumns::slot(cell_under(tile, tree.ground))] += std::numbers::pi_v<float> * radius * radius;
    }
}

float FarLand::tree_cover(glm::ivec2 low, glm::ivec2 high) const {
    if (trees_.empty()) {
        return 0;
    }
    low = glm::max(low, 0);
    high = glm::min(high, chunk_size - 1);
    float sum = 0;
    for (int z = low.y; z <= high.y; ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            sum += cover_[FarColumns::slot({x, z})];
        }
    }
    return sum / static_cast<float>((high.x - low.x + 1) * (high.y - low.y + 1));
}

}  // namespace fieldstone
