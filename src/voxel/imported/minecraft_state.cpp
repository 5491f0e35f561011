#include "voxel/imported/minecraft_state.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "voxel/shapes/upside_down.h"

namespace fieldstone {
namespace {

/// Minecraft has one spelling for each way that a rail runs.
std::string as_rail_shape(std::string value) {
    constexpr std::array<std::string_view, 6> spellings{"north_south", "east_west",  "north_east",
                                                        "north_west",  "south_east", "south_west"};
    const std::size_t gap = value.find('_');
    if (gap == std::string::npos) {
        return value;
    }
    const std::string swapped = value.substr(gap + 1) + '_' + value.substr(0, gap);
    return std::ranges::count(spellings, swapped) > 0 ? swapped : value;
}

/// Signs, banners and heads face one of 16 ways, counted clockwise from the south.
std::string changed_value(std::string_view property, std::string_view value, shapes::Symmetry symmetry) {
    constexpr int ways = 16;
    if (const std::int64_t way = parse_whole_number(value).value_or(-1);
        property == "rotation" && way >= 0 && way < ways) {
        return std::to_string(((symmetry.mirrors ? ways - way : way) + std::int64_t{4} * symmetry.turns) % ways);
    }
    return property == "shape" ? as_rail_shape(symmetry(value)) : symmetry(value);
}

}  // namespace

MinecraftState MinecraftState::parse(std::string_view text) {
    const std::size_t bracket = std::min(text.find('['), text.size());
    MinecraftState state{std::string(trimmed(text.substr(0, bracket)))};
    text = text.substr(0, text.find(']', bracket));
    for (std::size_t start = bracket + 1, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find(',', start), text.size());
        const std::string_view pair = text.substr(start, end - start);
        if (const std::size_t equals = pair.find('='); equals != std::string_view::npos) {
            state.properties.emplace_back(trimmed(pair.substr(0, equals)), trimmed(pair.substr(equals + 1)));
        }
    }
    return state;
}

std::string MinecraftState::text() const {
    std::string text = name;
    for (const auto& [property, given] : properties) {
        text.append(text.size() == name.size() ? "[" : ",").append(property).append("=").append(given);
    }
    return properties.empty() ? text : text + ']';
}

std::string_view MinecraftState::stem() const {
    return std::string_view(name).substr(name.find(':') + 1);
}

bool MinecraftState::is_of_mod() const {
    return name.find(':') != std::string::npos && !name.starts_with("minecraft:");
}

std::string_view MinecraftState::value(std::string_view property) const {
    const auto found = std::ranges::find_if(properties, [&](const auto& it) { return it.first == property; });
    return found == properties.end() ? std::string_view() : found->second;
}

void MinecraftState::set(std::string_view property, std::string_view value) {
    const auto found = std::ranges::find_if(properties, [&](const auto& it) { return it.first == property; });
    if (found == properties.end()) {
        properties.emplace_back(std::string(property), std::string(value));
    } else {
        found->second = value;
    }
}

/// A property that names a side, such as `north`, gives its value to the side that it becomes.
MinecraftState MinecraftState::changed(shapes::Symmetry symmetry) const {
    MinecraftState result = *this;
    for (auto& [property, given] : result.properties) {
        property = symmetry(property);
        given = changed_value(property, given, symmetry);
    }
    const auto old_place = [&](const auto& pair) {
        return std::ranges::find_if(properties, [&](const auto& it) { return it.first == pair.first; });
    };
    std::ranges::stable_sort(result.properties, {}, old_place);
    return result;
}

MinecraftState MinecraftState::upside_down() const {
    MinecraftState result = *this;
    if (stem() == "hopper") {  // it cannot face up
        return result;
    }
    for (auto& [property, given] : result.properties) {
        const bool is_side = (property == "up" || property == "down") && !value("up").empty() && !value("down").empty();
        const bool is_connection = given == "up" && stem() == "redstone_wire";
        if (is_side) {
            given = value(property == "up" ? "down" : "up");
        } else if (!is_connection) {  // of an orientation such as `up_east`, only the first word can be either way
            const std::size_t gap = property == "orientation" ? std::min(given.find('_'), given.size()) : given.size();
            given = std::string(shapes::flipped_value(property, std::string_view(given).substr(0, gap))) +
                    given.substr(gap);
        }
    }
    return result;
}

}  // namespace fieldstone
