#include "edit/block_steps.h"

#include "edit/painting.h"

namespace fieldstone::edit {
namespace {

/// A block that is to be set, and its step.
struct BlockToSet {
    LocalPos cell;
    Block block;
    BlockStep* step = nullptr;
};

/// Returns false for a chunk that has a block that follows its neighbours at any time.
bool set_in_chunk(ChunkPos position, std::span<const BlockToSet> blocks, const std::string& player,
                  const store::Save& save) {
    const store::StoredChunk before = std::move(save.every_chunk_in({position}).at(0));
    if (!before.damage.empty()) {
        throw Error(before.damage);
    }
    const store::Subject subject = store::subject_of(position);
    const std::vector<store::StoredLayer> under = save.layers(subject, store::newest_step, 1);
    const bool is_first = !spell_out_bottom_layer(subject, under, before.packed, blocks.front().step->batch);

    ChunkBuilder edits(*save.codec().unpack(before.packed));
    ChunkBuilder alone;
    for (const auto& [cell, block, step] : blocks) {
        step->has_changed = edits.draft().at(cell) != block;
        edits.set(cell, block);
        const int number = store::number_of(cell);
        store::StoredLayer row{.step = step->id, .player = player, .first_cell = number, .last_cell = number};
        if (!is_first || blocks.size() > 1) {  // a chunk's only layer is implied
            alone.reset(as_generated);
            alone.set(cell, block);
            row.data = store::plain_layer_data(save.codec().pack(alone.draft()));
        }
        step->batch.layers[{subject, step->id}] = std::move(row);
    }
    if (store::Packed after = save.codec().pack(*edits.build()); after != before.packed) {
        blocks.back().step->batch.chunks.emplace(position, std::move(after));
    }
    return !has_joining_block(edits.draft());  // a draft's palette keeps the blocks that were painted over
}

}  // namespace

std::vector<BlockStep> block_steps(std::span<const PlacedBlock> blocks, const std::string& player, store::Save& save) {
    std::vector<BlockStep> steps(blocks.size());
    std::map<ChunkPos, std::vector<BlockToSet>, ColumnOrder> by_chunk;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        steps[i].id = save.new_step();
        by_chunk[chunk_of(blocks[i].position)].push_back({local_of(blocks[i].position), blocks[i].block, &steps[i]});
    }
    for (const auto& [position, in_chunk] : by_chunk) {
        if (!set_in_chunk(position, in_chunk, player, save)) {
            return {};
        }
    }
    return steps;
}

}  // namespace fieldstone::edit
