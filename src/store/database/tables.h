#pragma once

// Reading and writing the rows of a save, but for the history's, which are in history_tables.h. Each function throws
// `Error` with the cause alone.

#include "base/boxes.h"
#include "store/database/save_log.h"
#include "store/records.h"

namespace fieldstone::store {

struct StoredChunk {
    ChunkPos position;
    Packed packed;
    std::string damage;  ///< a message for the user; if it is set, `packed` is empty
};

/// Files that are among `known` are not read again.
[[nodiscard]] RecipeRecord read_recipe(Database& database, const recipe::Assets& known = {});

[[nodiscard]] std::vector<BlockRecord> read_blocks(Database& database);

/// The world's id, which is the same in all backups of a save. It is 0 in format 1.
[[nodiscard]] std::int64_t read_world_id(Database& database);

/// How many batches have been written.
[[nodiscard]] std::int64_t read_revision(Database& database);

[[nodiscard]] std::optional<PlayerRecord> read_player(Database& database, const std::string& name);
[[nodiscard]] std::optional<std::string> read_setting(Database& database, const std::string& name);
[[nodiscard]] std::optional<std::string> read_clipboard(Database& database, const std::string& player);

/// The edited chunks of a stack, lowest first. It never throws: a chunk that cannot be read comes back as damage.
[[nodiscard]] std::vector<StoredChunk> read_chunks(Database& database, Stack stack);

/// Up to `most` of the columns that have chunks, in order: the columns from `low` to `high` that follow the column
/// `after`. It never throws: a damaged index gives fewer columns.
[[nodiscard]] std::vector<ChunkPos> read_columns(Database& database, ChunkPos low, ChunkPos high, ChunkPos after,
                                                 int most);

/// The edited chunks in the columns from `low` to `high`. It takes a fraction of the time of `read_chunks`, since it
/// trusts the index. A damaged chunk is left out, and clears `is_whole`.
[[nodiscard]] PackedChunks read_chunks_in(Database& database, ChunkPos low, ChunkPos high, bool& is_whole);

/// Whether any column from `low` to `high` has chunks.
[[nodiscard]] bool has_columns(Database& database, ChunkPos low, ChunkPos high);

/// Writes a batch in one transaction, which also counts a revision. Returns the new stamp.
Stamp write_batch(Database& database, const Batch& batch);

}  // namespace fieldstone::store
