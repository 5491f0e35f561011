#include "base/moon.h"

#include "base/coordinates.h"
#include "base/text.h"

namespace fieldstone {

int moon_named(std::string_view name) {
    return static_cast<int>(index_of_name("phase", name, moon_names));
}

int moon_on(int day) {
    return floor_modulo(day, static_cast<int>(moon_names.size()));
}

std::string_view moon_name_on(int day) {
    return moon_names.at(static_cast<std::size_t>(moon_on(day)));
}

int day_with_moon(int day, int phase) {
    return day - moon_on(day) + phase;
}

}  // namespace fieldstone
