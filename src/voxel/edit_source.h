#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "base/boxes.h"
#include "voxel/chunk.h"
#include "voxel/edit_summary.h"

namespace fieldstone {

/// A chunk's edits are themselves a chunk, in which this block stands wherever nothing was built.
inline constexpr Block as_generated{Block::Kind::empty, 0xffffff};

/// The block that a command paints to give a cell back to the recipe. It is never among a chunk's edits.
inline constexpr Block restored{Block::Kind::empty, 0xfffffe};

/// Blocks with edits laid over them.
[[nodiscard]] ChunkRef overlaid(const Chunk& blocks, const Chunk& edits);

struct EditedChunk {
    ChunkPos position;
    ChunkRef edits;      ///< null if the edits cannot be read. Imported blocks are their looks here
    std::string damage;  ///< why the edits cannot be read, in words for the user

    /// Reads the edits with their imported blocks; empty if they have none. It may throw `Error`, and needs its source.
    std::function<ChunkRef()> read_imported;

    /// Lays newer edits over ones that can be read. They are looks, which imported blocks may take: see `with_look`.
    void lay(const ChunkRef& newer);
};

/// Lays newer edits over the chunks of a column, which stay lowest first. A damaged chunk stays as it is.
void lay_over(std::vector<EditedChunk>& chunks, std::span<const EditedChunk> newer);

/// A store of edits, which keeps them while their chunks are not loaded. Any thread may call it.
class EditSource {
public:
    virtual ~EditSource() = default;

    /// The chunks of a stack that have edits, lowest first.
    [[nodiscard]] virtual std::vector<EditedChunk> edits_in(Stack stack) const = 0;

    /// The columns of chunks from `low` to `high` that may have edits, each once and with y = 0.
    [[nodiscard]] virtual std::vector<ChunkPos> edited_columns(ChunkPos low, ChunkPos high) const = 0;

    /// Whether `edited_columns` would give any.
    [[nodiscard]] virtual bool has_edits(ChunkPos low, ChunkPos high) const {
        return !edited_columns(low, high).empty();
    }

    /// The summaries of the first few of some squares of one level. A source that has to make them from very many
    /// chunks may stop at the deadline, even with none, and goes on from there in the next call.
    [[nodiscard]] virtual std::vector<SummaryRef> summaries(std::span<const SummarySquare> squares,
                                                            std::chrono::steady_clock::time_point deadline) const;
};

/// How imported blocks are read. Only copies and exports for Minecraft need originals.
enum class ImportedAs : std::uint8_t { looks, originals };

/// The blocks of one stack with their edits.
class EditedStack {
public:
    /// With no source there are no edits. Throws `Error` if originals are asked for and there is no room for them.
    EditedStack(const EditSource* source, Stack stack, ImportedAs imported = ImportedAs::looks);

    /// A chunk's edits; null if it has none.
    [[nodiscard]] const EditedChunk* find(ChunkPos position) const;

    /// Throws `Error` if any chunk is damaged.
    void require_whole() const;

    /// A chunk with its edits, unless they are damaged. `generate(position)` is skipped if edits cover every cell.
    template <typename Generate>
    [[nodiscard]] ChunkRef blocks(ChunkPos position, Generate generate) const {
        const EditedChunk* const found = find(position);
        if (!found || !found->edits) {
            return generate(position);
        }
        return found->edits->has(as_generated) ? overlaid(*generate(position), *found->edits) : found->edits;
    }

private:
    std::vector<EditedChunk> chunks_;
};

}  // namespace fieldstone
