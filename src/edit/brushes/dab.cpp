#include "edit/brushes/dab.h"

#include "terrain/ground.h"

namespace fieldstone::edit {

Dab::Dab(const LandFinder& land, MaskFinder& mask, BlockPos centre, int radius, int margin)
    : canvas_(land.canvas()), mask_(mask), centre_(centre), radius_(radius), half_side_(radius + margin) {
    for_each_position({{-half_side_, 0, -half_side_}, {half_side_, 0, half_side_}}, [&](BlockPos offset) {
        tops_.push_back(land.top_below({centre.x + offset.x, ceiling_, centre.z + offset.z}, lowest()));
    });
}

std::optional<BlockPos> Dab::top_at(glm::ivec2 offset) const {
    if (std::max(std::abs(offset.x), std::abs(offset.y)) > half_side_) {
        return std::nullopt;
    }
    return tops_[(offset.y + half_side_) * (2 * half_side_ + 1) + offset.x + half_side_];
}

/// It goes by the world before the stroke, which is what the player aims at.
int Dab::find_ceiling() const {
    const int highest = centre_.y + height_reach(radius_);
    BlockPos cell = centre_;
    for (const bool is_in_ground : {true, false}) {
        while (cell.y <= highest && terrain::is_ground(canvas_.before(cell)) == is_in_ground) {
            ++cell.y;
        }
    }
    return cell.y - 1;
}

/// A mask knows only the world before the stroke, so it is asked about the top that the column had then.
bool Dab::is_allowed(BlockPos top) const {
    if (mask_.allows_all()) {
        return true;
    }
    const auto was_ground = [&](int y) { return terrain::is_ground(canvas_.before({top.x, y, top.z})); };
    while (top.y < highest() && was_ground(top.y + 1)) {
        ++top.y;
    }
    while (top.y > lowest() && !was_ground(top.y)) {
        --top.y;
    }
    return mask_.allows(top) || (mask_.is_above_surface() && mask_.allows(top + normal_of(Face::pos_y)));
}

}  // namespace fieldstone::edit
