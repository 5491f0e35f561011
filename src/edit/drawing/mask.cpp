#include "edit/drawing/mask.h"

#include "terrain/ground.h"
#include "voxel/cell_masks.h"

namespace fieldstone::edit {
namespace {

/// The cells that lie one layer above those of `lower` and `own`, which are two chunks that stand on each other.
ChunkMask shifted_up(const ChunkMask& lower, const ChunkMask& own) {
    ChunkMask cells;
    std::copy(own.begin(), own.end() - chunk_size, std::copy(lower.end() - chunk_size, lower.end(), cells.begin()));
    return cells;
}

ChunkMask shifted_down(const ChunkMask& own, const ChunkMask& upper) {
    ChunkMask cells;
    std::copy_n(upper.begin(), chunk_size, std::copy(own.begin() + chunk_size, own.end(), cells.begin()));
    return cells;
}

}  // namespace

ChunkMask open_cells(const Chunk& chunk) {
    ChunkMask cells{};
    chunk.select([](Block block) { return block == blocks::air || block.is_plant(); }, cells);
    return cells;
}

std::optional<Terrain> shape_of(const Mask& mask, const StrokeContext& context) {
    return mask.formula.empty() ? std::nullopt : std::optional(context.shape(mask.formula));
}

MaskFinder::MaskFinder(Mask mask, const std::optional<Terrain>& shape, std::shared_ptr<const terrain::BlockCache> world)
    : mask_(std::move(mask)), world_(std::move(world)) {
    if (shape) {
        shape_.emplace(*shape, nullptr);
    }
}

ChunkMask MaskFinder::cells_in(ChunkPos position) const {
    ChunkMask cells = cells_at_level(position);
    if (!mask_.only.empty()) {
        cells = in_both(cells, cells_matching(position, mask_.only));
    }
    cells = without(cells, cells_matching(position, mask_.except));
    return shape_ && has_any(cells) ? in_both(cells, shape_->chunk_at(position)->mask_of(blocks::stone)) : cells;
}

bool MaskFinder::allows(BlockPos position) {
    if (allows_all_) {
        return true;
    }
    auto found = kept_.find(chunk_of(position));
    if (found == kept_.end()) {
        found = kept_.emplace(chunk_of(position), cells_in(chunk_of(position))).first;
    }
    return has_cell(found->second, position);
}

ChunkMask MaskFinder::ground_in(ChunkPos position) const {
    ChunkMask cells{};
    world_->chunk_at(position)->select(terrain::is_ground, cells);
    return cells;
}

ChunkMask MaskFinder::cells_at_level(ChunkPos position) const {
    if (mask_.level == Mask::Level::any) {
        return all_cells;
    }
    const ChunkMask ground = ground_in(position);
    if (mask_.level == Mask::Level::on_surface) {
        return without(ground, shifted_down(ground, ground_in(position + normal_of(Face::pos_y))));
    }
    return in_both(shifted_up(ground_in(position + normal_of(Face::neg_y)), ground),
                   open_cells(*world_->chunk_at(position)));
}

ChunkMask MaskFinder::cells_matching(ChunkPos position, const std::vector<BlockFilter>& filters) const {
    ChunkMask cells{};
    for (const BlockFilter& filter : filters) {
        cells = in_either(cells, store::cells_matching(*world_->chunk_at(position), filter));
    }
    return cells;
}

Stroke masked(Stroke stroke, const Mask& mask, const StrokeContext& context) {
    if (mask == Mask()) {
        return stroke;
    }
    stroke.make_brush = [make_shape = stroke.make_brush, mask, formula = shape_of(mask, context),
                         land = context.terrain(), edits = context.edits]() -> Brush {
        const auto finder =
            std::make_shared<MaskFinder>(mask, formula, std::make_shared<terrain::BlockCache>(land, edits));
        return [shape = make_shape(), finder](ChunkPos position, ChunkBuilder& cells) -> std::uint64_t {
            if (shape(position, cells) == 0) {
                return 0;
            }
            fill_cells(cells, without(all_cells, finder->cells_in(position)), as_generated);
            return count_cells(store::written_cells(cells.draft()));
        };
    };
    return stroke;
}

}  // namespace fieldstone::edit
