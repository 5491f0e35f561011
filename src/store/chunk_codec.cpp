#include "store/chunk_codec.h"

#include <fmt/format.h>

#include "base/bytes.h"
#include "base/text.h"
#include "store/compression.h"
#include "voxel/block_names.h"
#include "voxel/block_types.h"
#include "voxel/chunk_builder.h"
#include "voxel/shapes/shape_table.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::store {
namespace {

// Palette codes. The codes below `first_colour` are ids in the table of names.
constexpr std::uint32_t first_colour = 0x01000000;
constexpr std::uint32_t last_colour = 0x01ffffff;
constexpr std::uint32_t with_state = 0x02000000;      ///< the code of a material and the rest of the name follow
constexpr std::uint32_t from_minecraft = 0x03000000;  ///< the parts of an imported block follow
constexpr std::uint32_t given_back = 0xfffffffe;
constexpr std::uint32_t not_edited = 0xffffffff;

/// Only the contents of imported blocks can make a chunk this large.
constexpr std::size_t most_bytes = 32 << 20;
static_assert(most_bytes > 4 + (12 + longest_block_name) * chunk_volume + 15 * sizeof(ChunkMask));

}  // namespace

ChunkCodec::ChunkCodec(std::vector<std::string> names) : names_(std::move(names)), blocks_(names_.size()) {
    for (const BlockType& type : block_types()) {
        const auto id = static_cast<std::uint32_t>(std::ranges::find(names_, type.name) - names_.begin());
        if (id == names_.size() && !type.is_adopted) {
            names_.emplace_back(type.name);
            blocks_.emplace_back();
        }
        if (id < names_.size()) {
            blocks_[id] = Block(type.kind, static_cast<std::uint32_t>(ids_.size()));
        }
        ids_.push_back(id < names_.size() ? id : not_edited);
    }
    for (const shapes::Shape* const shape : shapes::registered_shapes()) {
        if (id_of(*shape) == names_.size()) {
            names_.push_back(shape_mark + shape->name);
            blocks_.emplace_back();
        }
    }
}

ChunkCodec ChunkCodec::for_all_blocks() {
    std::vector<std::string> names;
    for (const BlockType& type : block_types()) {
        names.emplace_back(type.name);
    }
    for (const shapes::Shape* const shape : shapes::known_shapes()) {
        if (is_custom(*shape)) {
            names.push_back(shape_mark + shape->name);
        }
    }
    return ChunkCodec(std::move(names));
}

std::vector<BlockRecord> ChunkCodec::records() const {
    std::vector<BlockRecord> records(names_.size());
    std::ranges::transform(names_, records.begin(), record_of_block);
    return records;
}

bool ChunkCodec::was_given(Block block) const {
    const Block material = block.material();
    if (block.is_shaped() && is_custom(*shapes::shape_of(block)) && id_of(*shapes::shape_of(block)) >= given_) {
        return false;
    }
    return material.kind() == Block::Kind::coloured ||
           (material.index() < ids_.size() && ids_[material.index()] < given_);
}

std::size_t ChunkCodec::id_of(const shapes::Shape& shape) const {
    return std::ranges::find(names_, shape_mark + shape.name) - names_.begin();
}

Packed ChunkCodec::pack(const Chunk& chunk) const {
    if (chunk.is_all(as_generated)) {
        return {};
    }
    ByteWriter writer;
    writer.put(static_cast<std::uint32_t>(chunk.palette().size()));
    for (const Block block : chunk.palette()) {
        put(block, writer);
    }
    for (const ChunkMask& plane : chunk.planes()) {
        writer.put_all<RowMask>(plane);
    }
    if (writer.bytes().size() > most_bytes) {
        throw Error(fmt::format("the chests and signs of one chunk may hold at most {} MiB", most_bytes >> 20));
    }
    return compress(writer.bytes());
}

ChunkRef ChunkCodec::unpack(std::string_view packed) const {
    return unpack(packed, imported);
}

EditedChunk ChunkCodec::unpack_looks(ChunkPos position, std::string_view packed) const {
    bool has_imported = false;
    EditedChunk chunk{position, unpack(packed, [&](const ImportedBlock& parts) {
                          has_imported = true;
                          return parts.look;
                      })};
    if (has_imported) {
        chunk.edits = with_palette(*chunk.edits, chunk.edits->palette());  // blocks that look the same become one
        chunk.read_imported = [this, bytes = Packed(packed)] { return unpack(bytes); };
    }
    return chunk;
}

ChunkRef ChunkCodec::unpack(std::string_view packed, const TakeImported& take) const {
    if (packed.empty()) {
        return std::make_shared<const Chunk>(as_generated);
    }
    const std::string bytes = decompress(packed, most_bytes);
    ByteReader reader(bytes);
    const auto kinds = reader.get<std::uint32_t>();
    if (kinds == 0 || kinds > chunk_volume) {
        throw Error("its palette has an impossible size");
    }
    std::vector<Block> palette(kinds);
    std::ranges::generate(palette, [&] { return get(reader, take); });
    std::vector<ChunkMask> planes(std::bit_width(kinds - 1));
    for (ChunkMask& plane : planes) {
        reader.get_all<RowMask>(plane);
    }
    ChunkRef chunk = Chunk::from_planes(std::move(palette), std::move(planes));
    if (!chunk || !reader.is_at_end()) {
        throw Error("its blocks do not fit its palette");
    }
    return chunk;
}

void ChunkCodec::put(Block block, ByteWriter& writer) const {
    if (!is_imported(block)) {
        return put_look(block, writer);
    }
    const ImportedBlock parts = imported_parts(block);
    writer.put(from_minecraft);
    put_look(parts.look, writer);
    writer.put(parts.data_version);
    writer.put_string(parts.state);
    writer.put_string(parts.contents);
}

void ChunkCodec::put_look(Block block, ByteWriter& writer) const {
    if (block.is_solid()) {
        require_known(block);
    }
    if (block == block.material()) {
        return writer.put(code_of(block));
    }
    if (block.is_shaped() && is_custom(*shapes::shape_of(block)) && id_of(*shapes::shape_of(block)) == names_.size()) {
        throw Error(missing_block_message(block));
    }
    writer.put(with_state);
    writer.put(code_of(block.material()));
    writer.put_string(form_of(block));
}

Block ChunkCodec::get(ByteReader& reader, const TakeImported& take) const {
    const auto code = reader.get<std::uint32_t>();
    if (code != from_minecraft) {
        return get_look(code, reader);
    }
    const ImportedBlock parts{get_look(reader.get<std::uint32_t>(), reader), reader.get<std::int32_t>(),
                              reader.get_string(), reader.get_string()};
    if (parts.look.kind() == Block::Kind::empty || parts.state.size() > longest_imported_state) {
        throw Error("it holds an imported block that cannot be");
    }
    return take(parts);
}

Block ChunkCodec::get_look(std::uint32_t code, ByteReader& reader) const {
    if (code != with_state) {
        return block_of(code);
    }
    const Block material = block_of(reader.get<std::uint32_t>());
    if (!material.is_solid()) {
        throw Error("it gives a state to a block that has none");
    }
    return in_form(material, reader.get_string());
}

std::uint32_t ChunkCodec::code_of(Block block) const {
    if (block == as_generated || block == restored) {
        return block == restored ? given_back : not_edited;
    }
    if (block.kind() == Block::Kind::coloured) {
        return first_colour + block.index();
    }
    if (block.index() >= ids_.size() || ids_[block.index()] >= names_.size()) {
        throw Error(missing_block_message(block));
    }
    return ids_[block.index()];
}

Block ChunkCodec::block_of(std::uint32_t code) const {
    if (code == not_edited || code == given_back) {
        return code == given_back ? restored : as_generated;
    }
    if (code >= first_colour && code <= last_colour) {
        return Block::coloured(code - first_colour);
    }
    if (code >= blocks_.size()) {
        throw Error(fmt::format("the table of blocks has no number {}", code));
    }
    if (const std::optional<Block>& block = blocks_[code]) {
        return *block;
    }
    if (names_[code].find('.') != std::string::npos) {
        throw ForeignBlock(fmt::format("it holds {}, and a program can take in only {} blocks of others",
                                       in_quotes(names_[code]), most_adopted_blocks));
    }
    throw Error(fmt::format("it holds {}, a block that only a newer Fieldstone may know", in_quotes(names_[code])));
}

std::vector<std::string> adopt_blocks(const std::vector<BlockRecord>& table) {
    std::vector<std::string> names;
    for (const BlockRecord& record : table) {
        adopt_block(record);
        names.push_back(record.name);
    }
    return names;
}

std::string missing_block_message(Block block) {
    return fmt::format("this world has no block {}; the program that opens its save must register it before",
                       in_quotes(block.name()));
}

std::string damage_message(ChunkPos position, const Error& cause) {
    if (dynamic_cast<const ForeignBlock*>(&cause) != nullptr) {
        return fmt::format("chunk {},{},{} cannot be read here: {}", position.x, position.y, position.z, cause.what());
    }
    return fmt::format("chunk {},{},{} is damaged: {}. Use a backup, or give up its edits with 'restore {}'",
                       position.x, position.y, position.z, cause.what(), to_text(overlap(box_of(position), world_box)));
}

}  // namespace fieldstone::store
