#include "base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#ifdef __EMSCRIPTEN__
#include <fast_float/fast_float.h>
#endif

#include "base/utf8.h"
#include "fieldstone/error.h"

namespace fieldstone {
namespace {

constexpr std::size_t longest_word = 64;

/// How many insertions, deletions, replacements and swaps of neighbours turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::array<std::array<std::size_t, longest_word + 1>, longest_word + 1> cost;
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const std::size_t replace = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            cost[i][j] = std::min({replace, cost[i - 1][j] + 1, cost[i][j - 1] + 1});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

/// Whether a code point is one of the C0 or C1 controls, or Delete.
bool is_control(char32_t code_point) {
    return code_point < 0x20 || (code_point >= 0x7f && code_point < 0xa0);
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        }
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto [bytes, code_point] = take_character(text);
        if (code_point == U'\t') {
            result += ' ';
        } else if (code_point && is_control(*code_point)) {
            result += '?';
        } else {
            result += bytes;
        }
    }
    return result;
}

std::string shortened(std::string_view text, std::size_t most) {
    const std::size_t length = character_start(text, most);
    return printable(text.substr(0, length)) + (length < text.size() ? "..." : "");
}

std::string in_quotes(std::string_view word) {
    return fmt::format("'{}'", shortened(word, longest_word));
}

std::from_chars_result read_double(std::string_view text, double& value) {
#ifdef __EMSCRIPTEN__  // its standard library reads only integers
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return {end, error};
#else
    return std::from_chars(text.data(), text.data() + text.size(), value);
#endif
}

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double value = 0;
    const auto [end, error] = read_double(text, value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

std::vector<double> parse_numbers(std::string_view text, std::string_view separators) {
    std::vector<double> numbers;
    for (std::size_t i = 0; i <= separators.size(); ++i) {
        const std::size_t end = i < separators.size() ? text.find(separators[i]) : text.size();
        const std::optional<double> number = parse_number(text.substr(0, end));
        if (!number || end == std::string_view::npos) {
            return {};
        }
        numbers.push_back(*number);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return numbers;
}

std::optional<std::int64_t> parse_whole_number(std::string_view text) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<std::uint32_t> parse_colour(std::string_view text) {
    std::uint32_t rgb = 0;
    const char* const end = text.data() + text.size();
    const bool is_valid =
        text.size() == 7 && text[0] == '#' && std::from_chars(text.data() + 1, end, rgb, 16).ptr == end;
    return is_valid ? std::optional(rgb) : std::nullopt;
}

std::string counted(std::uint64_t count, std::string_view noun) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

std::string comma_separated(std::span<const std::string> names) {
    std::string list;
    for (const std::string& name : names) {
        list += (list.empty() ? "" : ", ") + printable(name);
    }
    return list;
}

std::string did_you_mean(std::string_view word, std::span<const std::string> known) {
    if (word.size() > longest_word) {
        return "";
    }
    const std::string lower = lower_case(word);
    std::size_t fewest_edits = (word.size() + 1) / 3 + 1;
    std::string suggestion;
    for (const std::string& name : known) {
        const std::size_t edits = name.size() > longest_word ? fewest_edits : edit_distance(lower, lower_case(name));
        if (edits < fewest_edits) {
            fewest_edits = edits;
            suggestion = fmt::format("; did you mean {}?", in_quotes(name));
        }
    }
    return suggestion;
}

std::string unknown_word(std::string_view what, std::string_view word, std::span<const std::string> known) {
    std::string advice = did_you_mean(word, known);
    if (advice.empty()) {
        advice = known.empty() ? "; there are none here" : "; expected one of: " + comma_separated(known);
    }
    return fmt::format("unknown {} {}{}", what, in_quotes(word), advice);
}

std::size_t index_of_name(std::string_view what, std::string_view name, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, lower_case(name));
    if (found == names.end()) {
        throw Error(unknown_word(what, name, std::vector<std::string>(names.begin(), names.end())));
    }
    return static_cast<std::size_t>(found - names.begin());
}

}  // namespace fieldstone
