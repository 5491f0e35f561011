#include "sandbox/tools/connected.h"

#include <bitset>
#include <deque>

#include <fmt/format.h>

#include "base/box_geometry.h"
#include "base/text.h"
#include "terrain/block_cache.h"
#include "terrain/ground.h"

namespace fieldstone::sandbox {
namespace {

bool is_of_tree(Block block) {
    return terrain::is_trunk(block) || block.kind() == Block::Kind::foliage;
}

/// Whether a block is one that brushes leave behind, so that a house on a levelled site is not joined to the site.
bool is_of_land(Block block) {
    return block.is_plant() || block.is_liquid() || terrain::is_landscape(block);
}

/// Tells which cells belong with the one that was picked.
class Kinship {
public:
    Kinship(const Region& world, BlockPos start)
        : blocks_(world.terrain, world.edits),
          first_(*blocks_.block_at(start)),
          is_building_(is_built(start, first_)) {}

    [[nodiscard]] bool has(BlockPos cell) const {
        const Block block = blocks_.block_at(cell).value_or(blocks::air);
        if (is_building_) {
            return block != blocks::air && (!is_of_land(block) || block == first_) && is_built(cell, block);
        }
        return block == first_ || (is_of_tree(first_) && is_of_tree(block));
    }

private:
    [[nodiscard]] bool is_built(BlockPos cell, Block block) const {
        return blocks_.generated_at(chunk_of(cell))->at(local_of(cell)) != block;
    }

    terrain::BlockCache blocks_;
    Block first_;
    bool is_building_;
};

}  // namespace

Box connected_box(const Region& world, BlockPos start, const std::stop_token& stop) {
    const Kinship kinship(world, start);
    std::unordered_map<ChunkPos, std::bitset<chunk_volume>, ChunkPosHash> seen;
    const auto is_new = [&](BlockPos cell) {
        const LocalPos local = local_of(cell);
        auto bit = seen[chunk_of(cell)][row_index(local.y, local.z) * chunk_size + local.x];
        return !bit && (bit = true);
    };
    Box box{start, start};
    std::deque<BlockPos> edge{start};
    for (std::size_t count = 0; !edge.empty(); edge.pop_front()) {
        if (stop.stop_requested() || ++count > most_connected_blocks) {
            throw Error(fmt::format("more than {} are joined there; drag out a box instead",
                                    counted(most_connected_blocks, "block")));
        }
        const BlockPos cell = edge.front();
        box = enclosing(box, {cell, cell});
        for_each_neighbour_offset([&](glm::ivec3 offset) {
            if (is_new(cell + offset) && kinship.has(cell + offset)) {
                edge.push_back(cell + offset);
            }
        });
    }
    return box;
}

}  // namespace fieldstone::sandbox
