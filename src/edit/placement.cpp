#include "edit/placement.h"

#include <glm/vector_relational.hpp>

#include "base/box_geometry.h"
#include "voxel/cell_masks.h"

namespace fieldstone::edit {
namespace {

/// A cell of the box from 0 to `last`, when that is turned and moved back to 0.
glm::ivec3 turned(glm::ivec3 cell, glm::ivec3 last, int quarter_turns) {
    switch (quarter_turns) {
        case 1: return {last.z - cell.z, cell.y, cell.x};
        case 2: return {last.x - cell.x, cell.y, last.z - cell.z};
        case 3: return {cell.z, cell.y, last.x - cell.x};
        default: return cell;
    }
}

/// Returns how many cells the masks have.
std::uint64_t paint_layer(int y, const std::array<RowMask, chunk_size>& masks,
                          const std::array<RowIndices, chunk_size>& paints, ChunkBuilder& edits) {
    std::uint64_t count = 0;
    for (int z = 0; z < chunk_size; ++z) {
        if (masks[z] != 0) {
            edits.paint_each(row_index(y, z), masks[z], paints[z]);
            count += std::popcount(masks[z]);
        }
    }
    return count;
}

}  // namespace

Placement::Placement(const Box& source, const Paste& paste)
    : source_(source.min), last_(offset_between(source.min, source.max)), paste_(paste) {}

BlockPos Placement::placed(BlockPos source) const {
    return paste_.at + turned(mirrored(offset_between(source_, source)), last_, paste_.quarter_turns);
}

BlockPos Placement::source_of(BlockPos placed) const {
    const glm::ivec3 last = paste_.quarter_turns % 2 == 0 ? last_ : glm::ivec3(last_.z, last_.y, last_.x);
    return source_ + mirrored(turned(offset_between(paste_.at, placed), last, (4 - paste_.quarter_turns) % 4));
}

glm::ivec3 Placement::mirrored(glm::ivec3 cell) const {
    for (int axis = 0; axis < 3; ++axis) {
        cell[axis] = paste_.mirrored[axis] ? last_[axis] - cell[axis] : cell[axis];
    }
    return cell;
}

Block Placement::placed(Block block) const {
    const shapes::Symmetry symmetry{.turns = (paste_.quarter_turns + (paste_.mirrored.z ? 2 : 0)) % 4,
                                    .mirrors = paste_.mirrored.x != paste_.mirrored.z};
    block = paste_.mirrored.y ? upside_down_with_state(block) : block;
    return symmetry.turns == 0 && !symmetry.mirrors ? block : changed_with_state(block, symmetry);
}

Brush Placement::brush(std::shared_ptr<const store::PackedChunks> chunks, store::ChunkCodec codec,
                       Block missing) const {
    const Box box = placed({source_, source_ + last_});
    return [*this, box, missing, chunks = std::move(chunks), codec = std::move(codec)](ChunkPos position,
                                                                                       ChunkBuilder& edits) {
        const Box part = overlap(box, box_of(position));
        const Box source = Box::between(source_of(part.min), source_of(part.max));
        std::uint64_t count = 0;
        Stacks(source).for_each_chunk([&](ChunkPos from) {
            const auto found = chunks->find(from);
            const ChunkRef copied =
                found == chunks->end() ? std::make_shared<const Chunk>(missing) : codec.unpack(found->second);
            count += paste_part(*copied, overlap(source, box_of(from)), edits);
        });
        return count;
    };
}

/// Where the chunks of the source line up with the world's, one of them gives all that a chunk gets.
std::uint64_t Placement::paste_in_line(const Chunk& copied, const Box& part, ChunkBuilder& edits) const {
    const ChunkMask skipped =
        in_either(copied.mask_of(as_generated), paste_.skips_air ? copied.mask_of(blocks::air) : ChunkMask{});
    const ChunkMask pasted = without(cells_between(local_of(part.min), local_of(part.max)), skipped);
    edits = ChunkBuilder(copied);
    fill_cells(edits, without(all_cells, pasted), as_generated);
    return count_cells(pasted);
}

std::uint64_t Placement::paste_part(const Chunk& copied, const Box& part, ChunkBuilder& edits) const {
    if (copied.is_uniform()) {
        const Box there = placed(part);
        const Block block = copied.palette()[0];
        return is_skipped(block) ? 0 : paint_box(there, placed(block), chunk_of(there.min), edits);
    }
    if (paste_.quarter_turns == 0 && !glm::any(paste_.mirrored) && local_of(placed(part.min)) == local_of(part.min)) {
        return paste_in_line(copied, part, edits);
    }
    std::vector<ChunkBuilder::Paint> paints(copied.palette().size(), ChunkBuilder::no_paint);
    const glm::ivec3 step = offset_between(placed(part.min), placed(part.min + glm::ivec3(1, 0, 0)));
    std::uint64_t count = 0;
    std::array<RowIndices, chunk_size> layer{};  // the paints of one layer as it lands, by z and x
    for (int y = part.min.y; y <= part.max.y; ++y) {
        std::array<RowMask, chunk_size> masks{};
        for_each_position({{part.min.x, y, part.min.z}, {part.min.x, y, part.max.z}}, [&](BlockPos start) {
            const RowIndices indices = copied.indices_in(row_index(local_of(start).y, local_of(start).z));
            LocalPos to = local_of(placed(start));
            for (int x = local_of(start).x; x <= local_of(part.max).x; ++x, to.x += step.x, to.z += step.z) {
                const Block block = copied.palette()[indices[x]];
                if (!is_skipped(block)) {
                    ChunkBuilder::Paint& paint = paints[indices[x]];
                    paint = paint == ChunkBuilder::no_paint ? edits.paint_for(placed(block)) : paint;
                    layer[to.z][to.x] = paint;
                    masks[to.z] |= row_bits[to.x];
                }
            }
        });
        const int landing = local_of(placed(BlockPos{part.min.x, y, part.min.z})).y;
        count += paint_layer(landing, masks, layer, edits);
    }
    return count;
}

}  // namespace fieldstone::edit
