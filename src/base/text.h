#pragma once

// Small helpers for reading what users type and for answering them.

#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fieldstone {

/// The text with ASCII letters in lower case.
[[nodiscard]] std::string lower_case(std::string_view text);

/// The text without spaces, tabs and line ends around it.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// The text with control characters replaced, so that printing it cannot drive a terminal. Bytes that are not
/// UTF-8 are kept.
[[nodiscard]] std::string printable(std::string_view text);

/// The text, printable, and cut to about `most` bytes with "..." if it is longer.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t most);

/// A user's word in quotes for a message: printable, and cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view word);

/// Reads the number that a text starts with, as `std::from_chars` does.
[[nodiscard]] std::from_chars_result read_double(std::string_view text, double& value);

/// The whole text as a finite number, whatever the locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// The whole text as numbers with exactly these separators between them; empty for any other text.
[[nodiscard]] std::vector<double> parse_numbers(std::string_view text, std::string_view separators);

/// The whole text as a whole number.
[[nodiscard]] std::optional<std::int64_t> parse_whole_number(std::string_view text);

/// The whole text, written `#rrggbb`, as 0xrrggbb.
[[nodiscard]] std::optional<std::uint32_t> parse_colour(std::string_view text);

/// "1 block" or "4,096 blocks".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

/// The names as "a, b, c".
[[nodiscard]] std::string comma_separated(std::span<const std::string> names);

/// "; did you mean 'octaves'?" if one of `known` is a likely spelling of `word`; otherwise empty.
[[nodiscard]] std::string did_you_mean(std::string_view word, std::span<const std::string> known);

/// A whole message about an unknown word: "unknown key 'wher'; did you mean 'where'?", or, if no spelling is likely,
/// a message that lists the known words.
[[nodiscard]] std::string unknown_word(std::string_view what, std::string_view word,
                                       std::span<const std::string> known);

/// The index of `name`, in any letter case, in `names`. Throws `Error` with `unknown_word` if the name is not there.
[[nodiscard]] std::size_t index_of_name(std::string_view what, std::string_view name,
                                        std::span<const std::string_view> names);

}  // namespace fieldstone
