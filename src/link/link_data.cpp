#include "link/link_data.h"

#include <algorithm>

#include "base/bytes.h"
#include "base/text.h"
#include "link/link.h"
#include "link/url_text.h"
#include "store/compression.h"

namespace fieldstone::link {
namespace {

constexpr int compression_level = 15;

/// A quick trial spares the slow compression of data that is far too large.
constexpr int trial_level = 3;
constexpr std::size_t most_trial_bytes = 8 * longest_link;

constexpr int last_chunk = world_limit / chunk_size;

/// A link has no table of blocks, so it can name only those that every program knows.
bool is_portable(Block block) {
    return block == as_generated || block.name().find('.') == std::string::npos;
}

void put_chunk(ByteWriter& writer, const EditedChunk& chunk) {
    writer.put_position(chunk.position);
    writer.put(static_cast<std::uint32_t>(chunk.edits->palette().size()));
    for (const Block block : chunk.edits->palette()) {
        writer.put_string(block == as_generated ? "" : block.name());
    }
    for (const ChunkMask& plane : chunk.edits->planes()) {
        writer.put_all<RowMask>(plane);
    }
}

std::uint32_t get_count(ByteReader& reader, std::size_t most, std::string_view noun) {
    const auto count = reader.get<std::uint32_t>();
    return count <= most ? count : throw Error("it has more than " + counted(most, noun));
}

/// The blocks of a palette differ, which the code that edits a chunk counts on.
std::vector<Block> get_palette(ByteReader& reader) {
    std::vector<Block> palette(get_count(reader, chunk_volume, "kind"));
    std::vector<std::uint32_t> codes;
    for (Block& block : palette) {
        const std::string_view name = reader.get_string();
        block = name.empty() ? as_generated : Block::named(name);
        codes.push_back(std::bit_cast<std::uint32_t>(block));
    }
    std::ranges::sort(codes);
    if (palette.empty() || std::ranges::adjacent_find(codes) != codes.end()) {
        throw Error("a palette is empty, or has a block twice");
    }
    return palette;
}

EditedChunk get_chunk(ByteReader& reader) {
    const auto position = reader.get_position<BlockPos>();
    std::vector<Block> palette = get_palette(reader);
    std::vector<ChunkMask> planes(std::bit_width(palette.size() - 1));
    for (ChunkMask& plane : planes) {
        reader.get_all<RowMask>(plane);
    }
    const ChunkRef edits = Chunk::from_planes(std::move(palette), std::move(planes));
    if (!edits || !grown({}, last_chunk).contains(position)) {
        throw Error("a chunk lies outside the world, or does not fit its palette");
    }
    return {{position.x, position.y, position.z}, edits};
}

}  // namespace

std::optional<std::vector<EditedChunk>> buildings_in(const EditSource& source) {
    const std::vector<ChunkPos> columns =
        source.edited_columns({-last_chunk, 0, -last_chunk}, {last_chunk, 0, last_chunk});
    std::vector<EditedChunk> buildings;
    std::size_t plane_bytes = 0;
    for (const ChunkPos column : columns) {
        for (EditedChunk& chunk : source.edits_in({{column.x, -last_chunk, column.z}, last_chunk})) {
            if (buildings.size() == most_linked_chunks || !chunk.edits ||
                !std::ranges::all_of(chunk.edits->palette(), is_portable)) {
                return std::nullopt;
            }
            plane_bytes += chunk.edits->planes().size() * sizeof(ChunkMask);
            if (plane_bytes > most_data_bytes) {
                return std::nullopt;
            }
            buildings.push_back(std::move(chunk));
        }
    }
    return buildings;
}

std::optional<std::string> encode_data(const LinkData& data) {
    ByteWriter writer;
    writer.put_string(data.recipe_text);
    writer.put(static_cast<std::uint32_t>(data.assets.size()));
    for (const auto& [name, asset] : data.assets) {
        writer.put_string(name);
        writer.put_string(asset.data->bytes());
    }
    writer.put(static_cast<std::uint32_t>(data.buildings.size()));
    for (const EditedChunk& chunk : data.buildings) {
        put_chunk(writer, chunk);
    }
    if (writer.bytes().size() > most_data_bytes ||
        store::compress(writer.bytes(), trial_level).size() > most_trial_bytes) {
        return std::nullopt;
    }
    return to_base64(store::compress(writer.bytes(), compression_level));
}

LinkData decode_data(std::string_view text) {
    const std::string bytes = store::decompress(from_base64(text), most_data_bytes);
    ByteReader reader(bytes);
    LinkData data{std::string(reader.get_string())};
    for (std::uint32_t left = get_count(reader, recipe::most_assets, "file"); left > 0; --left) {
        const std::string name(reader.get_string());
        data.assets[name] = recipe::Asset::of(std::string(reader.get_string()));
    }
    for (std::uint32_t left = get_count(reader, most_linked_chunks, "chunk"); left > 0; --left) {
        data.buildings.push_back(get_chunk(reader));
    }
    return data;
}

}  // namespace fieldstone::link
