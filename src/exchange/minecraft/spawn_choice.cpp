#include "exchange/minecraft/spawn_choice.h"

namespace fieldstone::exchange::minecraft {

namespace surface = formats::world_writing::surface;
using formats::world_writing::Cover;
using formats::world_writing::WorldColumn;

SpawnChoice::Footing SpawnChoice::footing_at(const WorldColumn& column, int x, int z) const {
    const Cover cover = column.cover(x, z);
    const int ground = column.top(surface::ocean_floor, x, z);
    if (cover == Cover::water || cover == Cover::harmful || ground == WorldColumn::nothing) {
        return Footing::poor;
    }
    if (cover >= Cover::oak) {
        return Footing::tree;
    }
    if (ground == top_) {
        return Footing::cut;
    }
    return column.top(surface::world_surface, x, z) == ground ? Footing::bare : Footing::overgrown;
}

void SpawnChoice::offer(const WorldColumn& column) {
    const BlockPos origin = origin_of(column.low);
    for (int z = 0; z < chunk_size; ++z) {
        for (int x = 0; x < chunk_size; ++x) {
            const int highest = column.top(surface::world_surface, x, z);
            if (highest == WorldColumn::nothing) {
                continue;
            }
            cut_columns_ += highest == top_ ? 1 : 0;
            const int floor = column.top(surface::motion_blocking, x, z);
            const std::int64_t east = 2 * (origin.x + x) - middle_.x;
            const std::int64_t south = 2 * (origin.z + z) - middle_.y;
            offer({footing_at(column, x, z), east * east + south * south, origin.x + x,
                   floor == WorldColumn::nothing ? highest : floor + 1, origin.z + z});
        }
    }
}

void SpawnChoice::offer(const SpawnChoice& other) {
    cut_columns_ += other.cut_columns_;
    if (other.best_) {
        offer(*other.best_);
    }
}

std::optional<BlockPos> SpawnChoice::feet() const {
    if (!best_) {
        return std::nullopt;
    }
    const auto& [footing, distance, x, y, z] = *best_;
    return BlockPos{x, y, z};
}

}  // namespace fieldstone::exchange::minecraft
