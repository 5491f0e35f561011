#pragma once

// The text that describes a world; docs/recipes.md is the reference.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fieldstone {

namespace recipe {
struct Assets;
struct RecipeSpec;
}  // namespace recipe

/// A value of a recipe that can be changed without editing its text.
struct Parameter {
    enum class Type : std::uint8_t { number, boolean, choice };

    std::string name;
    Type type = Type::number;
    double value = 0;  ///< 0 or 1 for a boolean; for a choice, its index
    double min = 0;
    double max = 0;
    double step = 0;  ///< 0 if any value in the range will do
    std::vector<std::string> choices;
    std::vector<std::string> keys;

    /// The value as `Recipe::set` reads it.
    [[nodiscard]] std::string value_text() const;
};

/// A recipe with values for its parameters and its seed. Copies are cheap and independent.
/// Any number of threads may read a recipe at once.
///
/// Parsing a recipe checks its structure and throws `Error` with the file, line and column of a fault. Its formulas
/// depend on the parameters, so they are checked, in the same way, when a `Terrain` is made from it.
class Recipe {
public:
    /// Reads a recipe's text, which `origin` names in errors. This opens no file, so the text may come from anyone.
    [[nodiscard]] static Recipe parse(std::string_view text, std::string origin = "recipe");

    /// Reads a recipe's text, and the pictures and models that it names. Relative paths start from `folder`.
    [[nodiscard]] static Recipe parse(std::string_view text, std::string origin, const std::filesystem::path& folder);

    /// A recipe's file with the files that it names; or, for a picture or a file of heights, a recipe for its land.
    [[nodiscard]] static Recipe load(const std::filesystem::path& file);

    /// A world that is solid where one formula holds. It reads no file.
    [[nodiscard]] static Recipe from_formula(std::string_view formula);

    /// A world that is solid where one formula holds, with the pictures that the formula names from `folder`.
    [[nodiscard]] static Recipe from_formula(std::string_view formula, const std::filesystem::path& folder);

    /// A world whose blocks come from the generator that `register_generator` has under a name. It has no parameters.
    [[nodiscard]] static Recipe from_generator(std::string_view generator);

    /// A world that comes with the engine. Throws `Error`, with a suggestion, for a name not in `built_in_names`.
    [[nodiscard]] static Recipe built_in(std::string_view name);
    [[nodiscard]] static std::vector<std::string> built_in_names();

    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] const std::string& description() const;

    /// The text as it was read: `set` and `set_seed` do not change it.
    [[nodiscard]] const std::string& text() const;

    /// The text with the parameters and the seed rewritten to their present values. All else stays, comments too.
    [[nodiscard]] std::string text_with_values() const;

    /// This recipe after an edit of its text. A parameter or a seed that was set keeps its value, unless the edit
    /// gave it another value in the text or no longer allows it. It keeps the files that it has, and reads other files
    /// only if it was read from a folder. Throws as `parse` does.
    [[nodiscard]] Recipe with_text(std::string_view text) const;

    /// This recipe as if its text were an edit of another's: it takes over the values that `with_text` would keep.
    [[nodiscard]] Recipe with_values_of(const Recipe& earlier) const;

    /// The parameters, in the order of the text.
    [[nodiscard]] std::span<const Parameter> parameters() const { return parameters_; }

    /// Sets a parameter to a number, `true` or `false`, or a choice. Throws `Error` for an unknown name or a value
    /// that is not allowed.
    void set(std::string_view name, std::string_view value);

    /// The parameter with a name. Throws `Error`, with a suggestion, if the recipe has none.
    [[nodiscard]] const Parameter& parameter(std::string_view name) const;

    [[nodiscard]] std::int64_t seed() const { return seed_; }
    void set_seed(std::int64_t seed) { seed_ = seed; }

    // The rest is for the engine's own layers, and is not public interface.

    [[nodiscard]] const recipe::RecipeSpec& spec() const { return *spec_; }

    /// This recipe with the parameters and the seed that its text has.
    [[nodiscard]] Recipe with_values_of_text() const;

    /// A formula as a shape to build in this recipe's world, with its seed, parameters, terms and files.
    [[nodiscard]] Recipe shape(std::string_view formula) const;

    [[nodiscard]] const recipe::Assets& assets() const;

    /// This recipe with some more files, which replace its files of the same names. Throws `Error` past a limit.
    [[nodiscard]] Recipe with_assets(const recipe::Assets& assets) const;

private:
    explicit Recipe(recipe::RecipeSpec spec);

    std::shared_ptr<const recipe::RecipeSpec> spec_;
    std::vector<Parameter> parameters_;
    std::int64_t seed_;
};

}  // namespace fieldstone
