#include "fieldstone/recipe.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/embedded_file.h"
#include "base/files/files.h"
#include "base/text.h"
#include "fieldstone/error.h"
#include "formats/elevation/elevation.h"
#include "formats/gzip.h"
#include "recipe/asset_gathering.h"
#include "recipe/heightmap_recipe.h"

namespace fieldstone {

std::span<const EmbeddedFile> embedded_worlds();

namespace {

std::string world_name(const EmbeddedFile& file) {
    return std::filesystem::path(file.name).stem().string();
}

recipe::RecipeSpec with_files_from(const std::filesystem::path& folder, recipe::RecipeSpec spec) {
    spec.folder = folder;
    recipe::gather_assets(spec, {});
    return spec;
}

/// All the files of a recipe, in use or not. A file in `preferred` wins over one of the same name.
recipe::Assets available_assets(const recipe::RecipeSpec& spec, recipe::Assets preferred = {}) {
    preferred.insert(spec.assets.begin(), spec.assets.end());
    preferred.insert(spec.spare_assets.begin(), spec.spare_assets.end());
    return preferred;
}

std::size_t index_of_parameter(std::span<const Parameter> parameters, std::string_view name) {
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    if (found == parameters.end()) {
        std::vector<std::string> known;
        std::ranges::transform(parameters, std::back_inserter(known), &Parameter::name);
        throw Error(unknown_word("parameter", name, known));
    }
    return static_cast<std::size_t>(found - parameters.begin());
}

double parse_value(const Parameter& parameter, std::string_view text) {
    if (parameter.type == Parameter::Type::number) {
        const std::optional<double> number = parse_number(text);
        if (!number) {
            throw Error(fmt::format("{} must be a number, not {}", in_quotes(parameter.name), in_quotes(text)));
        }
        if (*number < parameter.min || *number > parameter.max) {
            throw Error(fmt::format("{} must be from {} to {}, not {}", in_quotes(parameter.name), parameter.min,
                                    parameter.max, *number));
        }
        return *number;
    }
    const bool is_boolean = parameter.type == Parameter::Type::boolean;
    const auto choices = is_boolean ? std::vector<std::string>{"false", "true"} : parameter.choices;
    const auto chosen = std::ranges::find(choices, is_boolean ? lower_case(text) : text);
    if (chosen == choices.end()) {
        throw Error(fmt::format("{} must be one of {}, not {}{}", in_quotes(parameter.name), comma_separated(choices),
                                in_quotes(text), did_you_mean(text, choices)));
    }
    return static_cast<double>(chosen - choices.begin());
}

}  // namespace

std::string Parameter::value_text() const {
    switch (type) {
        case Type::boolean: return value != 0 ? "true" : "false";
        case Type::choice: return choices.at(static_cast<std::size_t>(value));
        default: return fmt::format("{}", value);
    }
}

Recipe::Recipe(recipe::RecipeSpec spec)
    : spec_(std::make_shared<const recipe::RecipeSpec>(std::move(spec))),
      parameters_(spec_->parameters),
      seed_(spec_->seed) {}

Recipe Recipe::parse(std::string_view text, std::string origin) {
    return Recipe(recipe::read_recipe({text, std::move(origin)}));
}

Recipe Recipe::parse(std::string_view text, std::string origin, const std::filesystem::path& folder) {
    return Recipe(with_files_from(folder, recipe::read_recipe({text, std::move(origin)})));
}

Recipe Recipe::load(const std::filesystem::path& file) {
    const std::string text = read_file(file, recipe::largest_recipe_bytes + 1);
    if (formats::elevation_format(file.filename().string(), text)) {
        return Recipe(recipe::recipe_of_heightmap(file));
    }
    if (text.empty() && lower_case(file.extension().string()) != ".toml") {
        throw Error(fmt::format("'{}' is empty", printable(file.string())));
    }
    if (text.starts_with("PK\x03\x04") || (formats::is_gzip(text) && lower_case(file.extension().string()) == ".gz")) {
        throw Error(fmt::format("'{}' is an archive; unpack it first", printable(file.string())));
    }
    if (text.starts_with("VOX ") || formats::is_gzip(text)) {
        throw Error(fmt::format("'{}' looks like a model, not a world; 'fieldstone import' places it in one",
                                printable(file.string())));
    }
    if (text.starts_with("SQLite format 3")) {
        throw Error(fmt::format("'{}' looks like a save, not a recipe", printable(file.string())));
    }
    if (recipe::is_binary(text)) {
        throw Error(fmt::format("'{}' is no world: it is neither the text of a recipe nor {}", printable(file.string()),
                                formats::elevation_titles));
    }
    return parse(text, file.string(), file.parent_path());
}

Recipe Recipe::from_formula(std::string_view formula, const std::filesystem::path& folder) {
    return Recipe(with_files_from(folder, recipe::recipe_of_formula(formula)));
}

Recipe Recipe::from_formula(std::string_view formula) {
    return Recipe(recipe::recipe_of_formula(formula));
}

Recipe Recipe::from_generator(std::string_view generator) {
    return Recipe(recipe::recipe_of_generator(generator));
}

Recipe Recipe::built_in(std::string_view name) {
    for (const EmbeddedFile& file : embedded_worlds()) {
        if (world_name(file) == name) {
            return parse(file.text, std::string(file.name));
        }
    }
    throw Error(unknown_word("world", name, built_in_names()));
}

std::vector<std::string> Recipe::built_in_names() {
    std::vector<std::string> names;
    std::ranges::transform(embedded_worlds(), std::back_inserter(names), world_name);
    return names;
}

const std::string& Recipe::name() const {
    return spec_->name;
}

const std::string& Recipe::description() const {
    return spec_->description;
}

const std::string& Recipe::text() const {
    return spec_->source.text();
}

std::string Recipe::text_with_values() const {
    std::vector<std::pair<recipe::TextRange, std::string>> changes;
    if (seed_ != spec_->seed) {
        const bool is_written = spec_->seed_text.size > 0;
        const std::string_view line_end = text().find("\r\n") == std::string::npos ? "\n" : "\r\n";
        changes.emplace_back(spec_->seed_text,
                             is_written ? fmt::to_string(seed_) : fmt::format("{}seed = {}", line_end, seed_));
    }
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
        if (parameters_[i].value != spec_->parameters[i].value) {
            changes.emplace_back(spec_->value_texts[i], recipe::toml_value_of(parameters_[i]));
        }
    }
    std::ranges::sort(changes, std::greater(), [](const auto& change) { return change.first.start; });
    std::string rewritten = text();
    for (const auto& [text_range, value] : changes) {
        rewritten.replace(text_range.start, text_range.size, value);
    }
    return rewritten;
}

Recipe Recipe::with_text(std::string_view text) const {
    recipe::RecipeSpec spec = recipe::read_recipe({text, spec_->source.origin()});
    spec.folder = spec_->folder;
    recipe::gather_assets(spec, available_assets(*spec_));
    return Recipe(std::move(spec)).with_values_of(*this);
}

Recipe Recipe::with_values_of(const Recipe& earlier) const {
    Recipe edited = *this;
    const bool was_set = earlier.seed_ != earlier.spec_->seed;
    const bool names_none = seed_ == spec_->seed && spec_->seed_text.size == 0;
    edited.seed_ = seed_ == earlier.spec_->seed || (was_set && names_none) ? earlier.seed_ : seed_;
    std::map<std::string_view, std::size_t> index_by_name;
    for (std::size_t i = 0; i < earlier.parameters_.size(); ++i) {
        index_by_name[earlier.parameters_[i].name] = i;
    }
    for (Parameter& parameter : edited.parameters_) {
        const auto old = index_by_name.find(parameter.name);
        if (old == index_by_name.end() ||
            earlier.spec_->parameters[old->second].value_text() != parameter.value_text()) {
            continue;
        }
        try {
            parameter.value = parse_value(parameter, earlier.parameters_[old->second].value_text());
        } catch (const Error&) {
            continue;  // the edit does not allow the old value, so the text's value holds
        }
    }
    return edited;
}

Recipe Recipe::with_values_of_text() const {
    Recipe plain = *this;
    plain.parameters_ = spec_->parameters;
    plain.seed_ = spec_->seed;
    return plain;
}

Recipe Recipe::shape(std::string_view formula) const {
    Recipe shaped = *this;
    shaped.spec_ = std::make_shared<const recipe::RecipeSpec>(recipe::recipe_of_shape(formula, *spec_));
    return shaped;
}

const recipe::Assets& Recipe::assets() const {
    return spec_->assets;
}

Recipe Recipe::with_assets(const recipe::Assets& assets) const {
    Recipe supplied = *this;
    if (!assets.empty()) {
        recipe::RecipeSpec spec = *spec_;
        recipe::gather_assets(spec, available_assets(*spec_, assets));
        supplied.spec_ = std::make_shared<const recipe::RecipeSpec>(std::move(spec));
    }
    return supplied;
}

const Parameter& Recipe::parameter(std::string_view name) const {
    return parameters_[index_of_parameter(parameters_, name)];
}

void Recipe::set(std::string_view name, std::string_view value) {
    Parameter& changed = parameters_[index_of_parameter(parameters_, name)];
    changed.value = parse_value(changed, trimmed(value));
}

}  // namespace fieldstone
