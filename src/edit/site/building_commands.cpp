#include "edit/site/building_commands.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/lookup.h"
#include "base/text.h"
#include "commands/parsing.h"
#include "edit/site/paint_parsing.h"
#include "edit/site/site_state.h"
#include "edit/site/tool_parsing.h"
#include "fieldstone/error.h"
#include "fieldstone/moment.h"
#include "fieldstone/site.h"

namespace fieldstone {
namespace edit {
namespace {

std::vector<std::string> paste_options() {
    return {"rotate", "mirror", "skip-air"};
}

/// With a box or a selection in the place of its position, it fills that, as WorldEdit's does.
Operation parse_set(CommandArguments& words) {
    CommandArguments ahead = words;
    if (words.has_position_next() ? words.peek().find(':') == std::string_view::npos
                                  : !words.surroundings().selection) {
        const BlockPos position = ahead.position();
        if (!ahead.has_position_next() && !ahead.unread().starts_with(':')) {
            words = ahead;
            return Fill{{position, position}, parse_paint(words)};
        }
    }
    return Fill{words.box(), parse_paint(words)};
}

Operation parse_sphere(CommandArguments& words) {
    const BlockPos centre = words.position_or_here();
    const std::string_view text = words.word("a radius");
    const std::optional<double> radius = parse_number(text);
    if (!radius || *radius < 0) {
        throw Error(fmt::format("the radius must be a number that is not negative, not {}", in_quotes(text)));
    }
    Sphere sphere{centre, *radius};
    sphere.paint = parse_paint(words, {{"hollow", [&] { sphere.is_hollow = true; }}});
    return sphere;
}

Operation parse_line(CommandArguments& words) {
    const auto [from, to] = words.two_positions();
    return Line{from, to, parse_paint(words)};
}

Operation parse_replace(CommandArguments& words) {
    const Box box = words.box();
    const std::vector<BlockFilter> from = parse_filters(words);
    Paint paint = parse_paint(words);
    if (from.size() == 1) {
        return Replace{box, from.front(), paint};
    }
    if (!paint.mask.only.empty()) {
        throw Error("the blocks to replace are listed already, so leave out 'only'");
    }
    paint.mask.only = from;
    return Fill{box, paint};
}

/// The formula takes the rest of the line, so any mask comes before it.
Operation parse_sculpt(CommandArguments& words) {
    Sculpt sculpt{words.box()};
    sculpt.paint.pattern = parse_pattern(words);
    while (lower_case(words.peek()) != "where" && parse_mask_part(words, sculpt.paint.mask)) {
    }
    if (lower_case(words.peek()) == "where") {
        std::ignore = words.word("a formula");
    }
    sculpt.formula = words.rest("a formula");
    return sculpt;
}

template <auto Parse, auto Kind>
Operation parse_kind(CommandArguments& words) {
    return Parse(words, Kind);
}

std::vector<std::string> direction_names() {
    return {"up", "down", "north", "south", "east", "west", "skip-air"};
}

Operation parse_paste(CommandArguments& words) {
    Paste paste{words.position_or_here()};
    while (!words.is_at_end()) {
        const std::string word = lower_case(words.word("an option"));
        const std::size_t equals = word.find('=');
        const std::string option = word.substr(0, equals).substr(word.starts_with("--") ? 2 : 0);
        const auto value = [&](std::string_view what) {
            return equals == std::string::npos ? lower_case(words.word(what)) : word.substr(equals + 1);
        };
        if (const bool is_angle = parse_number(word).has_value(); is_angle || option == "rotate") {
            paste.quarter_turns =
                (paste.quarter_turns + commands::parse_quarter_turns(is_angle ? word : value("an angle"))) % 4;
        } else if (option == "mirror") {
            const std::string axis = value("an axis");
            if (axis != "x" && axis != "y" && axis != "z") {
                throw Error(fmt::format("the axis to mirror must be x, y or z, not {}", in_quotes(axis)));
            }
            paste.mirrored[axis[0] - 'x'] = true;
        } else if (option == "skip-air" && equals == std::string::npos) {
            paste.skips_air = true;
        } else {
            throw Error(unknown_word("option", word, paste_options()));
        }
    }
    return paste;
}

Operation parse_seed(CommandArguments& words) {
    const std::string_view text = words.word("a seed");
    const std::optional<std::int64_t> seed = parse_whole_number(text);
    if (!seed) {
        throw Error(fmt::format("the seed must be a whole number of at most 64 bits, not {}", in_quotes(text)));
    }
    return SetSeed{*seed};
}

Operation parse_parameter(CommandArguments& words) {
    const std::string_view text = words.rest("a parameter");
    const std::size_t end = text.find('=') != std::string_view::npos ? text.find('=') : text.find_first_of(" \t");
    if (end == std::string_view::npos) {
        throw Error("a value is missing");
    }
    return SetParameter{std::string(trimmed(text.substr(0, end))), std::string(trimmed(text.substr(end + 1)))};
}

Operation parse_recipe(CommandArguments& words) {
    const std::string whole(words.unread());  // a file's name may look as if it had a comment
    const std::string_view typed = words.rest("a recipe");
    std::error_code ignored;
    const std::string name(std::filesystem::exists(whole, ignored) ? whole : typed);
    const bool is_built_in = std::ranges::count(Recipe::built_in_names(), name) > 0;
    return SetRecipe{is_built_in ? Recipe::built_in(name) : Recipe::load(name), /*keeps_values=*/true};
}

/// A `CommandEntry` whose handler only parses an operation and submits it.
struct BuildingCommand {
    std::string_view name;
    std::string_view arguments;
    std::string_view help;
    Operation (*parse)(CommandArguments& words);
    std::vector<std::string> (*completions)() = nullptr;
    PlayerRole role = PlayerRole::builder;

    [[nodiscard]] Operation parse_all(CommandArguments& words) const {
        words.allow_comment();
        Operation operation = parse(words);
        words.finish();
        return operation;
    }
};

// The arguments in braces are taken from left to right.
// clang-format off
constexpr auto building_commands = std::to_array<BuildingCommand>({
    {"set", "X,Y,Z BLOCK", "Sets one block", parse_set, paint_completions},
    {"fill", "BOX BLOCK", "Fills a box",
     [](CommandArguments& w) -> Operation { return Fill{w.box(), parse_paint(w)}; }, paint_completions},
    {"replace", "BOX FROM TO", "Changes one kind of block to another", parse_replace, paint_completions},
    {"walls", "BOX BLOCK", "Builds the four walls of a box", parse_kind<parse_solid, Solid::Kind::walls>, paint_completions},
    {"hollow", "BOX BLOCK", "Builds the six sides of a box", parse_kind<parse_solid, Solid::Kind::box>, paint_completions},
    {"sphere", "X,Y,Z RADIUS BLOCK [hollow]", "Fills a ball", parse_sphere, paint_completions},
    {"ellipsoid", "BOX BLOCK [hollow]", "Fills the ball or egg that fits a box",
     parse_kind<parse_solid, Solid::Kind::ellipsoid>, paint_completions},
    {"cylinder", "BOX BLOCK [hollow] [along AXIS]", "Fills the cylinder that fits a box",
     parse_kind<parse_solid, Solid::Kind::cylinder>, paint_completions},
    {"cone", "BOX BLOCK [hollow] [along DIRECTION]", "Fills the cone that fits a box",
     parse_kind<parse_solid, Solid::Kind::cone>, paint_completions},
    {"pyramid", "BOX BLOCK [hollow] [along DIRECTION]", "Fills the pyramid that fits a box",
     parse_kind<parse_solid, Solid::Kind::pyramid>, paint_completions},
    {"roof", "BOX BLOCK [along x|z] [overhang N] [gables BLOCK] [open]", "Builds a pitched roof of stairs on a box's lowest layer",
     parse_roof, paint_completions},
    {"line", "X,Y,Z X,Y,Z BLOCK", "Draws a straight line", parse_line, paint_completions},
    {"path", "X,Y,Z... WIDTH BLOCK [floating]", "Lays a path on the ground, along a curve", parse_path, paint_completions},
    {"sculpt", "BOX BLOCK FORMULA", "Fills a box where a formula of x, y and z holds", parse_sculpt, paint_completions},
    {"raise", "X,Y,Z... RADIUS [STRENGTH]", "Raises the ground", parse_kind<parse_dabs, BrushSettings::Kind::raise>},
    {"lower", "X,Y,Z... RADIUS [STRENGTH]", "Lowers the ground", parse_kind<parse_dabs, BrushSettings::Kind::lower>},
    {"flatten", "X,Y,Z... RADIUS [HEIGHT]", "Levels the ground, and clears its trees",
     parse_kind<parse_dabs, BrushSettings::Kind::flatten>},
    {"smooth", "X,Y,Z... RADIUS [STRENGTH]", "Smooths the ground", parse_kind<parse_dabs, BrushSettings::Kind::smooth>},
    {"roughen", "X,Y,Z... RADIUS [STRENGTH]", "Roughens the ground", parse_kind<parse_dabs, BrushSettings::Kind::roughen>},
    {"paint", "X,Y,Z... RADIUS [DEPTH] BLOCK", "Paints the surface of the ground",
     parse_kind<parse_dabs, BrushSettings::Kind::paint>, paint_completions},
    {"flood", "X,Y,Z RADIUS [with BLOCK]", "Fills a hollow with water, up to its rim",
     parse_kind<parse_dabs, BrushSettings::Kind::flood>, paint_completions},
    {"plant", "X,Y,Z... RADIUS [DENSITY] TREE|BLOCK|clipboard", "Scatters trees, plants or the clipboard",
     parse_kind<parse_dabs, BrushSettings::Kind::plant>, plant_completions},
    {"brush", "X,Y,Z... RADIUS BLOCK [shape FORMULA]", "Stamps a ball, or a formula of x, y, z and size, at each position",
     parse_kind<parse_dabs, BrushSettings::Kind::free>, paint_completions},
    {"move", "BOX DX,DY,DZ|N DIRECTION [skip-air]", "Moves the blocks of a box",
     parse_kind<parse_transform, Transform::Kind::move>, direction_names},
    {"stack", "BOX N DIRECTION [skip-air]", "Repeats the blocks of a box",
     parse_kind<parse_transform, Transform::Kind::stack>, direction_names},
    {"turn", "BOX 90|180|270 [skip-air]", "Turns the blocks of a box about its middle",
     parse_kind<parse_transform, Transform::Kind::turn>},
    {"mirror", "BOX x|y|z [skip-air]", "Mirrors the blocks of a box", parse_kind<parse_transform, Transform::Kind::mirror>},
    {"copy", "BOX", "Copies a box to the clipboard", [](CommandArguments& w) -> Operation { return Copy{w.box()}; }},
    {"paste", "X,Y,Z [rotate 90|180|270] [mirror x|y|z] [skip-air]", "Pastes with the lowest corner there",
     parse_paste, paste_options},
    {"restore", "BOX", "Takes away all that was built in a box",
     [](CommandArguments& w) -> Operation { return Restore{w.box()}; }},
    {"use", "X,Y,Z", "Opens or closes a door, gate or trapdoor",
     [](CommandArguments& w) -> Operation { return Use{w.position()}; }, nullptr, PlayerRole::visitor},
    {"seed", "N", "Changes the seed", parse_seed, nullptr, PlayerRole::admin},
    {"param", "NAME VALUE", "Changes a parameter of the recipe", parse_parameter, nullptr, PlayerRole::admin},
    {"recipe", "NAME|FILE", "Changes the recipe; what was built or set stays",
     parse_recipe, Recipe::built_in_names, PlayerRole::admin},
    {"undo", "", "Takes back your last step", [](CommandArguments&) -> Operation { return Undo{}; }},
    {"redo", "", "Does an undone step again", [](CommandArguments&) -> Operation { return Redo{}; }},
});
// clang-format on

const BuildingCommand* building_command_in(std::string_view line) {
    return find_row(building_commands, commands::name_in(line), &BuildingCommand::name);
}

}  // namespace

void add_building_commands(CommandTable& table) {
    for (const BuildingCommand& command : building_commands) {
        const auto handler = [&command](CommandCall& call) {
            Operation operation = command.parse_all(call.arguments);
            call.site().state()->submit(std::move(operation), call.defer());
            return std::string();
        };
        table.add({std::string(command.name), std::string(command.arguments), std::string(command.help), command.role,
                   handler, command.completions});
    }
}

Operation parse_operation(std::string_view line, const Surroundings& surroundings) {
    const BuildingCommand* const command = building_command_in(line);
    if (command == nullptr) {
        throw Error(in_quotes(commands::name_in(line)) + " is no building command");
    }
    CommandArguments words(commands::arguments_in(line), surroundings);
    return command->parse_all(words);
}

bool may_read_files(std::string_view line) {
    const BuildingCommand* const command = building_command_in(line);
    return command != nullptr && command->role == PlayerRole::admin;
}

}  // namespace edit

bool Site::only_builds(std::string_view command) {
    const edit::BuildingCommand* const found = edit::building_command_in(command);
    return found != nullptr && found->role != PlayerRole::admin && found->name != "undo" && found->name != "redo";
}

double Site::blocks_covered_by(std::string_view command) {
    const auto volume = [](const auto& operation) {
        if constexpr (requires { operation.box; }) {
            return volume_of(operation.box);
        } else if constexpr (requires { operation.radius; }) {
            return 8 * operation.radius * operation.radius * operation.radius;
        } else if constexpr (requires { operation.brush; }) {
            const double side = 2 * operation.brush.radius + 1;
            return side * side * side * static_cast<double>(operation.points.size());
        } else {
            return 0.0;
        }
    };
    if (edit::may_read_files(command)) {
        return 0;
    }
    try {
        return std::visit(volume, edit::parse_operation(command));
    } catch (const Error&) {
        return 0;
    }
}

}  // namespace fieldstone
