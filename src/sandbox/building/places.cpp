#include "sandbox/building/places.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.h"
#include "sandbox/launch.h"

namespace fieldstone::sandbox {
namespace {

std::string checked_place_name(std::string_view name) {
    if (CommandArguments(name).has_position_next()) {
        throw Error(fmt::format("{} cannot name a place, since it reads as a position", in_quotes(name)));
    }
    return std::string(trimmed(name));
}

}  // namespace

std::string Places::mark(std::string_view name) {
    const PlayerRecord now = record_of(gameplay_.player());
    NamedPlace place{trimmed(name).empty() ? unused_name() : checked_place_name(name), now.feet, now.yaw, now.pitch,
                     now.is_flying};
    const std::size_t index = find(place.name);
    std::vector<NamedPlace> places = places_;
    places.resize(std::max(places.size(), index + 1));
    places[index] = std::move(place);
    keep(std::move(places));
    return places_[index].name;
}

std::string Places::go_to(std::string_view name) {
    const NamedPlace& place = places_[index_of(name)];
    gameplay_.restart(player_from({place.feet, place.yaw, place.pitch, place.is_flying}));
    return place.name;
}

std::string Places::forget(std::string_view name) {
    const std::size_t index = index_of(name);
    std::string forgotten = places_[index].name;
    std::vector<NamedPlace> places = places_;
    places.erase(places.begin() + static_cast<std::ptrdiff_t>(index));
    keep(std::move(places));
    return forgotten;
}

void Places::rename(std::string_view name, std::string_view new_name) {
    const std::size_t index = index_of(name);
    if (has(new_name) && find(new_name) != index) {
        throw Error(fmt::format("there is a place {} already", in_quotes(new_name)));
    }
    std::vector<NamedPlace> places = places_;
    places[index].name = checked_place_name(new_name);
    keep(std::move(places));
}

std::vector<std::string> Places::completions() const {
    std::vector<std::string> names(places_.size());
    std::ranges::transform(places_, names.begin(), lower_case, &NamedPlace::name);
    return names;
}

std::size_t Places::find(std::string_view name) const {
    const std::vector<std::string> names = completions();
    return static_cast<std::size_t>(std::ranges::find(names, lower_case(trimmed(name))) - names.begin());
}

std::size_t Places::index_of(std::string_view name) const {
    if (places_.empty()) {
        throw Error(fmt::format("unknown place {}; none is marked yet", in_quotes(name)));
    }
    return has(name) ? find(name) : throw Error(unknown_word("place", lower_case(name), completions()));
}

std::string Places::unused_name() const {
    for (std::size_t number = places_.size() + 1;; ++number) {
        if (std::string name = fmt::format("Place {}", number); !has(name)) {
            return name;
        }
    }
}

void Places::keep(std::vector<NamedPlace> places) {
    site_.remember_places(places);
    places_ = std::move(places);
}

}  // namespace fieldstone::sandbox
