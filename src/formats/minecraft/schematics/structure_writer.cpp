// The .nbt file of a structure block. It lists each cell by its position, air too.

#include <fmt/format.h>

#include "base/box_geometry.h"
#include "formats/file_formats.h"
#include "formats/minecraft/schematics/schematic_output.h"

namespace fieldstone::formats {
namespace {

void put_structure_cells(std::span<const CellRun> runs, std::string& bytes) {
    NbtWriter tags;
    for (const CellRun& run : runs) {
        for (int x = 0; x < run.length; ++x) {
            tags.put_int_list("pos", std::array{run.first.x + x, run.first.y, run.first.z});
            tags.put_int("state", run.entry->number);
            if (!run.entry->contents.empty()) {
                tags.put_tag("nbt", Nbt::compound_of(run.entry->contents));
            }
            tags.end();
        }
    }
    bytes = tags.bytes();
}

}  // namespace

Exported write_structure(const BlockSource& source, const std::filesystem::path& path) {
    constexpr std::string_view format = "structure's .nbt file";
    constexpr std::uint64_t most_cells = 1 << 23;
    constexpr std::uint64_t most_contents_bytes = 64 << 20;  // they are written among the cells, many at a time
    require_sides_within(source.box, UINT16_MAX, format);
    require_cells_within(volume_of(source.box), most_cells, format);
    const SchematicPalette palette(source);
    if (palette.contents_bytes > most_contents_bytes) {
        throw Error(
            fmt::format("the chests and signs of a {} may hold at most {} MiB", format, most_contents_bytes >> 20));
    }
    const glm::ivec3 size = dimensions_of(source.box);

    SchematicOutput output(source, palette, path);
    NbtWriter tags;
    tags.begin_compound("");
    tags.put_int("DataVersion", palette.data_version);
    tags.put_int_list("size", std::array{size.x, size.y, size.z});
    tags.begin_list("entities", NbtType::end, 0);
    tags.begin_list("palette", NbtType::compound, palette.states.size());
    for (const MinecraftState& state : palette.states) {
        put_palette_entry(state, tags);
    }
    tags.begin_list("blocks", NbtType::compound, static_cast<std::size_t>(volume_of(source.box)));
    output.write(tags);
    output.write_cells(put_structure_cells);
    tags.end();
    output.write(tags);
    return std::move(output).finish();
}

}  // namespace fieldstone::formats
