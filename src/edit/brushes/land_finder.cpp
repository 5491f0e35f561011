#include "edit/brushes/land_finder.h"

#include "terrain/ground.h"

namespace fieldstone::edit {

LandFinder::LandFinder(Canvas& canvas, Sight sight, BlockPos first_point)
    : canvas_(canvas), sight_(sight), first_point_(first_point) {}

bool LandFinder::is_land(BlockPos cell) const {
    if (is_plain_land(cell)) {
        return true;
    }
    const auto is_paved = [&](Face side) { return terrain::is_ground(canvas_.at(cell + normal_of(side))); };
    return terrain::is_ground(canvas_.at(cell)) && is_plain_land(cell + normal_of(Face::neg_y)) &&
           std::ranges::count_if(std::array{Face::neg_x, Face::pos_x, Face::neg_z, Face::pos_z}, is_paved) >= 2;
}

bool LandFinder::is_plain_land(BlockPos cell) const {
    const Block block = canvas_.at(cell);
    if (!terrain::is_ground(block)) {
        return false;
    }
    if (sight_ == Sight::any_cube || terrain::is_ground(canvas_.generated(cell)) || terrain::is_landscape(block) ||
        block != canvas_.before(cell)) {
        return true;
    }
    if (!first_blocks_) {
        first_blocks_ = {canvas_.before(first_point_), canvas_.before(first_point_ + normal_of(Face::neg_y))};
    }
    return std::ranges::any_of(*first_blocks_, [&](Block first) {
        return first == block || (first.kind() == Block::Kind::coloured && block.kind() == first.kind());
    });
}

/// For a cell that is no land. A log is a post, and no trunk, if neither a log nor leaves are on it.
bool LandFinder::is_building(BlockPos cell) const {
    const Block block = canvas_.at(cell);
    if (!block.is_solid() || block == canvas_.generated(cell) || block != canvas_.before(cell)) {
        return false;
    }
    if (terrain::is_trunk(block)) {
        const Block over = canvas_.at(cell + normal_of(Face::pos_y));
        return !terrain::is_trunk(over) && over.kind() != Block::Kind::foliage && block != Block::named("cactus");
    }
    return block.kind() != Block::Kind::foliage && !terrain::is_ground_cover(block);
}

std::optional<BlockPos> LandFinder::top_below(BlockPos start, int lowest) const {
    if (terrain::is_ground(canvas_.at(start))) {
        return std::nullopt;
    }
    for (BlockPos cell = start; cell.y >= lowest; --cell.y) {
        if (canvas_.is_empty(chunk_of(cell))) {
            cell.y = origin_of(chunk_of(cell)).y;
        } else if (!canvas_.at(cell).is_solid()) {
            continue;
        } else if (is_land(cell)) {
            return terrain::is_ground(canvas_.at(cell + normal_of(Face::pos_y))) ? std::nullopt : std::optional(cell);
        } else if (sight_ == Sight::open_land && is_building(cell)) {
            break;
        }
    }
    return std::nullopt;
}

}  // namespace fieldstone::edit
