#pragma once

// From format 1, whose steps hold each chunk whole, before and after, to format 2, whose steps have layers.

#include "store/records.h"
#include "store/sqlite.h"

namespace fieldstone::store {

struct OldStep {
    struct Change {
        ChunkPos position;
        Packed before;
        Packed after;
    };

    RecipeRecord recipe_before;
    RecipeRecord recipe_after;
    std::vector<Change> chunks;
};

/// Throws `Error` with what is wrong.
[[nodiscard]] OldStep read_old_step(std::string_view stored);

/// Brings a save to the present format, whole or not at all, unless it has that. Throws `Error` with the cause alone.
void migrate(Database& database);

/// What a save was when it last had format 1, in which a world has no id. It tells that world's backups from others.
struct Lineage {
    std::int64_t revision = 0;
    std::map<StepId, std::int64_t> step_checksums;
};

/// Nothing for a save that never had format 1.
[[nodiscard]] std::optional<Lineage> read_lineage(Database& database);

}  // namespace fieldstone::store
