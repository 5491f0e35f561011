#pragma once

#include <optional>
#include <vector>

#include "base/bytes.h"
#include "fieldstone/error.h"
#include "store/records.h"
#include "voxel/edit_source.h"
#include "voxel/imported/imported_blocks.h"
#include "voxel/shapes/shape.h"

namespace fieldstone::store {

/// The error for a chunk that is intact, but holds a custom block for which this program has no room.
class ForeignBlock : public Error {
public:
    using Error::Error;
};

/// Turns chunks into bytes and back, by one save's table of block names. Any thread may use it.
class ChunkCodec {
public:
    /// `names` is the table so far, by id. The program's own blocks that the table lacks get the next ids.
    explicit ChunkCodec(std::vector<std::string> names = {});

    /// A codec for all the blocks that this program knows, including those that it has adopted from worlds.
    [[nodiscard]] static ChunkCodec for_all_blocks();

    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    /// The table's names with the blocks' definitions.
    [[nodiscard]] std::vector<BlockRecord> records() const;

    /// Whether a block is a colour, or was in the table that the constructor was given.
    [[nodiscard]] bool was_given(Block block) const;

    /// A chunk's stored bytes, which are empty for a chunk that is all `as_generated`.
    [[nodiscard]] Packed pack(const Chunk& chunk) const;

    /// Reads a chunk's stored bytes. Throws `Error` with what is wrong.
    [[nodiscard]] ChunkRef unpack(std::string_view packed) const;

    /// The same, with imported blocks as their looks until more is asked for. The codec must outlive the result.
    [[nodiscard]] EditedChunk unpack_looks(ChunkPos position, std::string_view packed) const;

    /// Writes one block that is not imported, as a chunk's palette has it.
    void put_look(Block block, ByteWriter& writer) const;

    /// Reads such a block, whose first code has been read. Throws `Error` with what is wrong.
    [[nodiscard]] Block get_look(std::uint32_t code, ByteReader& reader) const;

private:
    /// Makes a block of what the palette says of an imported one.
    using TakeImported = std::function<Block(const ImportedBlock&)>;

    [[nodiscard]] ChunkRef unpack(std::string_view packed, const TakeImported& take) const;
    void put(Block block, ByteWriter& writer) const;
    [[nodiscard]] Block get(ByteReader& reader, const TakeImported& take) const;

    /// The id of a custom shape, or `names_.size()`.
    [[nodiscard]] std::size_t id_of(const shapes::Shape& shape) const;
    [[nodiscard]] std::uint32_t code_of(Block block) const;
    [[nodiscard]] Block block_of(std::uint32_t code) const;

    std::vector<std::string> names_;
    std::size_t given_ = names_.size();
    std::vector<std::optional<Block>> blocks_;  ///< by id; nothing for a name that this version does not know
    std::vector<std::uint32_t> ids_;            ///< by `Block::index`; `names_.size()` or more for an absent block
};

/// Makes a world's custom blocks known to this program, and returns all the names.
[[nodiscard]] std::vector<std::string> adopt_blocks(const std::vector<BlockRecord>& table);

/// The message that a custom block cannot be built with, since a world's table lacks it.
[[nodiscard]] std::string missing_block_message(Block block);

/// A message for the user: where a chunk is, what is wrong with it, and what can be done.
[[nodiscard]] std::string damage_message(ChunkPos position, const Error& cause);

}  // namespace fieldstone::store
