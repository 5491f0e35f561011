#pragma once

// The changes that a player can ask of a world, as values. docs/building.md says what each does.

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/boxes.h"
#include "base/weather_changes.h"
#include "edit/drawing/paint.h"
#include "fieldstone/block.h"
#include "fieldstone/edit.h"
#include "fieldstone/moment.h"
#include "fieldstone/recipe.h"
#include "voxel/block_names.h"

namespace fieldstone::edit {

/// One command may cover this many blocks, in this many chunks.
inline constexpr std::uint64_t most_blocks = std::uint64_t{1} << 31;
inline constexpr std::uint64_t most_chunks = std::uint64_t{1} << 21;

/// A path or the stroke of a brush may have this many positions.
inline constexpr std::size_t most_points = 2000;

struct Fill {
    Box box;
    Paint paint;
};

/// A few blocks that change in one step, as when a block is broken from under a plant.
struct SetBlocks {
    std::vector<PlacedBlock> cells;
};

struct Replace {
    Box box;
    BlockFilter from;
    Paint to;
};

/// Takes the edits away, which leaves what the recipe gives.
struct Restore {
    Box box;
};

struct Sphere {
    BlockPos centre;
    double radius = 0;
    Paint paint;
    bool is_hollow = false;
};

struct Line {
    BlockPos from;
    BlockPos to;
    Paint paint;
};

struct Sculpt {
    Box box;
    Paint paint;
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
    std::optional<int> day;
    std::optional<WeatherChoice> weather;
    std::optional<WeatherLevels> levels;  ///< without these, the weather changes gradually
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

/// A shape that just fits a box.
struct Solid {
    enum class Kind : std::uint8_t { box, walls, cylinder, ellipsoid, cone, pyramid };
    static constexpr std::array<std::string_view, 6> names{"hollow",    "walls", "cylinder",
                                                           "ellipsoid", "cone",  "pyramid"};

    Kind kind = Kind::box;
    Box box;
    Paint paint;
    Face towards = Face::pos_y;  ///< where its axis or its tip points
    bool is_hollow = false;      ///< one block thick. Walls and cylinders are then open at both ends, and cones below
};

/// Stairs that rise to a ridge.
struct Roof {
    static constexpr int most_overhang = 16;

    Box box;  ///< its lowest layer is the one on top of the walls
    Paint paint;
    std::optional<Axis> ridge;  ///< by default along the longer side
    int overhang = 0;
    std::optional<Block> gables;
};

/// A band along a curve through some points.
struct Path {
    static constexpr int most_width = 32;

    std::vector<BlockPos> points;
    int width = 1;
    Paint paint;
    bool is_floating = false;  ///< at the height of the curve, instead of on the ground
};

struct BrushSettings {
    enum class Kind : std::uint8_t { raise, lower, flatten, smooth, roughen, paint, flood, plant, free };
    static constexpr std::array<std::string_view, 9> names{"raise", "lower", "flatten", "smooth", "roughen",
                                                           "paint", "flood", "plant",   "brush"};

    enum class Growth : std::uint8_t { pattern, oak, birch, pine, cherry, acacia, palm, forest, clipboard };

    /// From `oak` on.
    static constexpr std::array<std::string_view, 8> growth_names{"oak",    "birch", "pine",   "cherry",
                                                                  "acacia", "palm",  "forest", "clipboard"};

    static constexpr int most_strength = 10;

    Kind kind = Kind::raise;
    int radius = 0;
    int strength = 1;  ///< for `paint` the depth, and for `plant` the density
    int height = 0;    ///< for `flatten`
    Paint paint;
    Growth growth = Growth::pattern;
    std::string shape;  ///< for `free`: a formula around the centre of the dab; empty for a ball

    [[nodiscard]] constexpr int most_radius() const { return kind == Kind::free ? 32 : 128; }

    friend bool operator==(const BrushSettings&, const BrushSettings&) = default;
};

/// One stroke of a brush, which touches the world at each point in turn.
struct Dabs {
    BrushSettings brush;
    std::vector<BlockPos> points;
};

/// Mirrors and turns the blocks of a box about its middle, and puts each copy one step further.
struct Transform {
    enum class Kind : std::uint8_t { move, stack, turn, mirror };
    static constexpr std::array<std::string_view, 4> names{"move", "stack", "turn", "mirror"};
    static constexpr int most_copies = 4096;

    Kind kind = Kind::move;
    Box box;
    glm::ivec3 step{};
    int copies = 1;
    int quarter_turns = 0;
    glm::bvec3 mirrored{false};
    bool skips_air = false;

    [[nodiscard]] bool clears_source() const { return kind != Kind::stack; }
};

/// An operation's place here is its number in the protocol, so new ones go at the end.
using Operation =
    std::variant<Fill, SetBlocks, Replace, Restore, Sphere, Line, Sculpt, Copy, Paste, SetRecipe, SetSeed, SetParameter,
                 Undo, Redo, Import, SetClock, Use, ListSteps, SetClipboard, Solid, Roof, Path, Dabs, Transform>;

}  // namespace fieldstone::edit
