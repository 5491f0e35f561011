#include "edit/command_text.h"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include "base/text.h"
#include "edit/words.h"
#include "fieldstone/error.h"
#include "fieldstone/moment.h"
#include "voxel/block_types.h"

namespace fieldstone::edit {
namespace {

std::vector<std::string> paste_options() {
    return {"rotate", "mirror", "skip-air"};
}

Command parse_set(Words& words) {
    const BlockPos position = words.position();
    return Fill{{position, position}, words.block()};
}

Command parse_sphere(Words& words) {
    const BlockPos centre = words.position_or_here();
    const std::string_view text = words.word("a radius");
    const std::optional<double> radius = parse_number(text);
    if (!radius || *radius < 0) {
        throw Error(fmt::format("the radius must be a number that is not negative, not {}", in_quotes(text)));
    }
    return Sphere{centre, *radius, words.block()};
}

Command parse_line(Words& words) {
    const auto [from, to] = words.two_positions();
    return Line{from, to, words.block()};
}

Command parse_paste(Words& words) {
    Paste paste{words.position_or_here()};
    while (!words.is_at_end()) {
        const std::string word = lower_case(words.word("an option"));
        const std::size_t equals = word.find('=');
        const std::string option = word.substr(0, equals).substr(word.starts_with("--") ? 2 : 0);
        const auto value = [&](std::string_view what) {
            return equals == std::string::npos ? lower_case(words.word(what)) : word.substr(equals + 1);
        };
        if (const bool is_angle = parse_number(word).has_value(); is_angle || option == "rotate") {
            paste.quarter_turns = (paste.quarter_turns + parse_quarter_turns(is_angle ? word : value("an angle"))) % 4;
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

Command parse_seed(Words& words) {
    const std::string_view text = words.word("a seed");
    SetSeed change;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), change.seed);
    if (error != std::errc() || end != text.data() + text.size()) {
        throw Error(fmt::format("the seed must be a whole number of at most 64 bits, not {}", in_quotes(text)));
    }
    return change;
}

Command parse_parameter(Words& words) {
    const std::string_view text = words.rest("a parameter");
    const std::size_t end = text.find('=') != std::string_view::npos ? text.find('=') : text.find_first_of(" \t");
    if (end == std::string_view::npos) {
        throw Error("a value is missing");
    }
    return SetParameter{std::string(trimmed(text.substr(0, end))), std::string(trimmed(text.substr(end + 1)))};
}

Command parse_recipe(Words& words) {
    const std::string name(words.rest("a recipe"));
    const bool is_built_in = std::ranges::count(Recipe::built_in_names(), name) > 0;
    return SetRecipe{is_built_in ? Recipe::built_in(name) : Recipe::load(name), /*keeps_values=*/true};
}

struct Grammar {
    Usage usage;
    Command (*parse)(Words& words);
};

// The arguments in braces are taken from left to right.
constexpr auto grammars = std::to_array<Grammar>({
    {{"set", "X,Y,Z BLOCK", "Sets one block"}, parse_set},
    {{"fill", "BOX BLOCK", "Fills a box"},
     [](Words& w) -> Command {
         return Fill{w.box(), w.block()};
     }},
    {{"replace", "BOX FROM TO", "Changes one kind of block to another"},
     [](Words& w) -> Command {
         return Replace{w.box(), w.block(), w.block()};
     }},
    {{"sphere", "X,Y,Z RADIUS BLOCK", "Fills a ball"}, parse_sphere},
    {{"line", "X,Y,Z X,Y,Z BLOCK", "Draws a straight line"}, parse_line},
    {{"sculpt", "BOX BLOCK FORMULA", "Fills a box where a formula of x, y and z holds"},
     [](Words& w) -> Command {
         return Sculpt{w.box(), w.block(), std::string(w.rest("a formula"))};
     }},
    {{"copy", "BOX", "Copies a box to the clipboard"}, [](Words& w) -> Command { return Copy{w.box()}; }},
    {{"paste", "X,Y,Z [rotate 90|180|270] [mirror x|y|z] [skip-air]", "Pastes with the lowest corner there"},
     parse_paste},
    {{"restore", "BOX", "Takes away all that was built in a box"},
     [](Words& w) -> Command { return Restore{w.box()}; }},
    {{"seed", "N", "Changes the seed"}, parse_seed},
    {{"param", "NAME VALUE", "Changes a parameter of the recipe"}, parse_parameter},
    {{"recipe", "NAME|FILE", "Changes the recipe; what was built or set stays"}, parse_recipe},
    {{"undo", "", "Takes back your last step"}, [](Words&) -> Command { return Undo{}; }},
    {{"redo", "", "Does an undone step again"}, [](Words&) -> Command { return Redo{}; }},
    {{"time", "[HH:MM|stop|run]", "Sets the time of day; also dawn, noon, dusk or midnight"},
     [](Words&) -> Command { throw Error("'time' builds nothing"); }},
    {{"season", "[NAME]", "Changes to spring, summer, autumn or winter"},
     [](Words&) -> Command { throw Error("'season' builds nothing"); }},
    {{"help", "[COMMAND]", "Lists the commands, or explains one"},
     [](Words&) -> Command { throw Error("'help' builds nothing"); }},
});

std::vector<std::string> names_of(std::span<const Usage> usages) {
    std::vector<std::string> names(usages.size());
    std::ranges::transform(usages, names.begin(), &Usage::name);
    return names;
}

std::string form_of(const Usage& usage) {
    return fmt::format("{}{}{}", usage.name, usage.arguments.empty() ? "" : " ", usage.arguments);
}

}  // namespace

std::span<const Usage> building_usages() {
    static constexpr auto usages = [] {
        std::array<Usage, grammars.size()> list;
        std::ranges::transform(grammars, list.begin(), &Grammar::usage);
        return list;
    }();
    return usages;
}

int parse_quarter_turns(std::string_view text) {
    for (int turns = -4; turns <= 4; ++turns) {
        if (text == std::to_string(90 * turns)) {
            return (turns + 4) % 4;
        }
    }
    throw Error(fmt::format("the rotation must be 90, 180 or 270 degrees, not {}", in_quotes(text)));
}

std::string_view arguments_of(std::string_view line) {
    line = trimmed(line);
    return trimmed(line.substr(std::min(line.find_first_of(" \t"), line.size())));
}

std::string command_name(std::string_view line) {
    line = trimmed(line);
    line.remove_prefix(std::min(line.find_first_not_of('/'), line.size()));
    return lower_case(line.substr(0, line.find_first_of(" \t")));
}

Command parse_command(std::string_view line, const Surroundings& surroundings) {
    const std::string name = command_name(line);
    for (const Grammar& grammar : grammars) {
        if (grammar.usage.name != name) {
            continue;
        }
        try {
            Words words(arguments_of(line), surroundings);
            Command command = grammar.parse(words);
            if (!words.is_at_end()) {
                throw Error(fmt::format("{} is one word too many", in_quotes(words.peek())));
            }
            return command;
        } catch (const Error& error) {
            throw Error(fmt::format("{}\nusage: {}", error.what(), form_of(grammar.usage)));
        }
    }
    throw Error(unknown_word("command", name, names_of(building_usages())));
}

std::string help_text(std::string_view line, std::span<const Usage> usages) {
    constexpr std::size_t form_width = 26;
    const std::string asked = command_name(arguments_of(line));
    std::string text;
    for (const Usage& usage : usages) {
        if (asked.empty() || asked == usage.name) {
            const std::string form = form_of(usage);
            const std::string gap = form.size() < form_width ? std::string(form_width - form.size(), ' ')
                                                             : '\n' + std::string(form_width, ' ');
            text += fmt::format("{}{}{}\n", form, gap, usage.summary);
        }
    }
    if (text.empty()) {
        throw Error(unknown_word("command", asked, names_of(usages)));
    }
    return text + "A BOX is two corners: 0,0,0:31,31,31. A BLOCK is a name or #rrggbb.";
}

std::vector<std::string> completions(std::string_view line, std::span<const Usage> usages) {
    const std::size_t gap = line.find_last_of(" \t");
    const std::string start = gap == std::string_view::npos ? command_name(line) : lower_case(line.substr(gap + 1));
    const std::string name = gap == std::string_view::npos ? "" : command_name(line.substr(0, gap));
    const auto usage = std::ranges::find(usages, name, &Usage::name);
    std::vector<std::string> words;
    if (name.empty() || name == "help") {
        words = names_of(usages);
    } else if (name == "paste") {
        words = paste_options();
    } else if (name == "time") {
        words = {"dawn", "noon", "dusk", "midnight", "stop", "run"};
    } else if (name == "season") {
        words = {season_names.begin(), season_names.end()};
    } else if (name == "recipe") {
        words = Recipe::built_in_names();
    } else if (name == "replace" || (usage != usages.end() && usage->arguments.find("BLOCK") != std::string::npos)) {
        for (const BlockType& type : block_types()) {
            words.emplace_back(type.name);
        }
    }
    std::erase_if(words, [&](const std::string& word) { return !word.starts_with(start); });
    std::ranges::sort(words);
    return words;
}

}  // namespace fieldstone::edit
