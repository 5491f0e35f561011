#include "exchange/minecraft/column_light.h"

namespace fieldstone::exchange::minecraft {
namespace {

constexpr int block_light_channel = light::sky_channel + 1;

light::Glow glow_of_stand_in(Block block) {
    return {block.is_shaped() ? 0 : static_cast<int>(block.index()), 0, 0};
}

/// The levels of a section's row, four bits each.
std::uint64_t packed_row(const light::ChunkLight& light, int channel, LocalPos first) {
    constexpr RowMask whole_row = (1U << writing::section_size) - 1;
    const RowMask partly_lit = light.partly_lit(first.y, first.z, {first.x, 0, 0}) & whole_row;
    if (partly_lit == 0 && channel != light::sky_channel) {
        return 0;
    }
    if (partly_lit == 0 && light.channels() == 1) {
        const RowMask bright = light.half_lit(first.y, first.z, {first.x, 0, 0}) & whole_row;
        if (bright == 0 || bright == whole_row) {
            return bright == 0 ? 0 : ~std::uint64_t{0};
        }
    }
    std::uint64_t packed = 0;
    for (int x = 0; x < writing::section_size; ++x) {
        packed |= static_cast<std::uint64_t>(light.level(channel, {first.x + x, first.y, first.z})) << 4 * x;
    }
    return packed;
}

writing::LightLayer layer_of(const light::ChunkLight& light, int channel, LocalPos corner) {
    if (light.is_plain() || channel >= light.channels()) {
        return {"", light.level(channel, corner)};
    }
    std::string levels(writing::LightLayer::bytes, '\0');
    std::uint64_t in_any = 0;
    std::uint64_t in_all = ~std::uint64_t{0};
    for (int row = 0; row < writing::section_size * writing::section_size; ++row) {
        const std::uint64_t packed = packed_row(
            light, channel, {corner.x, corner.y + row / writing::section_size, corner.z + row % writing::section_size});
        in_any |= packed;
        in_all &= packed;
        for (int byte = 0; byte < 8; ++byte) {
            levels[8 * row + byte] = static_cast<char>(packed >> 8 * byte);
        }
    }
    if (in_any == 0 || ~in_all == 0) {
        return {"", in_any == 0 ? 0 : light::brightest};
    }
    return {std::move(levels)};
}

}  // namespace

ColumnLighter::ColumnLighter(writing::WorldHeights heights) : heights_(heights), lighter_(glow_of_stand_in) {}

ColumnLight ColumnLighter::light(const NineColumns& columns) {
    light::Skyline skyline;
    std::ranges::transform(columns, skyline.begin(), &ReadColumn::shade);
    const int levels = static_cast<int>(columns[4]->for_light.size());
    ColumnLight sections;
    Neighbourhood around;
    for (int level = 0; level < levels; ++level) {
        for_each_neighbour_offset([&](glm::ivec3 offset) {
            const int at = level + offset.y;
            around.at(offset) = at < 0 || at >= levels ? air_ : columns[3 * offset.z + offset.x + 4]->for_light[at];
        });
        const int bottom = (columns[4]->blocks.low.y + level) * chunk_size;
        const light::ChunkLight& light = lighter_.light(around, skyline, bottom);
        for (int eighth = 0; eighth < 8; ++eighth) {
            const glm::ivec3 at = writing::section_size * glm::ivec3(eighth % 2, eighth / 4, eighth / 2 % 2);
            if (bottom + at.y >= heights_.low && bottom + at.y <= heights_.high) {
                sections[eighth % 4].push_back({layer_of(light, light::sky_channel, {at.x, at.y, at.z}),
                                                layer_of(light, block_light_channel, {at.x, at.y, at.z})});
            }
        }
    }
    return sections;
}

}  // namespace fieldstone::exchange::minecraft
