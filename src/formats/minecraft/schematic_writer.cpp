// Version 2 of the Sponge schematic, which more programs read than version 3.

#include <set>

#include <fmt/format.h>

#include "base/files/output_file.h"
#include "base/text.h"
#include "formats/block_source.h"
#include "formats/file_formats.h"
#include "formats/gzip.h"
#include "formats/minecraft/minecraft_states.h"
#include "formats/minecraft/nbt.h"
#include "jobs/parallel.h"

namespace fieldstone::formats {
namespace {

constexpr int longest_schem_side = 65'535;
constexpr std::uint64_t most_schem_bytes = (std::uint64_t{1} << 31) - 1;
constexpr std::int32_t minecraft_1_20_4 = 3700;

struct SchemPalette {
    std::map<std::string, std::int32_t> ids;
    std::map<Block, std::string> varints;
    std::uint64_t data_bytes = 0;
    std::set<std::string> stand_ins;
    std::set<Block> changed_colours;
};

std::string varint_of(std::int32_t id) {
    std::string bytes;
    for (; id >= 0x80; id >>= 7) {
        bytes.push_back(static_cast<char>(id | 0x80));
    }
    return bytes + static_cast<char>(id);
}

/// Such as "marble_fence by birch_fence". All states of a shaped block share a note, unless they lose their water.
std::string stand_in_note(Block block, std::string_view name) {
    name.remove_prefix(name.find(':') + 1);
    const std::string ours = block.name();
    if (!block.is_shaped()) {
        return fmt::format("{} by {}", ours, name);
    }
    const bool loses_water = block.has_water() && name.find("water") == std::string_view::npos;
    return fmt::format("{}{} by {}", ours.substr(0, ours.find('[')), loses_water ? " in water" : "",
                       name.substr(0, name.find('[')));
}

SchemPalette palette_for(const BlockCounts& counts) {
    SchemPalette palette;
    for (const auto& [block, count] : counts) {
        const auto [name, is_true] = minecraft_state_of(block);
        const std::int32_t id = palette.ids.try_emplace(name, palette.ids.size()).first->second;
        palette.data_bytes += count * (palette.varints[block] = varint_of(id)).size();
        if (!is_true && block.material().kind() == Block::Kind::coloured) {
            palette.changed_colours.insert(block.material());
        } else if (!is_true) {
            palette.stand_ins.insert(stand_in_note(block, name));
        }
    }
    return palette;
}

/// The file's NBT up to where the cells begin.
std::string head_of(const Box& box, const SchemPalette& palette) {
    ByteWriter nbt;
    const auto put_int = [&](std::string_view name, std::int64_t value) {
        put_nbt_name(nbt, NbtType::int32, name);
        nbt.put(static_cast<std::int32_t>(value));
    };
    const auto put_side = [&](std::string_view name, int low, int high) {
        put_nbt_name(nbt, NbtType::int16, name);
        nbt.put(static_cast<std::uint16_t>(high - low + 1));
    };
    put_nbt_name(nbt, NbtType::compound, "Schematic");
    put_int("Version", 2);
    put_int("DataVersion", minecraft_1_20_4);
    put_side("Width", box.min.x, box.max.x);
    put_side("Height", box.min.y, box.max.y);
    put_side("Length", box.min.z, box.max.z);
    put_nbt_name(nbt, NbtType::int32s, "Offset");
    nbt.put_all<std::int32_t>(std::array{3, 0, 0, 0});
    put_int("PaletteMax", std::ssize(palette.ids));
    put_nbt_name(nbt, NbtType::compound, "Palette");
    for (const auto& [name, id] : palette.ids) {
        put_int(name, id);
    }
    nbt.put(static_cast<std::uint8_t>(NbtType::end));
    put_nbt_name(nbt, NbtType::bytes, "BlockData");
    nbt.put(static_cast<std::uint32_t>(palette.data_bytes));
    return nbt.bytes();
}

/// One layer of a box's chunks. The format lists cells a whole height at a time, so these chunks are held together.
class ChunkLayer {
public:
    ChunkLayer(const BlockSource& source, const Box& box) : box_(box), stacks_(box), chunks_(stacks_.size()) {
        jobs::parallel_for(source.threads, stacks_.size(), source.make_reader,
                           [&](const ChunkReader& read, std::size_t i) {
                               read(stacks_[i], [&](ChunkPos, const ChunkRef& chunk) { chunks_[i] = chunk; });
                           });
    }

    /// The number of rows along x. Rows are numbered from the lowest.
    [[nodiscard]] std::size_t rows() const { return length() * (box_.max.y - box_.min.y + 1); }

    void put_row(std::size_t row, const SchemPalette& palette, std::string& bytes) const {
        const BlockPos start = box_.min + glm::ivec3(0, row / length(), row % length());
        const int across = chunk_of(box_.max).x - chunk_of(box_.min).x + 1;
        const int first = across * (chunk_of(start).z - chunk_of(box_.min).z);
        for (int i = first; i < first + across; ++i) {
            for_each_run_within({start, {box_.max.x, start.y, start.z}}, stacks_[i].low, *chunks_[i],
                                [&](BlockPos, int count, Block block) {
                                    for (const std::string& varint = entry_for(palette.varints, block); count > 0;
                                         --count) {
                                        bytes += varint;
                                    }
                                });
        }
    }

private:
    [[nodiscard]] std::size_t length() const { return box_.max.z - box_.min.z + 1; }

    Box box_;
    Stacks stacks_;
    std::vector<ChunkRef> chunks_;
};

void require_bytes_within_limit(double bytes) {
    if (bytes > static_cast<double>(most_schem_bytes)) {
        throw Error("the box is too large for a .schem file: the limit is " + counted(most_schem_bytes, "cell"));
    }
}

}  // namespace

Exported write_schem(const BlockSource& source, const std::filesystem::path& path) {
    const Box& box = source.box;
    require_sides_within(box, longest_schem_side, ".schem file");
    require_bytes_within_limit(volume_of(box));
    const BlockCounts counts = source.count_blocks();
    const SchemPalette palette = palette_for(counts);
    require_bytes_within_limit(static_cast<double>(palette.data_bytes));

    OutputFile file(path);
    GzipWriter gzip;
    std::uint64_t size = 0;
    const auto write = [&](const GzipPiece& piece) {
        file.write(gzip.add(piece));
        size += piece.size;
    };
    file.write(GzipWriter::start());
    write(GzipPiece(head_of(box, palette)));
    const std::uint64_t end = size + palette.data_bytes;
    const std::size_t rows_in_piece = (1 << 20) / (box.max.x - box.min.x + 1);
    for (int low = box.min.y; low <= box.max.y; low = (low | (chunk_size - 1)) + 1) {
        const ChunkLayer layer(
            source, {{box.min.x, low, box.min.z}, {box.max.x, std::min(low | (chunk_size - 1), box.max.y), box.max.z}});
        jobs::parallel_for_in_order(
            source.threads, (layer.rows() - 1) / rows_in_piece + 1, [] { return std::string(); },
            [&](std::string& bytes, std::size_t piece) {
                bytes.clear();
                for (std::size_t row = piece * rows_in_piece; row < std::min((piece + 1) * rows_in_piece, layer.rows());
                     ++row) {
                    layer.put_row(row, palette, bytes);
                }
                return GzipPiece(bytes);
            },
            write);
    }
    if (size != end) {
        refuse_changed_box();
    }
    write(GzipPiece(std::string(1, static_cast<char>(NbtType::end))));
    file.write(gzip.end());
    file.finish();

    Exported exported{counted(filled_cells(counts), "block")};
    if (!palette.stand_ins.empty()) {
        exported.notes.push_back("approximated " +
                                 comma_separated(std::vector(palette.stand_ins.begin(), palette.stand_ins.end())));
    }
    if (!palette.changed_colours.empty()) {
        exported.notes.push_back(fmt::format("approximated {} by the nearest blocks",
                                             counted(palette.changed_colours.size(), "plain colour")));
    }
    note_if_too_large_to_import(box, size, exported);
    return exported;
}

}  // namespace fieldstone::formats
