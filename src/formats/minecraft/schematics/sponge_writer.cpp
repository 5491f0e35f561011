// Version 2 of the Sponge schematic, which more programs read than version 3.

#include "base/box_geometry.h"
#include "formats/file_formats.h"
#include "formats/minecraft/schematics/schematic_output.h"

namespace fieldstone::formats {
namespace {

std::string varint_of(std::size_t number) {
    std::string bytes;
    for (; number >= 0x80; number >>= 7) {
        bytes.push_back(static_cast<char>(number | 0x80));
    }
    return bytes + static_cast<char>(number);
}

void put_sponge_head(glm::ivec3 size, const SchematicPalette& palette, NbtWriter& tags) {
    tags.begin_compound("Schematic");
    tags.put_int("Version", 2);
    tags.put_int("DataVersion", palette.data_version);
    tags.put_short("Width", size.x);
    tags.put_short("Height", size.y);
    tags.put_short("Length", size.z);
    tags.put_ints("Offset", std::array{0, 0, 0});
    tags.put_int("PaletteMax", std::ssize(palette.states));
    tags.begin_compound("Palette");
    for (std::int64_t number = 0; const MinecraftState& state : palette.states) {
        tags.put_int(state.text(), number++);
    }
    tags.end();
}

void put_sponge_entity(glm::ivec3 position, const Nbt& contents, NbtWriter& tags) {
    tags.put_ints("Pos", std::array{position.x, position.y, position.z});
    contents.for_each_child([&](const Nbt& tag) { tags.put_tag(tag.name() == "id" ? "Id" : tag.name(), tag); });
    tags.end();
}

}  // namespace

Exported write_schem(const BlockSource& source, const std::filesystem::path& path) {
    constexpr std::string_view format = ".schem file";
    require_sides_within(source.box, UINT16_MAX, format);
    require_cells_within(volume_of(source.box), INT32_MAX, format);
    const SchematicPalette palette(source);
    std::vector<std::string> varints;
    std::uint64_t data_bytes = 0;
    for (const std::uint64_t cells : palette.cells) {
        data_bytes += cells * varints.emplace_back(varint_of(varints.size())).size();
    }
    require_cells_within(static_cast<double>(data_bytes), INT32_MAX, format);

    SchematicOutput output(source, palette, path);
    NbtWriter tags;
    put_sponge_head(dimensions_of(source.box), palette, tags);
    tags.begin_array("BlockData", NbtType::bytes, data_bytes);
    output.write(tags);
    output.write_cells([&](std::span<const CellRun> runs, std::string& bytes) {
        for (const CellRun& run : runs) {
            for (int x = 0; x < run.length; ++x) {
                bytes += varints[run.entry->number];
            }
        }
    });
    output.write_block_entities("BlockEntities", put_sponge_entity);
    tags.end();
    output.write(tags);
    return std::move(output).finish();
}

}  // namespace fieldstone::formats
