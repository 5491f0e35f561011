#include "edit/places.h"

#include <sstream>

#include <fmt/format.h>

#include "base/logging.h"
#include "base/text.h"
#include "edit/edit_channel.h"

namespace fieldstone::edit {
namespace {

std::string places_setting(const std::string& player) {
    return "places:" + player;
}

/// Empty for a sound place.
std::string fault_of(const NamedPlace& place) {
    if (place.name.empty() || place.name.size() > NamedPlace::longest_name) {
        return fmt::format("the name of a place must have from 1 to {} bytes", NamedPlace::longest_name);
    }
    if (printable(place.name) != place.name || place.name.find('\n') != std::string::npos) {
        return "the name of a place cannot have control characters";
    }
    return is_sound({place.feet, place.yaw, place.pitch}) ? ""
                                                          : "a place must be in the world, with a pitch from -90 to 90";
}

}  // namespace

void require_sound(std::span<const NamedPlace> places) {
    if (places.size() > NamedPlace::most) {
        throw Error(fmt::format("a player can keep at most {} places in a world", NamedPlace::most));
    }
    for (const NamedPlace& place : places) {
        if (const std::string fault = fault_of(place); !fault.empty()) {
            throw Error(fault);
        }
    }
}

std::vector<NamedPlace> read_places(const store::Save& save, const std::string& player) {
    std::istringstream lines;
    try {
        lines.str(save.setting(places_setting(player)).value_or(""));
    } catch (const Error& error) {
        log(LogLevel::warning, "{}; the marked places are left out", error.what());
    }
    std::vector<NamedPlace> places;
    for (std::string line; places.size() < NamedPlace::most && std::getline(lines, line);) {
        const std::size_t gap = line.find(' ');
        const std::vector<double> numbers = parse_numbers(line.substr(0, gap), ",,,,,");
        if (numbers.empty() || gap == std::string::npos) {
            continue;
        }
        NamedPlace place{
            line.substr(gap + 1), {numbers[0], numbers[1], numbers[2]}, numbers[3], numbers[4], numbers[5] != 0};
        if (fault_of(place).empty()) {
            places.push_back(std::move(place));
        }
    }
    return places;
}

void write_places(store::Save& save, const std::string& player, std::span<const NamedPlace> places) {
    std::string lines;
    for (const auto& [name, feet, yaw, pitch, is_flying] : places) {
        lines += fmt::format("{},{},{},{},{},{} {}\n", feet.x, feet.y, feet.z, yaw, pitch, is_flying ? 1 : 0, name);
    }
    save.write({.settings = {{places_setting(player), lines}}});
}

}  // namespace fieldstone::edit
