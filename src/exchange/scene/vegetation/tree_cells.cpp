#include "exchange/scene/vegetation/tree_cells.h"

#include <glm/common.hpp>

#include "exchange/cubes/block_faces.h"
#include "formats/block_source.h"
#include "terrain/vegetation/stamp.h"
#include "voxel/cell_masks.h"

namespace fieldstone::exchange {
namespace {

/// From the lowest corner of a foot to the middle of its bottom.
constexpr glm::vec3 middle_of_foot{0.5f, 0, 0.5f};

/// A grown tree's box has room for a root.
Box reach_from_foot(const terrain::Tree& tree) {
    if (tree.rule->stamp) {
        return tree.rule->stamp->box(tree.turns());
    }
    const int out = terrain::reach_out(*tree.rule);
    return {{-out, -1, -out}, {out, terrain::reach_up(*tree.rule), out}};
}

}  // namespace

Box reach_of(const terrain::Tree& tree) {
    return moved(reach_from_foot(tree), offset_between({}, foot_of(tree)));
}

void add_scaled(const formats::Patches& from, glm::vec3 scale, glm::vec3 offset, formats::Patches& to) {
    for (const auto& [material, patch] : from) {
        Patch& joined = to[material];
        const auto first = static_cast<std::uint32_t>(joined.vertices.size());
        for (const std::uint32_t index : patch.indices) {
            joined.indices.push_back(first + index);
        }
        for (MeshVertex vertex : patch.vertices) {
            vertex.position = vertex.position * scale + offset;
            joined.vertices.push_back(vertex);
        }
    }
}

TreeCells::TreeCells(const Box& box) : box_(box), blocks_(static_cast<std::size_t>(volume_of(box))) {}

TreeCells::TreeCells(const terrain::Tree& tree) : TreeCells(reach_from_foot(tree)) {
    foot_ = offset_between({}, foot_of(tree));
    // A copy is drawn where its box starts with a chunk, so that most trees need only one.
    const glm::ivec3 shift = offset_between(box_.min, {});
    const Box drawn = moved(box_, shift);
    terrain::Tree copy = tree;
    copy.ground = BlockPos{0, -1, 0} + shift;
    Stacks(drawn).for_each_chunk([&](ChunkPos chunk) {
        ChunkBuilder builder;
        ChunkMask air = all_cells;
        terrain::draw_trees({&copy, 1}, chunk, air, builder);
        formats::for_each_run_within(drawn, chunk, builder.draft(), [&](BlockPos first, int length, Block block) {
            std::fill_n(&blocks_[index_at(first + -shift)], length, block);
        });
    });
}

std::size_t TreeCells::index_at(BlockPos cell) const {
    const glm::ivec3 size = dimensions_of(box_);
    const glm::ivec3 offset = offset_between(box_.min, cell);
    return (offset.y * size.z + offset.z) * size.x + offset.x;
}

void TreeCells::keep_within(const Box& box) {
    for_each_position(box_, [&](BlockPos cell) {
        if (!box.contains(cell + foot_)) {
            blocks_[index_at(cell)] = blocks::air;
        }
    });
}

void TreeCells::remove_edited(const EditSource& edits) {
    if (count() == 0) {
        return;
    }
    const Box in_world = moved(bounds(), foot_);
    const Stacks stacks(in_world);
    for (std::size_t i = 0; i < stacks.size(); ++i) {
        for (const EditedChunk& chunk : edits.edits_in(stacks[i])) {
            if (!chunk.edits) {
                throw Error(chunk.damage);
            }
            formats::for_each_run_within(in_world, chunk.position, *chunk.edits,
                                         [&](BlockPos first, int length, Block block) {
                                             if (block != as_generated) {
                                                 std::fill_n(&blocks_[index_at(first + -foot_)], length, blocks::air);
                                             }
                                         });
        }
    }
}

std::size_t TreeCells::count() const {
    return blocks_.size() - std::ranges::count(blocks_, blocks::air);
}

Box TreeCells::bounds() const {
    Box found{box_.max, box_.min};  // inside out, so that the first block replaces both corners
    for_each_position(box_, [&](BlockPos cell) {
        if (blocks_[index_at(cell)] != blocks::air) {
            found = enclosing(found, {cell, cell});
        }
    });
    return found;
}

formats::Patches TreeCells::faces() const {
    formats::Patches all;
    const glm::ivec3 corner = offset_between({}, box_.min);
    Stacks(moved(box_, -corner)).for_each_chunk([&](ChunkPos chunk) {
        const Box part = moved(box_of(chunk), corner);
        PaddedBlocks padded{.origin = offset_between({}, part.min)};
        for_each_position(overlap(grown(part, 1), box_), [&](BlockPos cell) {
            padded.blocks[PaddedBlocks::index_of(offset_between(part.min, cell))] = blocks_[index_at(cell)];
        });
        add_scaled(visible_faces(padded).patches, glm::vec3(1), -middle_of_foot, all);
    });
    return all;
}

std::pair<Block, int> TreeCells::material_in(const Box& box) const {
    std::map<Block, int> counts;
    int filled = 0;
    for_each_position(box, [&](BlockPos cell) {
        if (const Block block = blocks_[index_at(cell)]; block.is_solid()) {
            ++counts[block];
            ++filled;
        }
    });
    const auto commonest = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return {filled > 0 ? commonest->first.material() : blocks::air, filled};
}

formats::Patches TreeCells::coarse_faces(int step) const {
    if (count() == 0) {
        return {};
    }
    const Box fine = bounds();
    const glm::ivec3 size = dimensions_of(fine);
    const glm::ivec3 cubes = (size + step - 1) / step;
    TreeCells coarse(Box{{}, BlockPos() + (cubes - 1)});
    std::vector<int> filled(coarse.blocks_.size());
    for_each_position(coarse.box_, [&](BlockPos cube) {
        const glm::ivec3 at = offset_between({}, cube);
        std::tie(coarse.blocks_[coarse.index_at(cube)], filled[coarse.index_at(cube)]) =
            material_in({fine.min + at * size / cubes, fine.min + ((at + 1) * size / cubes - 1)});
    });
    // Half of a wall that is one block thick fills a cube, and the fullest cube always stays.
    const int enough = std::min(step * step / 2, *std::ranges::max_element(filled));
    for (std::size_t i = 0; i < filled.size(); ++i) {
        coarse.blocks_[i] = filled[i] >= enough ? coarse.blocks_[i] : blocks::air;
    }
    const glm::vec3 scale = glm::vec3(size) / glm::vec3(cubes);
    formats::Patches scaled;
    add_scaled(coarse.faces(), scale, glm::vec3(corner_of(fine.min)) + middle_of_foot * (scale - 1.0f), scaled);
    const float repeats = std::round((scale.x + scale.y + scale.z) / 3);
    for (auto& entry : scaled) {
        std::ranges::for_each(entry.second.vertices, [&](MeshVertex& vertex) { vertex.uv *= repeats; });
    }
    return scaled;
}

}  // namespace fieldstone::exchange
