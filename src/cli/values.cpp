#include "cli/values.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "base/text.h"

namespace fieldstone::cli {
namespace {

[[noreturn]] void refuse(std::string_view option, std::string_view text, std::string_view form) {
    throw UsageError(fmt::format("{} must be {}, not {}", option, form, in_quotes(text)));
}

bool are_whole(const std::vector<double>& numbers) {
    return !numbers.empty() && std::ranges::all_of(numbers, [](double number) { return std::floor(number) == number; });
}

void require_in_world(std::string_view option, std::string_view text, const std::vector<double>& coordinates) {
    if (std::ranges::any_of(coordinates, [](double coordinate) { return std::abs(coordinate) > world_limit; })) {
        refuse(option, text, fmt::format("within the world, which runs from {} to {}", -world_limit, world_limit));
    }
}

}  // namespace

std::int64_t parse_integer(std::string_view option, std::string_view text, std::int64_t low, std::int64_t high) {
    const std::optional<std::int64_t> value = parse_whole_number(text);
    if (!value || *value < low || *value > high) {
        refuse(option, text, fmt::format("a whole number from {} to {}", low, high));
    }
    return *value;
}

Box parse_box(std::string_view option, std::string_view text) {
    const std::vector<double> n = parse_numbers(text, ",,:,,");
    if (!are_whole(n)) {
        refuse(option, text, "two corners in whole numbers, such as 0,0,0:31,31,31");
    }
    require_in_world(option, text, n);
    return Box::between(block_containing({n[0], n[1], n[2]}), block_containing({n[3], n[4], n[5]}));
}

glm::dvec3 parse_point(std::string_view option, std::string_view text) {
    const std::vector<double> n = parse_numbers(text, ",,");
    if (n.empty()) {
        refuse(option, text, "a position such as 0,80,-20.5");
    }
    require_in_world(option, text, n);
    return {n[0], n[1], n[2]};
}

Look parse_look(std::string_view option, std::string_view text) {
    const std::vector<double> n = parse_numbers(text, ",");
    if (n.empty() || std::abs(n[1]) > 90) {
        refuse(option, text, "a yaw and a pitch from -90 to 90, in degrees, such as 45,-20");
    }
    return {std::remainder(n[0], 360.0), n[1]};
}

glm::ivec2 parse_size(std::string_view option, std::string_view text) {
    constexpr int largest_side = 16'384;
    const std::vector<double> n = parse_numbers(lower_case(text), "x");
    if (!are_whole(n) || std::min(n[0], n[1]) < 1 || std::max(n[0], n[1]) > largest_side) {
        refuse(option, text, fmt::format("a width and a height from 1 to {}, such as 1280x720", largest_side));
    }
    return {n[0], n[1]};
}

double parse_real(std::string_view option, std::string_view text, double low, double high) {
    const std::optional<double> number = parse_number(text);
    if (!number || *number < low || *number > high) {
        throw UsageError(fmt::format("{} must be a number from {} to {}, not {}", option, low, high, in_quotes(text)));
    }
    return *number;
}

Option box_option(Box& box) {
    return {"--box", "X,Y,Z:X,Y,Z", "Two opposite corners, both included",
            [&box](auto option, auto& text) { box = parse_box(option, text); }, Option::Use::required};
}

}  // namespace fieldstone::cli
