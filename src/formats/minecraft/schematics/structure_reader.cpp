// Reads the .nbt file of a structure block.

#include <glm/vector_relational.hpp>

#include "formats/minecraft/schematics/schematic_cells.h"
#include "formats/minecraft/schematics/schematic_readers.h"

namespace fieldstone::formats {
namespace {

/// A structure such as a shipwreck has several palettes, from which the game picks one.
Nbt first_palette(const Nbt& root, Losses& losses) {
    std::optional<Nbt> first = root.find("palette");
    if (!first) {
        for_each_in(root, "palettes", [&](const Nbt& palette) {
            if (first) {
                losses.others.insert("all palettes but the first");
            } else {
                first = palette;
            }
        });
    }
    return first ? *first : root.at("palette");
}

}  // namespace

Model read_structure(const Nbt& root, const ReadOptions& options) {
    SchematicCells cells(options, Gaps::left_alone);
    const glm::ivec3 size = cells.checked_size(vector_in(root.at("size")));
    cells.use_palette(first_palette(root, cells.importer.losses), root.find("DataVersion"));
    cells.builder.include({}, size);
    root.at("blocks").for_each_child([&](const Nbt& cell) {
        const glm::dvec3 place = vector_in(cell.at("pos"));
        if (glm::any(glm::lessThan(place, glm::dvec3(0))) || glm::any(glm::greaterThanEqual(place, glm::dvec3(size)))) {
            throw Error("a block lies outside its size");
        }
        const std::int64_t index = std::clamp<std::int64_t>(cell.at("state").integer(), -1, UINT32_MAX);
        if (cells.add(block_containing(place), 1, static_cast<std::uint32_t>(index)) == blocks::air) {
            cells.builder.add_air(block_containing(place), {1, 1, 1});
        }
        if (const std::optional<Nbt> entity = cell.find("nbt"); entity && options.detail == Detail::originals) {
            cells.add_contents(place, *entity);
        }
        cells.builder.advance(1);
    });
    cells.importer.count_entities(root.find("entities"));
    return std::move(cells).finish();
}

}  // namespace fieldstone::formats
