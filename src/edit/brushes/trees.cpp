#include "edit/brushes/trees.h"

#include "terrain/ground.h"

namespace fieldstone::edit {
namespace {

/// The places of the trunks in a box, each once.
std::vector<BlockPos> trunks_in(Canvas& canvas, const Box& box) {
    std::vector<BlockPos> trunks;
    for_each_position({box.min, {box.max.x, box.min.y, box.max.z}}, [&](BlockPos cell) {
        while (cell.y <= box.max.y && !terrain::is_trunk(canvas.at(cell))) {
            cell.y += 3;
        }
        if (cell.y <= box.max.y) {
            trunks.push_back(cell);
        }
    });
    return trunks;
}

int squared_gap(BlockPos a, BlockPos b) {
    return (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z);
}

bool is_foliage(Block block) {
    return block.kind() == Block::Kind::foliage;
}

}  // namespace

std::vector<PlacedBlock> take_tree(Canvas& canvas, BlockPos top) {
    std::vector<PlacedBlock> tree;
    BlockPos over{top.x, top.y + 1, top.z};
    for (; over.y < top.y + tree_height - tree_reach && terrain::is_trunk(canvas.at(over)); ++over.y) {
        tree.push_back({over, canvas.at(over)});
    }
    const auto is_own = [&](const PlacedBlock& log) { return log.block == canvas.generated(log.position); };
    if (tree.empty() ||
        (!is_foliage(canvas.at(over)) && !is_own(tree.front()) && tree.front().block != Block::named("cactus"))) {
        return {};
    }
    const Box crown = grown({top, tree.back().position}, tree_reach);
    std::vector<BlockPos> others = trunks_in(canvas, grown(crown, tree_reach));
    std::erase_if(others, [&](BlockPos trunk) { return squared_gap(trunk, top) == 0; });
    for_each_position(crown, [&](BlockPos cell) {
        const auto is_nearer = [&](BlockPos trunk) {
            return squared_gap(trunk, cell) < std::min(squared_gap(top, cell), tree_reach * tree_reach);
        };
        if (const Block block = canvas.at(cell); is_foliage(block) && std::ranges::none_of(others, is_nearer)) {
            tree.push_back({cell, block});
        }
    });
    std::ranges::for_each(tree, [&](const PlacedBlock& part) { canvas.set(part.position, blocks::air); });
    return tree;
}

void put_tree(Canvas& canvas, std::span<const PlacedBlock> tree, int higher_by) {
    for (const PlacedBlock& part : tree) {
        const BlockPos cell = part.position + glm::ivec3(0, higher_by, 0);
        const Block there = canvas.at(cell);
        if (there == blocks::air || (!is_foliage(part.block) && (!there.is_solid() || is_foliage(there)))) {
            canvas.set(cell, part.block);
        }
    }
}

}  // namespace fieldstone::edit
