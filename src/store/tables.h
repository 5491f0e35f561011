#pragma once

// Reading and writing the rows of a save. Each function throws `Error` with the cause alone.

#include <span>

#include "base/boxes.h"
#include "store/records.h"
#include "store/sqlite.h"

namespace fieldstone::store {

struct StoredChunk {
    ChunkPos position;
    Packed packed;
    std::string damage;  ///< for the user; if there is any, `packed` is empty
};

/// Files that are among `known` are not read again.
[[nodiscard]] RecipeRecord read_recipe(Database& database, const terrain::Assets& known = {});

[[nodiscard]] std::vector<std::string> read_block_names(Database& database);

/// How many batches have been written.
[[nodiscard]] std::int64_t read_revision(Database& database);

[[nodiscard]] std::optional<PlayerRecord> read_player(Database& database, const std::string& name);
[[nodiscard]] std::optional<std::string> read_setting(Database& database, const std::string& name);
[[nodiscard]] std::optional<std::string> read_clipboard(Database& database, const std::string& player);
[[nodiscard]] std::map<StepId, StepHeader> read_history(Database& database, const std::string& player);
[[nodiscard]] std::optional<std::string> read_step(Database& database, const StepId& id);
[[nodiscard]] StepId read_last_step(Database& database);

/// Lowest first. It never throws: what cannot be read comes back as damage.
[[nodiscard]] std::vector<StoredChunk> read_chunks(Database& database, Stack stack);

/// The columns from `low` to `high` that have chunks. It never throws: a damaged index gives fewer.
[[nodiscard]] std::vector<ChunkPos> read_columns(Database& database, ChunkPos low, ChunkPos high);

/// One transaction, which also adds the block names that the table lacks and counts a revision.
void write_batch(Database& database, const Batch& batch, std::span<const std::string> block_names);

}  // namespace fieldstone::store
