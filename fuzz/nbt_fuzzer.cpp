// The input is any of Minecraft's schematics or a structure, already inflated. Its blocks are then turned and written
// again, as an export would for a file of their own version and for one of a newer.

#include "formats/file_formats.h"
#include "formats/minecraft/block_exporter.h"
#include "fuzzer.h"
#include "voxel/imported/imported_blocks.h"

void fieldstone::fuzz::feed(std::string_view input) {
    constexpr std::int32_t v1_21_5 = 4325;
    const formats::Model model = formats::read_schematic(input, {});
    require(!model.chunks.empty(), "a model has blocks");
    formats::BlockExporter exporter;
    for (const Block read : model.chunks.begin()->second->palette()) {
        if (!is_imported(read)) {
            continue;
        }
        const Block block = changed_with_state(upside_down_with_state(read), {.turns = 1, .mirrors = true});
        const std::int32_t own = formats::data_version_for(block);
        for (const std::int32_t version : {own, std::max(own, v1_21_5)}) {
            const std::string contents = exporter.written(block, version).contents;
            try {
                require(contents.empty() || formats::Nbt::compound_of(contents).payload() == contents,
                        "the contents of a block are one compound");
            } catch (const Error& error) {
                require(std::string_view(error.what()).find("too deeply") != std::string_view::npos, error.what());
            }
        }
    }
}
