#pragma once

// What a save holds, as plain values. docs/save-format.md says how each is written.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/boxes.h"
#include "fieldstone/block.h"
#include "fieldstone/recipe.h"
#include "terrain/asset.h"

namespace fieldstone::store {

/// Whoever gives no name plays and builds under this one.
inline constexpr std::string_view default_player = "player";

/// No step of the history and no clipboard is larger than this before compression.
inline constexpr std::size_t most_record_bytes = std::size_t{768} << 20;

/// A chunk in its stored form; empty for one with no edits.
using Packed = std::string;

using PackedChunks = std::map<ChunkPos, Packed, ColumnOrder>;

struct RecipeRecord {
    std::string text;
    std::int64_t seed = 0;
    std::map<std::string, std::string> parameters;
    terrain::Assets assets;

    [[nodiscard]] static RecipeRecord of(const Recipe& recipe);

    /// `origin` names the text in errors. It reads no file. Throws `Error`.
    [[nodiscard]] Recipe read(std::string origin) const;

    friend bool operator==(const RecipeRecord&, const RecipeRecord&) = default;
};

struct PlayerRecord {
    glm::dvec3 feet{};
    double yaw = 0;
    double pitch = 0;
    bool is_flying = false;
    std::vector<Block> hotbar;
    int selected = 0;

    friend bool operator==(const PlayerRecord&, const PlayerRecord&) = default;
};

using StepId = std::int64_t;

/// What is known of a step of the history without reading it.
struct StepHeader {
    std::string player;
    std::string label;
    std::size_t bytes = 0;
    bool is_undone = false;
};

/// Changes that reach the file together or not at all.
struct Batch {
    PackedChunks chunks;
    std::optional<RecipeRecord> recipe;
    std::map<std::string, PlayerRecord> players;
    std::map<std::string, std::string> clipboards;        ///< by player
    std::map<std::string, std::string> settings;          ///< of the world, such as its time of day
    std::map<StepId, std::optional<StepHeader>> headers;  ///< nothing removes a step
    std::map<StepId, std::string> steps;                  ///< new ones, each with a header

    /// Makes this what writing it and then `later` would be.
    void absorb(Batch later);
};

}  // namespace fieldstone::store
