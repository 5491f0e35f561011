#include "voxel/block_types.h"

#include <array>
#include <vector>

#include <fmt/core.h>

#include "base/text.h"
#include "fieldstone/error.h"

namespace fieldstone {
namespace {

constexpr auto types = std::to_array<BlockType>({
    {.name = "air", .kind = Block::Kind::empty},
    {.name = "water", .kind = Block::Kind::liquid},
    {.name = "stone"},
    {.name = "dirt"},
    {.name = "grass", .side = "grass_side", .top = "grass", .bottom = "dirt"},
    {.name = "sand"},
    {.name = "sandstone", .top = "sand"},
    {.name = "gravel"},
    {.name = "clay"},
    {.name = "snow"},
    {.name = "ice"},
    {.name = "log", .side = "bark", .top = "log_rings"},
    {.name = "leaves"},
    {.name = "birch_log", .side = "birch_bark", .top = "birch_rings"},
    {.name = "birch_leaves"},
    {.name = "pine_log", .side = "pine_bark", .top = "log_rings"},
    {.name = "pine_leaves"},
    {.name = "blossom"},
    {.name = "cactus", .top = "cactus_top"},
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
});

static_assert(types[blocks::air.index()].name == "air");
static_assert(types[blocks::water.index()].name == "water");
static_assert(types[blocks::stone.index()].name == "stone");

}  // namespace

std::span<const BlockType> block_types() {
    return types;
}

Block Block::named(std::string_view name) {
    if (name.starts_with('#')) {
        if (const std::optional<std::uint32_t> rgb = parse_colour(name)) {
            return coloured(*rgb);
        }
        throw Error(fmt::format("{} is not a colour; write six hexadecimal digits, as in #ff8800", in_quotes(name)));
    }
    const std::string lower = lower_case(name);
    std::vector<std::string> known;
    for (std::uint32_t index = 0; index < types.size(); ++index) {
        if (types[index].name == lower) {
            return {types[index].kind, index};
        }
        known.emplace_back(types[index].name);
    }
    throw Error(unknown_word("block", name, known));
}

std::string Block::name() const {
    return kind() == Kind::coloured ? fmt::format("#{:06x}", index()) : std::string(types.at(index()).name);
}

}  // namespace fieldstone
