// Reads a Sponge schematic, versions 1 to 3.

#include "formats/minecraft/schematics/schematic_cells.h"
#include "formats/minecraft/schematics/schematic_readers.h"

namespace fieldstone::formats {
namespace {

std::uint32_t varint_at(std::string_view data, std::size_t& next) {
    std::uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        if (next == data.size()) {
            throw Error("it has fewer blocks than its size says");
        }
        const auto byte = static_cast<std::uint8_t>(data[next++]);
        value |= (byte & 0x7fU) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    throw Error("the number of a block is too long");
}

/// Before version 3, WorldEdit's `Offset` was the place in the world that the blocks were copied from.
std::optional<glm::dvec3> sponge_anchor(const Nbt& schematic) {
    if (const std::optional<glm::dvec3> anchor = worldedit_anchor(schematic.find("Metadata"))) {
        return anchor;
    }
    const std::optional<glm::dvec3> offset = optional_vector_in(schematic.find("Offset"));
    return offset ? std::optional(-*offset) : std::nullopt;
}

std::optional<glm::dvec3> position_of_entity(const Nbt& entity) {
    return entity.type() == NbtType::compound ? optional_vector_in(entity.find("Pos").value_or(entity)) : std::nullopt;
}

}  // namespace

Model read_sponge(const Nbt& schematic, const ReadOptions& options) {
    SchematicCells cells(options);
    const glm::ivec3 size = cells.checked_size(schematic_size(schematic));
    const Nbt holder = schematic.find("Blocks").value_or(schematic);
    const std::string_view data = holder.at(holder.find("Data") ? "Data" : "BlockData").content(NbtType::bytes);
    StatePalette states;
    holder.at("Palette").for_each_child(
        [&](const Nbt& entry) { cells.add_state(entry.integer(), std::string(entry.name()), states); });
    const std::optional<Nbt> version = schematic.find("Version");
    cells.use_palette(states,
                      data_version_of(schematic.find("DataVersion"), states, version && version->integer_or(0) == 1));

    std::size_t next = 0;
    cells.builder.include({}, size);
    cells.place({}, size, [&] { return varint_at(data, next); });
    if (next != data.size()) {
        throw Error("it has more blocks than its size says");
    }
    if (options.detail == Detail::originals) {
        for (const std::string_view list : {"BlockEntities", "TileEntities"}) {
            for_each_in(holder, list, [&](const Nbt& it) { cells.add_contents(position_of_entity(it), it); });
        }
    }
    cells.importer.count_entities(schematic.find("Entities"));
    if (schematic.find("Biomes") || schematic.find("BiomeData")) {
        cells.importer.losses.others.insert("biomes");
    }
    Model model = std::move(cells).finish();
    model.anchor = options.detail == Detail::cubes ? std::nullopt : sponge_anchor(schematic);
    return model;
}

}  // namespace fieldstone::formats
