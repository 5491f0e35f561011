// From a TOML document to a `RecipeSpec`.

#include <algorithm>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "base/text.h"
#include "formula/syntax/lexer.h"
#include "formula/syntax/vocabulary.h"
#include "recipe/climate.h"
#include "recipe/parameter_reader.h"

namespace fieldstone::recipe {
namespace {

constexpr std::int64_t largest_integer = std::numeric_limits<std::int64_t>::max();

BlockFilter read_filter(const Field& field) {
    const std::string name = field.text();
    try {
        return BlockFilter(name);
    } catch (const Error& error) {
        field.fail(error.what());
    }
}

Block read_block(const Field& field) {
    return read_filter(field).block();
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

std::uint32_t read_colour(const std::optional<Field>& field, std::uint32_t otherwise) {
    const std::optional<std::uint32_t> colour = field ? parse_colour(field->text()) : otherwise;
    if (!colour) {
        field->fail(fmt::format("{} must be a colour such as \"#ff8800\"", in_quotes(field->name())));
    }
    return *colour;
}

class RecipeReader {
public:
    explicit RecipeReader(RecipeSpec& spec) : spec_(spec) {}

    void read(const Field& root) {
        // The version comes first: a newer recipe's unknown keys are not the fault to report.
        const Field version = root.require("version", "the line: version = 2");
        if (version.node().value_or(std::int64_t{0}) > recipe_version) {
            version.fail(
                fmt::format("this recipe is for a newer Fieldstone; this one reads version {}", recipe_version));
        }
        if (!version.node().is_integer() || version.node().value_or(std::int64_t{0}) < 1) {
            version.fail(fmt::format("'version' must be the number {}", recipe_version));
        }
        spec_.version = version.node().value_or(recipe_version);
        root.allow_keys({"version", "name", "description", "seed", "params", "terms", "terrain", "paint", "trees",
                         "plants", "sky", "spawn", "thumbnail"});
        read_heading(root, version);
        read_names(root);
        read_terrain(root.require("terrain", "[terrain] and under it a line such as: solid = \"y < 0\""));
        refuse_with_generator(root, {"paint", "trees", "plants"});
        read_paints(rules(root, "paint", most_paint_rules));
        for (const Field& rule : rules(root, "trees", most_tree_rules)) {
            read_trees(rule);
        }
        for (const Field& rule : rules(root, "plants", most_plant_rules)) {
            read_plants(rule);
        }
        if (const auto sky = root.find("sky")) {
            read_sky(*sky);
        }
        read_spawn(root.find("spawn"));
        if (const auto thumbnail = root.find("thumbnail")) {
            thumbnail->allow_keys({"at", "look", "view"});
            spec_.thumbnail_view = add_if_given(thumbnail->find("view"));
            spec_.thumbnail = read_viewpoint(*thumbnail);
        }
    }

private:
    static std::vector<Field> rules(const Field& root, std::string_view key, std::size_t most) {
        std::vector<Field> list = root.find(key) ? root.find(key)->elements() : std::vector<Field>();
        if (list.size() > most) {
            list[most].fail(fmt::format("a recipe is limited to {} [[{}]] rules", most, key));
        }
        return list;
    }

    void read_heading(const Field& root, const Field& version) {
        if (const auto name = root.find("name")) {
            spec_.name = name->text();
        }
        if (const auto description = root.find("description")) {
            spec_.description = description->text();
        }
        if (const auto seed = root.find("seed")) {
            spec_.seed = seed->integer(-largest_integer - 1, largest_integer);
            spec_.seed_text = seed->text_range();
        } else {
            const std::string& text = spec_.source.text();
            spec_.seed_text.start = std::min(text.find_first_of("\r\n", version.text_range().start), text.size());
        }
    }

    void read_names(const Field& root) {
        for (const Field& entry : root.find("params") ? root.find("params")->entries() : std::vector<Field>()) {
            claim_name(entry, entry.name());
            spec_.parameters.push_back(read_parameter(entry));
            spec_.value_texts.push_back((entry.node().is_table() ? entry.require("value", "") : entry).text_range());
        }
        for (const Field& entry : root.find("terms") ? root.find("terms")->entries() : std::vector<Field>()) {
            spec_.terms.push_back(read_term(entry));
        }
    }

    /// The key of a function is its name and its parameters: "ring(r, h)".
    TermSpec read_term(const Field& entry) {
        const std::string_view key = entry.name();
        const std::size_t open = key.ends_with(')') ? key.find('(') : std::string_view::npos;
        TermSpec term{std::string(open == std::string_view::npos ? key : trimmed(key.substr(0, open))),
                      add_formula(entry)};
        claim_name(entry, term.name);
        std::set<std::string_view> taken;
        for (std::size_t comma = open; comma < key.size() - 1;) {
            const std::size_t start = comma + 1;
            comma = std::min(key.find(',', start), key.size() - 1);
            const std::string_view name = trimmed(key.substr(start, comma - start));
            require_name(entry, name, /*may_be_coordinate=*/true);
            if (!taken.insert(name).second) {
                entry.fail_at_key("this function has two parameters called " + in_quotes(name));
            }
            term.parameters.emplace_back(name);
        }
        return term;
    }

    void require_name(const Field& entry, std::string_view name, bool may_be_coordinate) const {
        if (!formula::is_name(name, spec_.version)) {
            entry.fail_at_key(in_quotes(name) +
                              " cannot be used in a formula; start with a letter, then use letters, digits and _");
        }
        if (formula::is_reserved(name) && !(may_be_coordinate && formula::is_coordinate(name))) {
            entry.fail_at_key(in_quotes(name) + " already has a meaning in formulas; choose another name");
        }
    }

    void claim_name(const Field& entry, const std::string& name) {
        require_name(entry, name, /*may_be_coordinate=*/false);
        if (!names_.insert(name).second) {
            entry.fail_at_key(in_quotes(name) + " is the name of another parameter or term; rename one");
        }
    }

    void read_terrain(const Field& table) {
        table.allow_keys({"solid", "water", "period", "scale", "up", "generator"});
        if (const auto generator = table.find("generator")) {
            spec_.generator = add_name(*generator);
            return refuse_with_generator(table, {"solid", "water", "period", "scale", "up"});
        }
        spec_.solid = add_formula(table.require("solid", "a line such as: solid = \"y < 0\""));
        spec_.water = add_formula(table.find("water"), "false");
        spec_.period = add_if_given(table.find("period"));
        spec_.scale = add_if_given(table.find("scale"));
        if (const std::optional<Field> up = table.find("up")) {
            spec_.is_z_up = up->choice("axis", std::array<std::string, 4>{"y", "z", "Y", "Z"}) % 2 == 1;
        }
    }

    void refuse_with_generator(const Field& table, std::initializer_list<std::string_view> keys) const {
        for (const std::string_view key : keys) {
            if (const std::optional<Field> field = table.find(key); field && spec_.generator) {
                field->fail_at_key(
                    fmt::format("a recipe with a 'generator' has no '{}': the generator decides that", key));
            }
        }
    }

    void read_paints(std::span<const Field> list) {
        std::ranges::for_each(list, [&](const Field& rule) { read_paint(rule); });
        const auto always = std::ranges::find_if(list, [](const Field& rule) { return !rule.find("where"); });
        if (list.end() - always < 2) {
            return;
        }
        try {
            always->fail(
                "this paint rule has no 'where', so the rules after it never apply; give it one, or put it last");
        } catch (const TextError& error) {
            if (spec_.version > 1) {
                throw;
            }
            spec_.outdated.push_back(error);
        }
    }

    void read_paint(const Field& rule) {
        rule.allow_keys({"block", "colour", "where"});
        PaintRule paint{.where = add_formula(rule.find("where"), "true")};
        const std::optional<Field> colour = rule.find("colour");
        if (!colour) {
            paint.block = read_block(rule.require("block", "a line such as: block = \"sand\""));
        } else if (rule.find("block")) {
            colour->fail_at_key("a rule has either a 'block' or a 'colour', not both");
        } else if (colour->text().starts_with('#')) {
            paint.block = read_block(*colour);
        } else {
            paint.colour = add_formula(colour);
        }
        spec_.paints.push_back(paint);
    }

    void read_trees(const Field& rule) {
        rule.allow_keys(
            {"shape", "trunk", "leaves", "height", "radius", "spacing", "on", "where", "model", "turn", "anchor"});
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
            tree.shape = static_cast<TreeShape>(shape->choice("shape", shapes));
        }
        for (const Field& block : rule.find("on") ? rule.find("on")->elements() : std::vector<Field>()) {
            tree.on.push_back(read_filter(block));
        }
        read_model(rule, tree);
        spec_.trees.push_back(std::move(tree));
    }

    void read_model(const Field& rule, TreeRule& tree) {
        const std::optional<Field> model = rule.find("model");
        const std::optional<Field> turn = rule.find("turn");
        const std::optional<Field> anchor = rule.find("anchor");
        if (!model) {
            if (turn) {
                turn->fail_at_key("'turn' is for a rule with a 'model'");
            }
            if (anchor) {
                anchor->fail_at_key("'anchor' is for a rule with a 'model'");
            }
            return;
        }
        if (anchor && spec_.version == 1) {
            anchor->fail_at_key("'anchor' needs version = 2; version 1 ignores every model's offset");
        }
        for (const char* const key : {"shape", "trunk", "leaves", "height", "radius"}) {
            if (const std::optional<Field> field = rule.find(key)) {
                field->fail_at_key(fmt::format("a rule with a 'model' has no '{}': the model decides that", key));
            }
        }
        tree.model = add_name(*model);
        tree.may_turn = !turn || turn->boolean();
        tree.has_shapes = spec_.version > 1;
        tree.uses_anchor = spec_.version > 1 && (!anchor || anchor->boolean());
        tree.spacing = rule.find("spacing") ? tree.spacing : 0;
    }

    void read_plants(const Field& rule) {
        rule.allow_keys({"block", "on", "chance", "where"});
        PlantRule plants{.block = read_block(rule.require("block", "a line such as: block = \"tall_grass\"")),
                         .chance = add_formula(rule.find("chance"), "0.1"),
                         .where = add_formula(rule.find("where"), "true")};
        for (const Field& field : rule.find("on") ? rule.find("on")->elements() : std::vector<Field>()) {
            const Block soil = plants.on.emplace_back(read_filter(field)).block();
            if (!soil.is_solid() || soil.kind() == Block::Kind::coloured) {
                field.fail("plants grow only on solid blocks that have a name");
            }
        }
        if (plants.on.empty()) {
            plants.on.emplace_back("grass");
        }
        spec_.plants.push_back(std::move(plants));
    }

    void read_sky(const Field& table) {
        table.allow_keys(
            {"horizon", "zenith", "sun", "visibility", "open", "ceiling", "ambient", "snow_lines", "climate"});
        spec_.sky.horizon = read_colour(table.find("horizon"), spec_.sky.horizon);
        spec_.sky.zenith = read_colour(table.find("zenith"), spec_.sky.zenith);
        if (const auto sun = table.find("sun")) {
            spec_.sky.has_sun = sun->boolean();
        }
        if (const auto open = table.find("open")) {
            spec_.is_open = open->boolean();
        }
        if (const auto climate = table.find("climate")) {
            spec_.sky.climate = read_climate(*climate);
        }
        spec_.visibility = add_if_given(table.find("visibility"));
        spec_.ceiling = add_if_given(table.find("ceiling"));
        spec_.ambient = add_if_given(table.find("ambient"));
        spec_.snow_lines = add_formulas<4>(table.find("snow_lines"), "[spring, summer, autumn, winter]");
    }

    void read_spawn(const std::optional<Field>& table) {
        if (table) {
            table->allow_keys({"where", "at", "look"});
            refuse_with_generator(*table, {"where"});
            if (const auto where = table->find("where"); where && table->find("at")) {
                where->fail_at_key("give either 'where', to start on the ground, or 'at', to start in flight");
            }
            spec_.start = read_viewpoint(*table);
        }
        spec_.spawn = add_formula(table ? table->find("where") : std::nullopt, "true");
    }

    ViewpointSpec read_viewpoint(const Field& table) {
        return {add_formulas<3>(table.find("at"), "[x, y, z]"), add_formulas<2>(table.find("look"), "[yaw, pitch]")};
    }

    template <std::size_t Count>
    std::optional<std::array<FormulaId, Count>> add_formulas(const std::optional<Field>& field, std::string_view form) {
        if (!field) {
            return std::nullopt;
        }
        const std::vector<Field> elements = field->elements();
        if (elements.size() != Count) {
            field->fail(fmt::format("{} must be {}", in_quotes(field->name()), form));
        }
        std::array<FormulaId, Count> formulas{};
        std::ranges::transform(elements, formulas.begin(), [&](const Field& element) { return add_formula(element); });
        return formulas;
    }

    std::optional<FormulaId> add_if_given(const std::optional<Field>& field) {
        return field ? std::optional(add_formula(field)) : std::nullopt;
    }

    /// A name is kept among the formulas, so that a fault that is found later can point at it.
    FormulaId add_name(const Field& field) {
        spec_.formulas.push_back({field.text(), field.place()});
        return static_cast<FormulaId>(spec_.formulas.size() - 1);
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
        spec_.formulas.back().version = spec_.version;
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

}  // namespace fieldstone::recipe
