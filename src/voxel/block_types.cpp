#include "voxel/block_types.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <vector>

#include <fmt/format.h>

#include "base/text.h"
#include "fieldstone/custom_block.h"
#include "fieldstone/error.h"
#include "voxel/shapes/shaped_blocks.h"
#include "voxel/shapes/turned_cubes.h"

namespace fieldstone {
namespace {

constexpr BlockType glass(std::string_view name) {
    return {.name = name, .kind = Block::Kind::glass, .nature = Nature::bare};
}

constexpr BlockType lamp(std::string_view name, std::array<int, 3> glow) {
    return {.name = name, .kind = Block::Kind::lamp, .nature = Nature::bare, .glow = glow};
}

constexpr auto built_in = std::to_array<BlockType>({
    {.name = "air", .kind = Block::Kind::empty},
    {.name = "water", .kind = Block::Kind::liquid},
    {.name = "stone"},
    {.name = "dirt"},
    {.name = "grass", .side = "grass_side", .top = "grass", .bottom = "dirt", .nature = Nature::grass},
    {.name = "sand", .nature = Nature::bare},
    {.name = "sandstone", .top = "sand", .nature = Nature::bare},
    {.name = "gravel"},
    {.name = "clay"},
    {.name = "snow"},
    {.name = "ice", .nature = Nature::bare},
    {.name = "log", .side = "bark", .top = "log_rings"},
    {.name = "leaves", .kind = Block::Kind::foliage, .nature = Nature::broadleaf},
    {.name = "birch_log", .side = "birch_bark", .top = "birch_rings"},
    {.name = "birch_leaves", .kind = Block::Kind::foliage, .nature = Nature::broadleaf},
    {.name = "pine_log", .side = "pine_bark", .top = "log_rings"},
    {.name = "pine_leaves", .kind = Block::Kind::foliage, .nature = Nature::evergreen},
    {.name = "blossom", .kind = Block::Kind::foliage, .nature = Nature::blossom},
    {.name = "cactus", .top = "cactus_top", .nature = Nature::bare},
    {.name = "planks"},
    {.name = "cobblestone"},
    {.name = "bricks"},
    {.name = "stone_bricks"},
    {.name = "smooth_stone"},
    {.name = "carved_stone"},
    {.name = "mossy_cobblestone"},
    {.name = "mossy_stone_bricks"},
    {.name = "granite"},
    {.name = "limestone"},
    {.name = "marble"},
    {.name = "marble_pillar", .top = "marble_pillar_top"},
    {.name = "slate"},
    {.name = "basalt"},
    {.name = "obsidian"},
    {.name = "sandstone_bricks"},
    {.name = "white_bricks"},
    {.name = "dark_bricks"},
    {.name = "terracotta"},
    {.name = "plaster"},
    {.name = "concrete"},
    {.name = "birch_planks"},
    {.name = "pine_planks"},
    {.name = "cherry_planks"},
    {.name = "dark_planks"},
    {.name = "parquet"},
    {.name = "timber_frame", .top = "dark_planks"},
    {.name = "crate"},
    {.name = "bookshelf", .top = "planks"},
    {.name = "thatch"},
    {.name = "iron"},
    {.name = "rusted_iron"},
    {.name = "tread_plate"},
    {.name = "copper"},
    {.name = "weathered_copper"},
    {.name = "gold"},
    {.name = "red_roof_tiles"},
    {.name = "slate_roof_tiles"},
    {.name = "white_tiles"},
    {.name = "blue_tiles"},
    {.name = "checker_tiles"},
    {.name = "mosaic"},
    {.name = "white_wool"},
    {.name = "grey_wool"},
    {.name = "black_wool"},
    {.name = "brown_wool"},
    {.name = "red_wool"},
    {.name = "orange_wool"},
    {.name = "yellow_wool"},
    {.name = "green_wool"},
    {.name = "cyan_wool"},
    {.name = "blue_wool"},
    {.name = "purple_wool"},
    {.name = "pink_wool"},
    glass("glass"),
    glass("red_glass"),
    glass("orange_glass"),
    glass("yellow_glass"),
    glass("green_glass"),
    glass("cyan_glass"),
    glass("blue_glass"),
    glass("purple_glass"),
    lamp("lamp", {15, 13, 9}),
    lamp("white_lamp", {15, 15, 15}),
    lamp("red_lamp", {15, 3, 2}),
    lamp("orange_lamp", {15, 10, 3}),
    lamp("yellow_lamp", {15, 14, 3}),
    lamp("green_lamp", {3, 15, 4}),
    lamp("cyan_lamp", {2, 14, 15}),
    lamp("blue_lamp", {3, 6, 15}),
    lamp("purple_lamp", {13, 3, 15}),
    {.name = "tall_grass", .kind = Block::Kind::plant, .nature = Nature::grass},
    {.name = "dry_grass", .kind = Block::Kind::plant, .nature = Nature::bare},
    {.name = "fern", .kind = Block::Kind::plant, .nature = Nature::grass},
    {.name = "poppy", .kind = Block::Kind::plant, .nature = Nature::bare},
    {.name = "dandelion", .kind = Block::Kind::plant, .nature = Nature::bare},
    {.name = "cornflower", .kind = Block::Kind::plant, .nature = Nature::bare},
    {.name = "daisy", .kind = Block::Kind::plant, .nature = Nature::bare},
});

static_assert(built_in[blocks::air.index()].name == "air");
static_assert(built_in[blocks::water.index()].name == "water");
static_assert(built_in[blocks::stone.index()].name == "stone");

using AllTypes = std::array<BlockType, built_in.size() + CustomBlock::most + most_adopted_blocks>;

constexpr AllTypes with_room_for_more() {
    AllTypes all;
    std::ranges::copy(built_in, all.begin());
    return all;
}

constinit AllTypes all_types = with_room_for_more();
constinit std::atomic<std::size_t> type_count = built_in.size();

}  // namespace

std::span<const BlockType> block_types() {
    return std::span(all_types).first(type_count);
}

std::size_t most_block_types() {
    return all_types.size();
}

Block add_block_type(const BlockType& type) {
    all_types.at(type_count) = type;
    return {type.kind, static_cast<std::uint32_t>(type_count++)};
}

std::optional<Block> find_block(std::string_view name) {
    const std::span<const BlockType> types = block_types();
    std::optional<Block> found;
    for (std::uint32_t index = 0; index < types.size() && (!found || types[found->index()].is_adopted); ++index) {
        if (types[index].name == name) {
            found = {types[index].kind, index};
        }
    }
    return found;
}

const BlockType& type_of(Block block) {
    const Block material = block.material();
    return all_types[material.kind() == Block::Kind::coloured ? blocks::air.index() : material.index()];
}

bool is_plain_word(std::string_view text) {
    return !text.empty() && text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

std::string fault_of_custom_name(std::string_view name) {
    constexpr std::size_t longest = 48;
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos || name.size() > longest || !is_plain_word(name.substr(0, dot)) ||
        !is_plain_word(name.substr(dot + 1))) {
        return fmt::format("its name must be like 'mygame.ruby', in up to {} of a to z, 0 to 9, _ and one dot",
                           longest);
    }
    return "";
}

void require_known(Block block) {
    const auto is_known_cube = [&] {
        const std::uint32_t type = block.material().index();
        return type < type_count && all_types[type].kind == block.kind() &&
               shapes::orientation_of(block) < shapes::orientations.size();
    };
    if (block.kind() != Block::Kind::coloured && !(block.is_shaped() ? shapes::is_known(block) : is_known_cube())) {
        throw Error(
            fmt::format("there is no block of that kind with the number {}; get one from Block::named", block.index()));
    }
}

}  // namespace fieldstone
