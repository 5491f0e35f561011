#pragma once

// The phases of the moon, which follow from `Moment::day`.

#include <array>
#include <string_view>

namespace fieldstone {

/// One for each day of the cycle, from day 0.
inline constexpr std::array<std::string_view, 8> moon_names{
    "full", "waning_gibbous",  "last_quarter",  "waning_crescent",
    "new",  "waxing_crescent", "first_quarter", "waxing_gibbous"};

/// The index in `moon_names` of a name in any letter case. Throws `Error`, with a suggestion, for others.
[[nodiscard]] int moon_named(std::string_view name);

/// The index in `moon_names` of a day's phase.
[[nodiscard]] int moon_on(int day);

[[nodiscard]] std::string_view moon_name_on(int day);

/// The day that has a phase, in the same cycle as `day`.
[[nodiscard]] int day_with_moon(int day, int phase);

}  // namespace fieldstone
