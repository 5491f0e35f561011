// A Litematica file with one region.

#include <chrono>

#include "base/box_geometry.h"
#include "formats/file_formats.h"
#include "formats/minecraft/schematics/schematic_output.h"

namespace fieldstone::formats {
namespace {

/// Packs numbers into 64-bit words, low bits first. A number may straddle two words.
class StraddlingWords {
public:
    explicit StraddlingWords(int width) : width_(width) {}

    void put(std::uint64_t number, ByteWriter& words) {
        word_ |= number << used_;
        if ((used_ += width_) >= 64) {
            words.put(word_);
            used_ -= 64;
            word_ = number >> (width_ - used_);
        }
    }

    void finish(ByteWriter& words) const {
        if (used_ > 0) {
            words.put(word_);
        }
    }

private:
    int width_;
    int used_ = 0;
    std::uint64_t word_ = 0;
};

void put_xyz(glm::ivec3 vector, NbtWriter& tags) {
    tags.put_int("x", vector.x);
    tags.put_int("y", vector.y);
    tags.put_int("z", vector.z);
}

void put_vector(std::string_view name, glm::ivec3 vector, NbtWriter& tags) {
    tags.begin_compound(name);
    put_xyz(vector, tags);
    tags.end();
}

/// Litematica raised its format's version with Minecraft 1.18 and 1.20.5, and refuses a newer one than its own.
int litematic_version(std::int32_t data_version) {
    return data_version >= 3837 ? 7 : data_version >= 2860 ? 6 : 5;
}

void put_metadata(const std::string& title, glm::ivec3 size, const SchematicPalette& palette, NbtWriter& tags) {
    const std::int64_t volume = std::int64_t{size.x} * size.y * size.z;
    const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
    tags.begin_compound("Metadata");
    tags.put_string("Name", title);
    tags.put_string("Author", "");
    tags.put_string("Description", "");
    tags.put_int("RegionCount", 1);
    tags.put_int("TotalVolume", volume);
    tags.put_int("TotalBlocks", volume - static_cast<std::int64_t>(palette.cells[0]));
    tags.put_long("TimeCreated", now);
    tags.put_long("TimeModified", now);
    put_vector("EnclosingSize", size, tags);
    tags.end();
}

void put_litematic_head(const std::string& title, glm::ivec3 size, const SchematicPalette& palette, NbtWriter& tags) {
    tags.begin_compound("");
    tags.put_int("Version", litematic_version(palette.data_version));
    tags.put_int("SubVersion", 1);
    tags.put_int("MinecraftDataVersion", palette.data_version);
    put_metadata(title, size, palette, tags);
    tags.begin_compound("Regions");
    tags.begin_compound(title);
    put_vector("Position", {}, tags);
    put_vector("Size", size, tags);
    for (const std::string_view list : {"Entities", "PendingBlockTicks", "PendingFluidTicks"}) {
        tags.begin_list(list, NbtType::end, 0);
    }
    tags.begin_list("BlockStatePalette", NbtType::compound, palette.states.size());
    for (const MinecraftState& state : palette.states) {
        put_palette_entry(state, tags);
    }
}

}  // namespace

Exported write_litematic(const BlockSource& source, const std::filesystem::path& path) {
    constexpr std::string_view format = ".litematic file";
    require_sides_within(source.box, UINT16_MAX, format);
    require_cells_within(volume_of(source.box), INT32_MAX, format);
    const SchematicPalette palette(source);
    const int width = static_cast<int>(std::bit_width(std::max<std::size_t>(palette.states.size(), 4) - 1));

    SchematicOutput output(source, palette, path);
    NbtWriter tags;
    put_litematic_head(readable_by_java(path.stem().string()), dimensions_of(source.box), palette, tags);
    tags.begin_array("BlockStates", NbtType::int64s,
                     (static_cast<std::uint64_t>(volume_of(source.box)) * width + 63) / 64);
    output.write(tags);

    StraddlingWords packer(width);
    const auto encode = [&](std::span<const CellRun> runs, std::string& bytes) {
        ByteWriter words;
        for (const CellRun& run : runs) {
            for (int x = 0; x < run.length; ++x) {
                packer.put(run.entry->number, words);
            }
        }
        bytes = words.bytes();
    };
    output.write_cells(encode, SchematicOutput::Order::needed);
    ByteWriter last_word;
    packer.finish(last_word);
    tags.put_raw(last_word.bytes());
    output.write(tags);

    output.write_block_entities("TileEntities", [](glm::ivec3 position, const Nbt& contents, NbtWriter& entity) {
        put_xyz(position, entity);
        entity.put_raw(contents.payload());
    });
    tags.end();  // the region
    tags.end();  // the regions
    tags.end();
    output.write(tags);
    return std::move(output).finish();
}

}  // namespace fieldstone::formats
