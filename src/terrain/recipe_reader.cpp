// From a TOML document to a `RecipeSpec`.

#include <algorithm>
#include <limits>
#include <set>
#include <sstream>

#include <fmt/core.h>

#include "base/text.h"
#include "formula/compiler.h"
#include "formula/lexer.h"
#include "terrain/recipe_spec.h"
#include "terrain/toml_field.h"

namespace fieldstone::terrain {
namespace {

constexpr std::int64_t largest_integer = std::numeric_limits<std::int64_t>::max();

Block read_block(const Field& field) {
    const std::string name = field.text();
    try {
        return Block::named(name);
    } catch (const Error& error) {
        field.fail(error.what());
    }
}

std::vector<std::string> read_texts(const std::optional<Field>& field) {
    std::vector<std::string> texts;
    for (const Field& element : field ? field->elements() : std::vector<Field>()) {
        texts.push_back(element.text());
    }
    return texts;
}

/// A number, or `[low, high]`.
Range read_range(const std::optional<Field>& field, Range otherwise, int most) {
    if (!field) {
        return otherwise;
    }
    const std::vector<Field> ends = field->elements();
    if (ends.empty() || ends.size() > 2) {
        field->fail(fmt::format("{} must be a number or [lowest, highest]", in_quotes(field->name())));
    }
    const std::int64_t low = ends.front().integer(1, most);
    return {static_cast<int>(low), static_cast<int>(ends.back().integer(low, most))};
}

std::size_t read_choice(const Field& field, std::string_view what, std::span<const std::string> choices) {
    const auto chosen = std::ranges::find(choices, field.text());
    if (chosen == choices.end()) {
        field.fail(unknown_word(what, field.text(), choices));
    }
    return static_cast<std::size_t>(chosen - choices.begin());
}

void read_number_limits(const Field& table, const Field& value, Parameter& parameter) {
    table.allow_keys({"value", "min", "max", "step", "keys"});
    const auto read = [&](std::string_view key, double& into) {
        if (const auto field = table.find(key)) {
            into = field->number();
        }
    };
    read("min", parameter.min);
    read("max", parameter.max);
    read("step", parameter.step);
    if (parameter.step < 0) {
        table.find("step")->fail("'step' cannot be negative");
    }
    if (parameter.value < parameter.min || parameter.value > parameter.max) {
        value.fail(fmt::format("{} is outside the range of {}, {} to {}", parameter.value, in_quotes(parameter.name),
                               parameter.min, parameter.max));
    }
}

/// `name = value`, or `name = { value = ..., ... }`.
Parameter read_parameter(const Field& entry) {
    const bool is_table = entry.node().is_table();
    if (is_table) {
        entry.allow_keys({"value", "min", "max", "step", "choices", "keys"});
    }
    const Field value = is_table ? entry.require("value", "value = 1") : entry;
    Parameter parameter{.name = entry.name(), .keys = read_texts(is_table ? entry.find("keys") : std::nullopt)};

    if (is_table && entry.find("choices")) {
        entry.allow_keys({"value", "choices", "keys"});
        parameter.type = Parameter::Type::choice;
        parameter.choices = read_texts(entry.find("choices"));
        parameter.value = static_cast<double>(read_choice(value, "choice", parameter.choices));
        parameter.max = static_cast<double>(parameter.choices.size() - 1);
        parameter.step = 1;
    } else if (value.node().is_boolean()) {
        if (is_table) {
            entry.allow_keys({"value", "keys"});
        }
        parameter.type = Parameter::Type::boolean;
        parameter.value = value.node().value_or(false) ? 1 : 0;
        parameter.max = parameter.step = 1;
    } else {
        parameter.value = value.number();
        parameter.max = std::numeric_limits<double>::infinity();
        parameter.min = -parameter.max;
        if (is_table) {
            read_number_limits(entry, value, parameter);
        }
    }
    return parameter;
}

class RecipeReader {
public:
    explicit RecipeReader(RecipeSpec& spec) : spec_(spec) {}

    void read(const Field& root) {
        // The version comes first: a newer recipe's unknown keys are not the fault to report.
        const Field version = root.require("version", "the line: version = 1");
        if (version.node().value_or(std::int64_t{0}) > recipe_version) {
            version.fail(
                fmt::format("this recipe is for a newer Fieldstone; this one reads version {}", recipe_version));
        }
        if (!version.node().is_integer() || version.node().value_or(std::int64_t{0}) != recipe_version) {
            version.fail(fmt::format("'version' must be the number {}", recipe_version));
        }
        root.allow_keys(
            {"version", "name", "description", "seed", "params", "terms", "terrain", "paint", "trees", "spawn"});
        read_heading(root);
        read_names(root);
        read_terrain(root.require("terrain", "[terrain] and under it a line such as: solid = \"y < 0\""));
        for (const Field& rule : rules(root, "paint", most_paint_rules)) {
            read_paint(rule);
        }
        for (const Field& rule : rules(root, "trees", most_tree_rules)) {
            read_trees(rule);
        }
        const std::optional<Field> spawn = root.find("spawn");
        if (spawn) {
            spawn->allow_keys({"where"});
        }
        spec_.spawn = add_formula(spawn ? spawn->find("where") : std::nullopt, "true");
    }

private:
    static std::vector<Field> rules(const Field& root, std::string_view key, std::size_t most) {
        std::vector<Field> list = root.find(key) ? root.find(key)->elements() : std::vector<Field>();
        if (list.size() > most) {
            list[most].fail(fmt::format("a recipe is limited to {} [[{}]] rules", most, key));
        }
        return list;
    }

    void read_heading(const Field& root) {
        if (const auto name = root.find("name")) {
            spec_.name = name->text();
        }
        if (const auto description = root.find("description")) {
            spec_.description = description->text();
        }
        if (const auto seed = root.find("seed")) {
            spec_.seed = seed->integer(-largest_integer - 1, largest_integer);
        }
    }

    void read_names(const Field& root) {
        for (const Field& entry : root.find("params") ? root.find("params")->entries() : std::vector<Field>()) {
            claim_name(entry);
            spec_.parameters.push_back(read_parameter(entry));
        }
        for (const Field& entry : root.find("terms") ? root.find("terms")->entries() : std::vector<Field>()) {
            claim_name(entry);
            spec_.terms.push_back({entry.name(), add_formula(entry)});
        }
    }

    void claim_name(const Field& entry) {
        const std::string name = in_quotes(entry.name());
        if (!formula::is_name(entry.name())) {
            entry.fail_at_key(name +
                              " cannot be used in a formula; start with a letter, then use letters, digits and _");
        }
        if (formula::is_reserved(entry.name())) {
            entry.fail_at_key(name + " already has a meaning in formulas; choose another name");
        }
        if (!names_.insert(entry.name()).second) {
            entry.fail_at_key(name + " is both a parameter and a term; rename one");
        }
    }

    void read_terrain(const Field& table) {
        table.allow_keys({"solid", "water"});
        spec_.solid = add_formula(table.require("solid", "a line such as: solid = \"y < 0\""));
        spec_.water = add_formula(table.find("water"), "false");
    }

    void read_paint(const Field& rule) {
        rule.allow_keys({"block", "where"});
        const Field block = rule.require("block", "a line such as: block = \"sand\"");
        spec_.paints.push_back({read_block(block), add_formula(rule.find("where"), "true")});
    }

    void read_trees(const Field& rule) {
        rule.allow_keys({"shape", "trunk", "leaves", "height", "radius", "spacing", "on", "where"});
        const std::array<std::string, 5> shapes{"round", "cone", "umbrella", "palm", "column"};
        const auto block_or = [&](std::string_view key, std::string_view otherwise) {
            return rule.find(key) ? read_block(*rule.find(key)) : Block::named(otherwise);
        };
        TreeRule tree{.trunk = block_or("trunk", "log"),
                      .leaves = block_or("leaves", "leaves"),
                      .height = read_range(rule.find("height"), {5, 7}, tallest_trunk),
                      .radius = read_range(rule.find("radius"), {2, 3}, widest_crown_radius),
                      .spacing = rule.find("spacing") ? static_cast<int>(rule.find("spacing")->integer(2, 65'536)) : 8,
                      .where = add_formula(rule.find("where"), "true")};
        if (const auto shape = rule.find("shape")) {
            tree.shape = static_cast<TreeShape>(read_choice(*shape, "shape", shapes));
        }
        for (const Field& block : rule.find("on") ? rule.find("on")->elements() : std::vector<Field>()) {
            tree.on.push_back(read_block(block));
        }
        spec_.trees.push_back(std::move(tree));
    }

    /// A bare number or boolean stands for the formula that is just that.
    FormulaId add_formula(const std::optional<Field>& field, std::string_view otherwise = "") {
        if (!field) {
            spec_.formulas.push_back({std::string(otherwise)});
        } else if (field->node().is_boolean()) {
            spec_.formulas.push_back({field->node().value_or(false) ? "true" : "false", field->place()});
        } else if (field->node().is_number()) {
            spec_.formulas.push_back({fmt::format("{}", field->number()), field->place()});
        } else {
            spec_.formulas.push_back({field->text(), field->place()});
        }
        return static_cast<FormulaId>(spec_.formulas.size() - 1);
    }

    RecipeSpec& spec_;
    std::set<std::string> names_;
};

}  // namespace

RecipeSpec read_recipe(RecipeText source) {
    RecipeSpec spec{.source = std::move(source), .name = "Untitled"};
    const toml::table document = parse_toml(spec.source);
    RecipeReader(spec).read(Field(spec.source, document, "", {1, 1}));
    return spec;
}

RecipeSpec recipe_of_formula(std::string_view formula) {
    std::ostringstream text;
    text << "version = 1\nname = \"Formula\"\n\n[terrain]\nsolid = " << toml::value(std::string(formula)) << '\n';
    RecipeSpec spec = read_recipe(RecipeText(text.str(), "formula"));
    spec.formulas[spec.solid] = {std::string(formula)};  // faults are shown in the formula as it was typed
    return spec;
}

}  // namespace fieldstone::terrain
