#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "fieldstone/error.h"

namespace fieldstone::recipe {

inline constexpr std::size_t largest_recipe_bytes = 1 << 20;

/// A fault at a place in a text. `what` has the whole report; `cause` is its message alone.
class TextError : public Error {
public:
    TextError(const std::string& report, std::size_t line_number, std::size_t characters_before,
              std::string_view message)
        : Error(report), line(line_number), column(characters_before), cause(message) {}

    std::size_t line;    ///< from 1
    std::size_t column;  ///< from 0, in characters
    std::string cause;
};

/// The byte after the TOML string or comment that starts at `start`. It may lie past the text's end.
[[nodiscard]] std::size_t end_of_quoted(std::string_view text, std::size_t start);

/// Whether a file's first bytes are plainly not text, in any encoding.
[[nodiscard]] bool is_binary(std::string_view bytes);

/// A recipe's text and where it came from: what is needed to point at a fault.
class RecipeText {
public:
    /// Drops a byte order mark. Throws `Error` for text that is too long or is UTF-16.
    RecipeText(std::string_view text, std::string origin);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const std::string& origin() const { return origin_; }

    /// The byte at a line and a column, both from 1; columns count characters.
    [[nodiscard]] std::size_t offset_of(std::size_t line, std::size_t column) const;

    /// The byte of the text that gave byte `inside` of the TOML string whose first quote is at `quote`.
    [[nodiscard]] std::size_t offset_in_string(std::size_t quote, std::size_t inside) const;

    /// Throws a `TextError` of "file:line:column: message", the line, and a caret under the column.
    [[noreturn]] void fail_at(std::size_t offset, std::string_view message) const;

private:
    std::string text_;
    std::string origin_;
    std::vector<std::size_t> line_starts_{0};
};

}  // namespace fieldstone::recipe
