#include "edit/restating.h"

#include <fmt/format.h>

#include "voxel/shapes/joining.h"

namespace fieldstone::edit {
namespace {

using shapes::Joins;
using shapes::joins_of;

constexpr std::array level_faces{Face::neg_x, Face::pos_x, Face::neg_z, Face::pos_z};
constexpr glm::ivec3 step_up = normal_of(Face::pos_y);

bool turns_corners(Block block) {
    return joins_of(block) == Joins::corner || joins_of(block) == Joins::rail;
}

bool grows_sides(Block block) {
    return shapes::follows_neighbours(block) && !turns_corners(block);
}

/// Whether something that a block's joints depend on is new. Other blocks keep the states that they were given.
bool is_disturbed(const PaintedBlocks& blocks, BlockPos position, Block block) {
    if (blocks.is_painted(position)) {
        return !blocks.is_given(position);
    }
    const BlockPos above = position + step_up;
    if (joins_of(block) == Joins::wall && (blocks.is_painted(above) || blocks.is_restated(above))) {
        return true;
    }
    return std::ranges::any_of(level_faces, [&](Face face) {
        const BlockPos beside = position + normal_of(face);
        if (blocks.is_painted(beside)) {
            return true;
        }
        if (joins_of(block) == Joins::rail) {
            return blocks.is_painted(beside + step_up) || blocks.is_painted(beside + -step_up);
        }
        return grows_sides(block) && blocks.is_restated(beside) &&
               turns_corners(blocks.block_at(beside).value_or(blocks::air));
    });
}

void rejoin_cells(PaintedBlocks& blocks, ChunkPos chunk, const ChunkMask& cells) {
    for (int row = chunk_area - 1; row >= 0; --row) {
        for_each_bit(cells[row], [&](int x) {
            const BlockPos position = origin_of(chunk) + glm::ivec3(x, row / chunk_size, row % chunk_size);
            const Block block = blocks.block_at(position).value_or(blocks::air);
            if (in_world(position) && is_disturbed(blocks, position, block)) {
                if (const Block state = shapes::joined(blocks, position, block); state != block) {
                    blocks.restate(position, state);
                }
            }
        });
    }
}

}  // namespace

std::vector<ChunkPos> joining_chunks_in(std::span<const Stack> stacks, const EditSource& edits) {
    std::vector<ChunkPos> found;
    for (const Stack& stack : stacks) {
        for (const EditedChunk& chunk : edits.edits_in(stack)) {
            if (chunk.edits && std::ranges::any_of(chunk.edits->palette(), shapes::follows_neighbours)) {
                found.push_back(chunk.position);
            }
        }
    }
    return found;
}

/// A fence depends on the corners of stairs, and a wall on the wall above, so those come first.
void rejoin(PaintedBlocks& blocks, std::vector<ChunkPos> chunks, bool looks_at_terrain, const Progress& progress) {
    std::ranges::sort(chunks, [](ChunkPos a, ChunkPos b) { return std::tie(a.x, a.z, b.y) < std::tie(b.x, b.z, a.y); });
    for (const BlockTest passes : {turns_corners, grows_sides}) {
        for (const ChunkPos chunk : chunks) {
            progress.require_not_cancelled();
            rejoin_cells(blocks, chunk, blocks.select(chunk, passes, looks_at_terrain));
        }
    }
}

Block toggle_open(PaintedBlocks& blocks, BlockPos position) {
    const Block block = blocks.block_at(position).value_or(blocks::air);
    const std::string_view open = block.property("open");
    if (open != "true" && open != "false") {
        throw Error(fmt::format("there is no door, gate or trapdoor at {}", to_text(position)));
    }
    const std::string_view next = open == "true" ? "false" : "true";
    const Block toggled = block.with("open", next);
    blocks.restate(position, toggled);

    if (const std::string_view half = block.property("half"); half == "lower" || half == "upper") {
        const BlockPos other_place = position + (half == "lower" ? step_up : -step_up);
        const Block other = blocks.block_at(other_place).value_or(blocks::air);
        if (other.shape() == block.shape() && other.property("half") != half) {
            blocks.restate(other_place, other.with("open", next));
        }
    }
    return toggled;
}

}  // namespace fieldstone::edit
