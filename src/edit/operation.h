#pragma once

// The changes that a player can ask of a world, as values. docs/building.md says what each does.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/boxes.h"
#include "fieldstone/block.h"
#include "fieldstone/edit.h"
#include "fieldstone/moment.h"
#include "fieldstone/recipe.h"
#include "voxel/block_names.h"

namespace fieldstone::edit {

/// One command may cover this many blocks, in this many chunks.
inline constexpr std::uint64_t most_blocks = std::uint64_t{1} << 31;
inline constexpr std::uint64_t most_chunks = std::uint64_t{1} << 21;

struct Fill {
    Box box;
    Block block;
};

/// A few blocks that change in one step, as when a block is broken from under a plant.
struct SetBlocks {
    std::vector<PlacedBlock> cells;
};

struct Replace {
    Box box;
    BlockFilter from;
    Block to;
};

/// Takes the edits away, which leaves what the recipe gives.
struct Restore {
    Box box;
};

struct Sphere {
    BlockPos centre;
    double radius = 0;
    Block block;
};

struct Line {
    BlockPos from;
    BlockPos to;
    Block block;
};

struct Sculpt {
    Box box;
    Block block;
    std::string formula;
};

struct Copy {
    Box box;
};

/// Mirrors, then turns, then puts the lowest corner at `at`.
struct Paste {
    BlockPos at;
    int quarter_turns = 0;  ///< clockwise, seen from above
    glm::bvec3 mirrored{false};
    bool skips_air = false;
};

/// Pastes a model that it carries.
struct Import {
    using Chunks = std::map<ChunkPos, std::string, ColumnOrder>;

    Box box;                               ///< the model's box, in its own coordinates
    std::vector<std::string> block_names;  ///< the table of blocks that the chunks refer to

    /// The packed chunks, which copies of the operation share. Any that is left out is air, or a gap.
    std::shared_ptr<const Chunks> chunks = std::make_shared<const Chunks>();

    Paste placing;
    bool is_bulk_write = false;  ///< the history then calls it "write"
    bool has_gaps = false;       ///< the world stays as it is where a chunk is left out
};

struct SetRecipe {
    Recipe recipe;
    bool keeps_values = false;  ///< the seed and the parameters stay, as through an edit of the text
};

struct SetSeed {
    std::int64_t seed = 0;
};

struct SetParameter {
    std::string name;
    std::string value;
};

struct Undo {};
struct Redo {};

/// Changes those parts of the clock that it has. It is no step of the history.
struct SetClock {
    std::optional<double> hours;
    std::optional<bool> is_running;
    std::optional<Season> season;
};

/// Opens or closes a door, with its other half, a gate or a trapdoor. Even a visitor may.
struct Use {
    BlockPos position;
};

/// Answers with the player's steps, as history/step_listing.h writes them. It changes nothing.
struct ListSteps {};

/// Makes all of a model's box the player's clipboard. The model's `placing` is ignored.
struct SetClipboard {
    Import model;
};

/// An operation's place here is its number in the protocol, so new ones go at the end.
using Operation = std::variant<Fill, SetBlocks, Replace, Restore, Sphere, Line, Sculpt, Copy, Paste, SetRecipe, SetSeed,
                               SetParameter, Undo, Redo, Import, SetClock, Use, ListSteps, SetClipboard>;

}  // namespace fieldstone::edit
