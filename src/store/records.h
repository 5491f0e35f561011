#pragma once

// What a save holds, as plain values. docs/save-format.md says how each is written.

#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/boxes.h"
#include "fieldstone/block.h"
#include "fieldstone/edit.h"
#include "fieldstone/recipe.h"
#include "recipe/asset.h"
#include "voxel/custom_blocks.h"
#include "voxel/summary_square.h"

namespace fieldstone::store {

/// The name of a player who gives no name.
inline constexpr std::string_view default_player = "player";

/// No step of the history and no clipboard is larger than this before compression.
inline constexpr std::size_t most_record_bytes = std::size_t{768} << 20;

/// A chunk in its stored form; it is empty for a chunk with no edits.
using Packed = std::string;

using PackedChunks = std::map<ChunkPos, Packed, ColumnOrder>;

struct RecipeRecord {
    std::string text;
    std::int64_t seed = 0;
    std::map<std::string, std::string> parameters;
    recipe::Assets assets;

    [[nodiscard]] static RecipeRecord of(const Recipe& recipe);

    /// Parses the recipe, without reading any file. `origin` names the text in errors. Throws `Error`.
    [[nodiscard]] Recipe read(std::string origin) const;

    friend bool operator==(const RecipeRecord&, const RecipeRecord&) = default;
};

using StepId = std::int64_t;
inline constexpr StepId newest_step = std::numeric_limits<StepId>::max();

/// What is known of a step of the history without reading it.
struct StepHeader {
    std::string player;
    std::string label;
    std::size_t bytes = 0;  ///< the size of the step's layers and changed chunks, when it was made
    bool is_undone = false;
    std::uint64_t number = 0;  ///< among the player's steps, from 1
};

/// The key of something that has layers: a chunk, or a field of the recipe.
using Subject = std::string;

/// What one step wrote to one subject. Step 0 has what the subject held before any other step.
struct StoredLayer {
    StepId step = 0;
    std::string player;
    bool is_undone = false;

    // The layer writes no cell outside this range. Cells count along x, then z, then y.
    int first_cell = 0;
    int last_cell = chunk_volume - 1;

    std::string data;  ///< empty for an *implied* layer: a chunk's only layer, which equals its edits
    bool is_damaged = false;
};

/// A summary of edits in its stored form.
struct StoredSummary {
    std::int64_t checksum = 0;
    std::string data;  ///< never empty, since a square with no edits has no row
};

/// Changes that reach the file together or not at all.
struct Batch {
    PackedChunks chunks;
    std::optional<RecipeRecord> recipe;
    std::map<std::string, PlayerRecord> players;
    std::map<std::string, std::string> clipboards;                            ///< by player
    std::map<std::string, std::string> settings;                              ///< of the world, such as its time of day
    std::map<StepId, std::optional<StepHeader>> headers;                      ///< no value removes the step
    std::map<StepId, std::string> steps;                                      ///< new steps, each with a header
    std::map<std::pair<Subject, StepId>, std::optional<StoredLayer>> layers;  ///< no value removes the layer
    std::vector<BlockRecord> blocks;  ///< the whole table; if empty, the table stays as it is

    /// Summaries of the file's chunks as they are. They go straight to the writer, in a batch that has nothing else.
    std::map<SummarySquare, StoredSummary> summaries;

    /// Merges `later` in, so that writing the result equals writing this batch and then `later`.
    void absorb(Batch later);

    [[nodiscard]] bool empty() const;

    /// Whether the batch holds more than players' places and the clock, which change even if nothing is built.
    [[nodiscard]] bool has_work() const;
};

}  // namespace fieldstone::store
