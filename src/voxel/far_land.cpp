#include "voxel/far_land.h"

#include <cstdlib>
#include <numbers>

#include <glm/common.hpp>

namespace fieldstone {

void FarLand::note(const FarColumns& columns, bool may_slope) {
    may_slope_ = may_slope;
    trees_.clear();
    ground_.resize(std::size_t{FarColumns::side} * FarColumns::side);
    FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
        std::vector<Extent>& runs = ground_[FarColumns::slot(cell)];
        runs.clear();
        for (const Span& span : columns.at(cell)) {
            if (!span.block.is_solid()) {
                continue;
            }
            if (!runs.empty() && runs.back().high == span.heights.low) {
                runs.back().high = span.heights.high;
            } else {
                runs.push_back(span.heights);
            }
        }
    });
}

void FarLand::set_trees(TilePos tile, std::vector<FarTree> trees) {
    trees_ = std::move(trees);
    cover_.assign(ground_.size(), 0);
    for (const FarTree& tree : trees_) {
        const float radius = tree.radius / static_cast<float>(tile.stride());
        cover_[FarColumns::slot(cell_under(tile, tree.ground))] += std::numbers::pi_v<float> * radius * radius;
    }
}

float FarLand::tree_cover(glm::ivec2 low, glm::ivec2 high) const {
    low = glm::max(low, 0);
    high = glm::min(high, chunk_size - 1);
    float sum = 0;
    for (int z = low.y; z <= high.y && !trees_.empty(); ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            sum += cover_[FarColumns::slot({x, z})];
        }
    }
    return sum / static_cast<float>((high.x - low.x + 1) * (high.y - low.y + 1));
}

std::span<const Extent> FarLand::ground(glm::ivec2 cell) const {
    return ground_.empty() ? std::span<const Extent>() : ground_[FarColumns::slot(cell)];
}

std::optional<int> FarLand::top_near(glm::ivec2 cell, int height) const {
    std::optional<int> nearest;
    for (const Extent run : ground(cell)) {
        if (!nearest || std::abs(run.high - height) < std::abs(*nearest - height)) {
            nearest = run.high;
        }
    }
    return nearest;
}

}  // namespace fieldstone
