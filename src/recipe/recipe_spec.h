#pragma once

// A recipe as read, before its formulas are compiled.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fieldstone/block.h"
#include "fieldstone/terrain.h"
#include "formula/syntax/source.h"
#include "recipe/asset.h"
#include "recipe/recipe_text.h"
#include "voxel/block_names.h"

namespace fieldstone::recipe {

inline constexpr int recipe_version = formula::language_version;
inline constexpr std::size_t most_paint_rules = 256;
inline constexpr std::size_t most_tree_rules = 32;
inline constexpr std::size_t most_plant_rules = 32;
inline constexpr int longest_period = 1 << 20;
inline constexpr double largest_scale = 1e6;
inline constexpr int tallest_trunk = 40;
inline constexpr int widest_crown_radius = 8;

/// A position in a recipe's text. The line and the column count from 1.
struct TextPosition {
    std::size_t line = 0;
    std::size_t column = 0;
};

/// Some bytes of a recipe's text.
struct TextRange {
    std::size_t start = 0;
    std::size_t size = 0;
};

struct FormulaText {
    std::string text;
    std::optional<TextPosition> place;  ///< where its TOML value starts; nothing if it is not from a file
    int version = recipe_version;
};

/// An index into `RecipeSpec::formulas`.
using FormulaId = int;

struct TermSpec {
    std::string name;
    FormulaId formula = 0;
    std::vector<std::string> parameters;  ///< of a function
};

struct PaintRule {
    Block block;
    std::optional<FormulaId> colour;  ///< a formula that gives each cell a colour instead of `block`
    FormulaId where = 0;
};

/// A camera that a recipe chooses. Its numbers are formulas, so that they can follow the parameters.
struct ViewpointSpec {
    std::optional<std::array<FormulaId, 3>> eye;
    std::optional<std::array<FormulaId, 2>> look;
};

/// Whole numbers from `low` to `high`.
struct Range {
    int low = 0;
    int high = 0;
};

enum class TreeShape : std::uint8_t { round, cone, umbrella, palm, column };

struct TreeRule {
    TreeShape shape = TreeShape::round;
    Block trunk;
    Block leaves;
    Range height;
    Range radius;
    int spacing = 0;              ///< 0 if the model's width is to decide it, when the rule is compiled
    std::vector<BlockFilter> on;  ///< the blocks that it grows on; empty for any solid block
    FormulaId where = 0;

    // These fields are for a rule that scatters a model. Compiling makes the shape and the sizes above resemble the
    // model.
    std::optional<FormulaId> model;  ///< the text is a file's name, and no formula
    bool may_turn = true;
    bool has_shapes = true;   ///< false in a recipe of version 1, whose models are plain cubes
    bool uses_anchor = true;  ///< whether a schematic stands by its own offset
};

struct PlantRule {
    Block block;
    std::vector<BlockFilter> on;
    FormulaId chance = 0;
    FormulaId where = 0;
};

struct RecipeSpec {
    RecipeText source;
    int version = recipe_version;
    std::string name;
    std::string description;
    std::optional<std::filesystem::path> heightmap_file;  ///< the heightmap that the text was written for, if any
    std::int64_t seed = 0;
    TextRange seed_text;  ///< where the text has its seed, or the empty end of the line that a seed can follow
    std::vector<Parameter> parameters;
    std::vector<TextRange> value_texts;  ///< where the text has each parameter's value
    std::vector<FormulaText> formulas;
    std::vector<TermSpec> terms;

    /// If a program's own code makes the blocks, its name, which is no formula. The recipe then has no `solid`,
    /// `water`, `period` or rules.
    std::optional<FormulaId> generator;

    FormulaId solid = 0;
    FormulaId water = 0;
    std::optional<FormulaId> period;
    std::optional<FormulaId> scale;
    bool is_z_up = false;
    bool is_solid_in_blocks = false;  ///< `solid` has the world's own coordinates, and only the terms are scaled
    std::vector<PaintRule> paints;
    std::vector<TreeRule> trees;
    std::vector<PlantRule> plants;
    FormulaId spawn = 0;
    ViewpointSpec start;
    ViewpointSpec thumbnail;
    std::optional<FormulaId> thumbnail_view;
    Sky sky;
    std::optional<FormulaId> visibility;
    std::optional<FormulaId> ceiling;
    std::optional<std::array<FormulaId, 4>> snow_lines;
    std::optional<bool> is_open;
    std::optional<FormulaId> ambient;

    Assets assets;                                ///< the files that the text names, as far as they were found
    Assets spare_assets;                          ///< the files that an edit of the text may name again
    std::optional<std::filesystem::path> folder;  ///< where missing files are read from; without it, none is read

    /// What the present version would refuse outside the formulas, in a recipe of version 1.
    std::vector<TextError> outdated;

    [[nodiscard]] formula::Source source_of(FormulaId id) const {
        return {formulas[id].text, id, formulas[id].version};
    }

    /// Throws a `TextError` at a byte of one of the formulas.
    [[noreturn]] void fail_in_formula(FormulaId id, std::size_t offset, std::string_view message) const;
};

/// Reads and checks everything but the inside of the formulas. Throws `Error`.
[[nodiscard]] RecipeSpec read_recipe(RecipeText source);

/// The recipe that has only `terrain.solid`.
[[nodiscard]] RecipeSpec recipe_of_formula(std::string_view formula);

/// The recipe of a shape that is built into a world: a formula with the world's parameters, terms and files.
[[nodiscard]] RecipeSpec recipe_of_shape(std::string_view formula, const RecipeSpec& world);

/// The recipe that has only `terrain.generator`.
[[nodiscard]] RecipeSpec recipe_of_generator(std::string_view generator);

/// A text in quotes, of the kind that needs the fewest escapes.
[[nodiscard]] std::string toml_string_of(std::string_view text);

/// A parameter's value as a recipe writes it.
[[nodiscard]] std::string toml_value_of(const Parameter& parameter);

}  // namespace fieldstone::recipe
