#include "exchange/scene/vegetation/bare_blocks.h"

#include "exchange/scene/vegetation/tree_cells.h"
#include "terrain/chunk_generator.h"
#include "voxel/cell_masks.h"

namespace fieldstone::exchange {
namespace {

/// The blocks of a box as edits that cover every cell, so that a reader of the region generates nothing itself.
class BareBlocks final : public EditSource {
public:
    BareBlocks(const Region& region, std::span<const terrain::Tree> trees)
        : region_(region), treeless_(region.terrain.compiled()->without_trees()) {
        for (const terrain::Tree& tree : trees) {
            if (terrain::reach_down(*tree.rule) > 0) {
                Stacks(reach_of(tree)).for_each_chunk([&](ChunkPos chunk) { buried_[chunk].push_back(tree); });
            }
        }
    }

    [[nodiscard]] std::vector<EditedChunk> edits_in(Stack stack) const override {
        std::vector<EditedChunk> chunks;
        if (!has_edits(stack.low, stack.low)) {
            return chunks;
        }
        stack.low.y = std::max(stack.low.y, chunk_of(region_.box.min).y);
        stack.high_y = std::min(stack.high_y, chunk_of(region_.box.max).y);
        terrain::ChunkGenerator generator(*treeless_);
        const auto generate = [&](ChunkPos position) { return with_holes(generator.generate(position), position); };
        const EditedStack edited(region_.edits.get(), stack);
        edited.require_whole();
        for (ChunkPos position = stack.low; position.y <= stack.high_y; ++position.y) {
            chunks.push_back({.position = position, .edits = without_plants(edited.blocks(position, generate))});
        }
        return chunks;
    }

    [[nodiscard]] std::vector<ChunkPos> edited_columns(ChunkPos low, ChunkPos high) const override {
        const ChunkPos first = chunk_of(region_.box.min);
        const ChunkPos last = chunk_of(region_.box.max);
        std::vector<ChunkPos> columns;
        for_each_position(
            overlap({{low.x, 0, low.z}, {high.x, 0, high.z}}, {{first.x, 0, first.z}, {last.x, 0, last.z}}),
            [&](BlockPos column) {
                columns.push_back({column.x, 0, column.z});
            });
        return columns;
    }

private:
    [[nodiscard]] ChunkRef with_holes(ChunkRef ground, ChunkPos position) const {
        const auto found = buried_.find(position);
        if (found == buried_.end()) {
            return ground;
        }
        // Where there is no air, only the buried parts are drawn.
        ChunkBuilder parts;
        ChunkMask air{};
        terrain::draw_trees(found->second, position, air, parts);
        ChunkBuilder builder(*ground);
        fill_cells(builder, without(all_cells, parts.draft().mask_of(blocks::air)), blocks::air);
        return builder.build();
    }

    [[nodiscard]] static ChunkRef without_plants(const ChunkRef& chunk) {
        if (std::ranges::none_of(chunk->palette(), &Block::is_plant)) {
            return chunk;
        }
        std::vector<Block> palette(chunk->palette().begin(), chunk->palette().end());
        std::ranges::replace_if(palette, &Block::is_plant, blocks::air);
        return with_palette(*chunk, palette);
    }

    Region region_;
    std::unique_ptr<const terrain::CompiledRecipe> treeless_;
    std::map<ChunkPos, std::vector<terrain::Tree>, ColumnOrder> buried_;
};

}  // namespace

Region without_vegetation(const Region& region, std::span<const terrain::Tree> trees) {
    return {region.terrain, region.box, std::make_shared<const BareBlocks>(region, trees)};
}

}  // namespace fieldstone::exchange
