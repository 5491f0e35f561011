#include "edit/brushes/land.h"

#include "terrain/ground.h"

namespace fieldstone::edit {
namespace {

using terrain::is_ground;
using terrain::stands_on_ground;

constexpr BlockPos at_height(BlockPos column, int y) {
    return {column.x, y, column.z};
}

constexpr BlockPos above(BlockPos cell, int by = 1) {
    return at_height(cell, cell.y + by);
}

/// Takes the plants and shaped blocks off a top, and returns them from the lowest up.
std::vector<Block> lift_standing(Canvas& canvas, BlockPos top) {
    constexpr std::size_t tallest = 4;
    std::vector<Block> lifted;
    for (BlockPos cell = above(top); lifted.size() < tallest && stands_on_ground(canvas.at(cell)); cell = above(cell)) {
        lifted.push_back(canvas.at(cell));
        canvas.set(cell, lifted.back().has_water() ? blocks::water : blocks::air);
    }
    return lifted;
}

bool is_dug_out(Canvas& canvas, BlockPos cell) {
    const Block block = canvas.at(cell);
    return (block == blocks::air || block.is_plant()) && is_ground(canvas.before(cell));
}

constexpr std::array water_ways{Face::neg_x, Face::pos_x, Face::neg_z, Face::pos_z, Face::neg_y};

}  // namespace

int reachable_height(Canvas& canvas, BlockPos top, int wanted) {
    while (top.y > wanted && is_ground(canvas.at(above(top, -1)))) {
        --top.y;
    }
    return std::max(top.y, wanted);
}

void move_top(Canvas& canvas, BlockPos top, int height) {
    if (height == top.y) {
        return;
    }
    const std::vector<Block> standing = lift_standing(canvas, top);
    const Block surface = canvas.at(top);
    const Block subsoil = is_ground(canvas.at(above(top, -1))) ? canvas.at(above(top, -1)) : surface;
    const Block over = canvas.at(above(top));
    const Block opened = over.is_liquid() ? over : blocks::air;
    for (int y = std::min(top.y, height + 1); y <= std::max(top.y, height); ++y) {
        canvas.set(at_height(top, y), height > top.y ? subsoil : opened);
    }
    BlockPos cell = at_height(top, height);
    canvas.set(cell, surface);
    if (is_ground(canvas.at(above(cell, -1)))) {
        canvas.set(above(cell, -1), subsoil);
    }
    for (const Block block : standing) {
        cell = above(cell);
        if (canvas.at(cell) == (block.has_water() ? blocks::water : blocks::air)) {
            canvas.set(cell, block);
        }
    }
}

void submerge(Canvas& canvas, BlockPos cell, Block block) {
    static const Block grass = Block::named("grass");
    static const Block sand = Block::named("sand");
    if (const Block there = canvas.at(cell); !there.is_solid()) {
        canvas.set(cell, block);
    } else if (block.is_liquid() && !there.property("waterlogged").empty()) {
        canvas.set(cell, there.with("waterlogged", "true"));
    }
    if (block.is_liquid() && canvas.at(above(cell, -1)) == grass) {
        canvas.set(above(cell, -1), sand);
    }
}

void let_water_in(Canvas& canvas, const Box& box) {
    std::vector<BlockPos> wet;
    const auto soak = [&](BlockPos cell) {
        submerge(canvas, cell, blocks::water);
        wet.push_back(cell);
    };
    for_each_position(box, [&](BlockPos cell) {
        const auto has_water = [&](Face way) { return canvas.at(cell + -normal_of(way)).is_liquid(); };
        if (is_dug_out(canvas, cell) && std::ranges::any_of(water_ways, has_water)) {
            soak(cell);
        }
    });
    while (!wet.empty()) {
        const BlockPos cell = wet.back();
        wet.pop_back();
        for (const Face way : water_ways) {
            if (is_dug_out(canvas, cell + normal_of(way))) {
                soak(cell + normal_of(way));
            }
        }
    }
}

void cover_top(Canvas& canvas, BlockPos top, Block block) {
    const Block over = canvas.at(above(top));
    if (stands_on_ground(block)) {
        if (over == blocks::air || over.is_plant()) {
            canvas.set(above(top), block);
        }
    } else if (block != as_generated && canvas.at(top) != block) {
        canvas.set(top, block);
        canvas.set(above(top), over.is_plant() ? blocks::air : over);
    }
}

}  // namespace fieldstone::edit
