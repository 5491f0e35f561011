#include "sandbox/building/player_commands.h"

#include <fmt/format.h>

#include "base/boxes.h"
#include "base/coordinates.h"
#include "base/text.h"

namespace fieldstone::sandbox {
namespace {

/// What starts as a number does is taken for a position, unless a place has that name.
std::string run_tp(Places& places, Gameplay& gameplay, CommandArguments& words) {
    if (words.is_at_end()) {
        throw Error("a position or a place is missing");
    }
    const std::string_view name = CommandArguments(words).rest("a place");
    if (places.has(name) || words.peek().find_first_of("0123456789+-~") != 0) {
        return "tp: " + places.go_to(name);
    }
    const BlockPos position = words.position();
    words.finish();
    gameplay.teleport(corner_of(position) + glm::dvec3(0.5, 0, 0.5));
    return "tp: " + to_text(position);
}

std::string run_mark(Places& places, CommandArguments& words) {
    const std::string_view name = words.is_at_end() ? "" : words.rest("a name");
    words.finish();
    return "mark: " + places.mark(name);
}

std::string run_unmark(Places& places, CommandArguments& words) {
    const std::string_view name = words.rest("a place");
    words.finish();
    return "unmark: " + places.forget(name);
}

std::string run_places(const Places& places, CommandArguments& words) {
    words.finish();
    std::string text = places.all().empty() ? "places: none" : "places:";
    for (const NamedPlace& place : places.all()) {
        text += fmt::format("\n{} at {}", place.name, to_text(block_containing(place.feet)));
    }
    return text;
}

std::string run_speed(Gameplay& gameplay, CommandArguments& words) {
    const double speed = words.is_at_end() ? gameplay.flight_speed() : words.number("the speed");
    words.finish();
    gameplay.set_flight_speed(speed);
    return fmt::format("speed: {}", speed);
}

std::string run_symmetry(Gameplay& gameplay, CommandArguments& words) {
    if (!words.is_at_end()) {
        const auto axes =
            static_cast<HandSymmetry::Axes>(index_of_name("symmetry", words.word("an axis"), HandSymmetry::names));
        const std::optional<BlockPos> cell = words.is_at_end() ? std::nullopt : std::optional(words.position());
        words.finish();
        cell ? gameplay.set_symmetry_at(axes, *cell) : gameplay.set_symmetry(axes);
    }
    return "symmetry: " + gameplay.symmetry().text();
}

}  // namespace

void add_player_commands(CommandTable& table, Places& places, Gameplay& gameplay) {
    const auto add = [&](std::string name, std::string arguments, std::string help,
                         std::function<std::string(CommandArguments&)> run,
                         std::function<std::vector<std::string>()> completions = {}) {
        const auto handler = [run = std::move(run)](CommandCall& call) {
            call.arguments.allow_comment();
            return run(call.arguments);
        };
        table.remove(name);
        table.add({std::move(name), std::move(arguments), std::move(help), PlayerRole::visitor, handler,
                   std::move(completions)});
    };
    const auto place_names = [&places] { return places.completions(); };
    add("tp", "X,Y,Z|PLACE", "Moves you there", std::bind_front(run_tp, std::ref(places), std::ref(gameplay)),
        place_names);
    add("mark", "[NAME]", "Marks where you are, to return to with tp", std::bind_front(run_mark, std::ref(places)));
    add("unmark", "PLACE", "Forgets a place", std::bind_front(run_unmark, std::ref(places)), place_names);
    add("places", "", "Lists the places that you have marked", std::bind_front(run_places, std::cref(places)));
    add("speed", "[FACTOR]", "Sets how fast you fly; 1 is the usual", std::bind_front(run_speed, std::ref(gameplay)));
    add("symmetry", "[off|x|z|both] [X,Y,Z]", "Mirrors what you place and break, about the block that you aim at",
        std::bind_front(run_symmetry, std::ref(gameplay)),
        [] { return std::vector<std::string>(HandSymmetry::names.begin(), HandSymmetry::names.end()); });
}

}  // namespace fieldstone::sandbox
