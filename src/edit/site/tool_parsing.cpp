#include "edit/site/tool_parsing.h"

#include <fmt/format.h>

#include "base/box_geometry.h"
#include "base/text.h"
#include "commands/parsing.h"
#include "edit/site/paint_parsing.h"
#include "edit/stroke.h"

namespace fieldstone::edit {
namespace {

/// One position or more. In the game, none stands for the player's own.
std::vector<BlockPos> parse_points(CommandArguments& words) {
    std::vector<BlockPos> points{words.position_or_here()};
    while (words.has_position_next()) {
        points.push_back(words.position());
        if (points.size() > most_points) {
            throw Error("that is too long: the limit for one command is " + counted(most_points, "position"));
        }
    }
    return points;
}

bool has_number_next(const CommandArguments& words) {
    return parse_number(words.peek()).has_value();
}

void parse_strength(CommandArguments& words, BrushSettings& brush, std::string_view what, int usual) {
    brush.strength = has_number_next(words) ? parse_count(words, what, 1, BrushSettings::most_strength) : usual;
}

void parse_growth(CommandArguments& words, BrushSettings& brush) {
    const auto& names = BrushSettings::growth_names;
    const auto index = std::ranges::find(names, lower_case(words.peek())) - names.begin();
    if (index == std::ssize(names)) {
        brush.paint.pattern = parse_pattern(words);
    } else {
        std::ignore = words.word("what to plant");
        brush.growth = static_cast<BrushSettings::Growth>(index + 1);
    }
}

/// All that comes between a brush's radius and its mask.
void parse_brush(CommandArguments& words, BrushSettings& brush, BlockPos first) {
    using enum BrushSettings::Kind;
    switch (brush.kind) {
        case flatten:
            brush.height =
                has_number_next(words) ? parse_count(words, "the height", -world_limit, world_limit) : first.y;
            return;
        case paint:
            parse_strength(words, brush, "the depth", 1);
            brush.paint.pattern = parse_pattern(words);
            return;
        case plant: parse_strength(words, brush, "the density", 5); return parse_growth(words, brush);
        case free: brush.paint.pattern = parse_pattern(words); return;
        case flood: brush.paint = blocks::water; return;
        default: return parse_strength(words, brush, "the strength", 3);
    }
}

/// Takes the rest of the line: a formula, and the formula of any `where` after it.
std::pair<std::string, std::string> parse_shape(CommandArguments& words) {
    constexpr std::string_view mask_word = " where ";
    const auto formula_in = [](std::string_view text) {
        CommandArguments part(text);
        part.allow_comment();
        return std::string(part.rest("a formula"));
    };
    const std::string_view both = words.unread().substr(0, words.unread().find(" # "));
    const std::size_t end = both.find(mask_word);
    std::ignore = words.rest("a formula");
    std::string shape = formula_in(both.substr(0, end));
    return {shape, end == std::string_view::npos ? "" : formula_in(both.substr(end + mask_word.size()))};
}

/// A distance and a direction, or an offset on all three axes.
glm::ivec3 parse_step(CommandArguments& words) {
    if (words.has_position_next()) {
        if (words.peek().find('~') != std::string_view::npos) {
            throw Error("an offset counts from the box already, so it takes no '~'");
        }
        return offset_between({}, words.position());
    }
    const int distance = parse_count(words, "the distance", -world_limit, world_limit);
    return normal_of(parse_direction(words)) * distance;
}

/// With one position alone, that is the offset, and the box is the selection.
Box parse_box_to_move(CommandArguments& words) {
    if (CommandArguments ahead = words; ahead.has_position_next() && ahead.peek().find(':') == std::string_view::npos) {
        try {
            std::ignore = ahead.position();
        } catch (const Error&) {
            return words.box();
        }
        if (ahead.is_at_end() || lower_case(ahead.peek()) == "skip-air") {
            return CommandArguments("", words.surroundings()).box();
        }
    }
    return words.box();
}

}  // namespace

Operation parse_solid(CommandArguments& words, Solid::Kind kind) {
    Solid solid{.kind = kind, .box = words.box(), .is_hollow = kind <= Solid::Kind::walls};
    solid.paint = parse_paint(words, {{"hollow", [&] { solid.is_hollow = true; }},
                                      {"along", [&] { solid.towards = parse_direction(words); }}});
    return solid;
}

Operation parse_roof(CommandArguments& words) {
    Roof roof{words.box()};
    bool is_open = false;
    roof.paint = parse_paint(
        words, {{"along", [&] { roof.ridge = static_cast<Axis>(axis_of(parse_direction(words))); }},
                {"overhang", [&] { roof.overhang = parse_count(words, "the overhang", 0, Roof::most_overhang); }},
                {"gables", [&] { roof.gables = words.block(); }},
                {"open", [&] { is_open = true; }}});
    if (roof.ridge == Axis::y) {
        throw Error("a ridge runs along x or z");
    }
    roof.gables = is_open ? std::nullopt : std::optional(roof.gables.value_or(roof.paint.block().material()));
    return roof;
}

Operation parse_path(CommandArguments& words) {
    Path path{parse_points(words), parse_count(words, "the width", 1, Path::most_width)};
    path.paint = parse_paint(words, {{"floating", [&] { path.is_floating = true; }}});
    return path;
}

Operation parse_dabs(CommandArguments& words, BrushSettings::Kind kind) {
    Dabs dabs;  // within braces, GCC 12 destroys the brush twice if the points throw
    dabs.points = parse_points(words);
    BrushSettings& brush = dabs.brush;
    brush.kind = kind;
    brush.radius = parse_count(words, "the radius", 0, brush.most_radius());
    parse_brush(words, brush, dabs.points.front());
    std::vector<CommandOption> options;
    if (kind == BrushSettings::Kind::flood) {
        options.push_back({"with", [&] { brush.paint.pattern = parse_pattern(words); }});
    }
    std::string where;
    if (kind == BrushSettings::Kind::free) {
        options.push_back({"shape", [&] { std::tie(brush.shape, where) = parse_shape(words); }});
    }
    brush.paint.mask = parse_mask_and_options(words, options);
    brush.paint.mask.formula += where;
    return dabs;
}

Operation parse_transform(CommandArguments& words, Transform::Kind kind) {
    Transform transform{kind, kind == Transform::Kind::move ? parse_box_to_move(words) : words.box()};
    if (kind == Transform::Kind::move) {
        transform.step = parse_step(words);
    } else if (kind == Transform::Kind::stack) {
        std::ignore = checked_stacks(transform.box);  // so that its sides can be counted
        transform.copies = parse_count(words, "the number of copies", 1, Transform::most_copies);
        transform.step = normal_of(parse_direction(words)) * dimensions_of(transform.box);
    } else if (kind == Transform::Kind::turn) {
        transform.quarter_turns = commands::parse_quarter_turns(words.word("an angle"));
    } else {
        transform.mirrored[static_cast<int>(parse_axis(words))] = true;
    }
    if (lower_case(words.peek()) == "skip-air") {
        std::ignore = words.word("an option");
        transform.skips_air = true;
    }
    return transform;
}

std::vector<std::string> plant_completions() {
    std::vector<std::string> words = paint_completions();
    words.insert(words.end(), BrushSettings::growth_names.begin(), BrushSettings::growth_names.end());
    return words;
}

}  // namespace fieldstone::edit
