// Reads a Litematica file.

#include <fmt/format.h>
#include <glm/common.hpp>

#include "formats/minecraft/schematics/schematic_cells.h"
#include "formats/minecraft/schematics/schematic_readers.h"

namespace fieldstone::formats {
namespace {

struct LitematicRegion {
    Nbt tag;
    BlockPos corner;
    glm::ivec3 size;
};

void place_region(const LitematicRegion& region, std::size_t palette_size, SchematicCells& cells) {
    const int width = static_cast<int>(std::bit_width(std::max<std::size_t>(palette_size, 4) - 1));
    ByteReader words(region.tag.at("BlockStates").content(NbtType::int64s));
    const double spare_bits =
        8.0 * static_cast<double>(words.rest().size()) - 1.0 * width * region.size.x * region.size.y * region.size.z;
    if (spare_bits < 0 || spare_bits > 128) {
        throw Error(fmt::format("it has {} blocks than its size says", spare_bits < 0 ? "fewer" : "more"));
    }
    std::uint64_t bits = 0;
    int bits_left = 0;
    cells.place(region.corner, region.size, [&] {
        std::uint64_t index = bits;
        if (bits_left < width) {  // the index straddles two words
            const auto word = words.get<std::uint64_t>();
            index |= word << bits_left;
            bits = word >> (width - bits_left);
            bits_left += 64;
        } else {
            bits >>= width;
        }
        bits_left -= width;
        return static_cast<std::uint32_t>(index) & ((1U << width) - 1);
    });
}

void read_extras(const LitematicRegion& region, SchematicCells& cells) {
    for_each_in(region.tag, "TileEntities", [&](const Nbt& it) {
        const std::optional<glm::dvec3> place = it.type() == NbtType::compound ? optional_vector_in(it) : std::nullopt;
        cells.add_contents(place ? std::optional(corner_of(region.corner) + *place) : std::nullopt, it);
    });
    cells.importer.count_entities(region.tag.find("Entities"));
    for (const std::string_view list : {"PendingBlockTicks", "PendingFluidTicks"}) {
        for_each_in(region.tag, list,
                    [&](const Nbt&) { cells.importer.losses.others.insert("pending block updates"); });
    }
}

}  // namespace

/// The model's coordinates count from the position of the first region.
Model read_litematic(const Nbt& root, const ReadOptions& options) {
    std::size_t count = 0;
    root.at("Regions").for_each_child([&](const Nbt&) { ++count; });
    SchematicCells cells(options, count > 1 ? Gaps::left_alone : Gaps::air);

    std::optional<glm::dvec3> origin;
    std::vector<LitematicRegion> regions;
    root.at("Regions").for_each_child([&](const Nbt& region) {
        const glm::dvec3 position = vector_in(region.at("Position"));
        const glm::dvec3 signed_size = vector_in(region.at("Size"));
        origin = origin.value_or(position);
        const glm::dvec3 corner = position - *origin + glm::min(signed_size + 1.0, 0.0);
        require_in_reach(corner);
        regions.push_back({region, block_containing(corner), cells.checked_size(glm::abs(signed_size))});
    });
    for (const LitematicRegion& region : regions) {  // first, so that no region's air covers another's blocks
        cells.builder.include(region.corner, region.size);
        cells.builder.add_air(region.corner, region.size);
    }
    const std::optional<Nbt> data_version = root.find("MinecraftDataVersion");
    for (const LitematicRegion& region : regions) {
        place_region(region, cells.use_palette(region.tag.at("BlockStatePalette"), data_version), cells);
        if (options.detail == Detail::originals) {
            read_extras(region, cells);
        }
    }
    Model model = std::move(cells).finish();
    model.anchor = -origin.value_or(glm::dvec3());
    return model;
}

}  // namespace fieldstone::formats
