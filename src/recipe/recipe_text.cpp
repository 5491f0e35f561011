#include "recipe/recipe_text.h"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include <fmt/format.h>

#include "base/text.h"
#include "base/utf8.h"

namespace fieldstone::recipe {
namespace {

/// A part of a TOML string: its length in the file, and in the value.
struct Piece {
    std::size_t written = 1;
    std::size_t read = 1;
};

Piece escape_at(std::string_view text) {
    if (text[1] == 'u' || text[1] == 'U') {
        const std::size_t digits = text[1] == 'u' ? 4 : 8;
        std::uint32_t code = 0;
        std::from_chars(text.data() + 2, text.data() + 2 + digits, code, 16);
        return {2 + digits, encode_utf8(code).size()};
    }
    const std::size_t after_blanks = text.find_first_not_of(" \t\r\n", 1);
    return after_blanks > 1 ? Piece{after_blanks, 0} : Piece{2, 1};  // a backslash at a line's end joins the next
}

bool is_utf16(std::string_view text) {
    return text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") ||
           (text.size() > 3 && (text[0] == 0) != (text[1] == 0) && (text[2] == 0) != (text[3] == 0));
}

/// The text with a question mark for each byte that is not UTF-8.
std::string without_raw_bytes(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const Utf8Character character = take_character(text);
        result += character.code_point ? character.bytes : "?";
    }
    return result;
}

}  // namespace

bool is_binary(std::string_view bytes) {
    // Text has hardly any control characters but blanks and line ends, and in UTF-16 the zeros beside its letters.
    const std::string_view start = bytes.substr(0, 1024);
    const bool may_have_zeros = is_utf16(start) && start.find('=') != std::string_view::npos;
    const auto controls = std::ranges::count_if(start, [&](unsigned char byte) {
        return byte < ' ' && (byte < '\t' || byte > '\r') && (byte != 0 || !may_have_zeros);
    });
    return controls > 2 + std::ssize(start) / 32;
}

std::size_t end_of_quoted(std::string_view text, std::size_t start) {
    const char opener = text[start];
    const std::string triple(3, opener);
    const bool is_multi_line = opener != '#' && text.substr(start, 3) == triple;
    for (std::size_t i = start + (is_multi_line ? 3 : 1); i < text.size(); ++i) {
        if (opener == '"' && text[i] == '\\') {
            ++i;
        } else if (is_multi_line && text.substr(i, 3) == triple) {
            return text.find_first_not_of(opener, i);
        } else if (!is_multi_line && (text[i] == '\n' || (opener != '#' && text[i] == opener))) {
            return i + (text[i] == '\n' ? 0 : 1);
        }
    }
    return text.size();
}

RecipeText::RecipeText(std::string_view text, std::string origin) : origin_(std::move(origin)) {
    if (text.size() > largest_recipe_bytes) {
        throw Error(fmt::format("{}: a recipe is limited to 1 MiB of text", printable(origin_)));
    }
    if (is_utf16(text)) {
        throw Error(fmt::format("{}: this file is UTF-16; save it as UTF-8", printable(origin_)));
    }
    text_ = without_byte_order_mark(text);
    for (std::size_t end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
        line_starts_.push_back(end + 1);
    }
}

std::size_t RecipeText::offset_of(std::size_t line, std::size_t column) const {
    const std::size_t start = line_starts_[std::clamp<std::size_t>(line, 1, line_starts_.size()) - 1];
    return skip_characters(text_, start, std::max<std::size_t>(column, 1) - 1);
}

std::size_t RecipeText::offset_in_string(std::size_t quote, std::size_t inside) const {
    std::string_view rest = std::string_view(text_).substr(quote);
    const bool has_escapes = rest.starts_with('"');
    const bool is_multi_line = rest.starts_with(R"(""")") || rest.starts_with("'''");
    rest.remove_prefix(is_multi_line ? 3 : 1);
    for (const std::string_view line_end :
         {"\r", "\n"}) {  // a line end right after the quotes is not part of the value
        rest.remove_prefix(is_multi_line && rest.starts_with(line_end) ? 1 : 0);
    }
    while (rest.size() > 1) {
        Piece piece = rest.starts_with("\r\n") ? Piece{2, 1} : Piece{};
        if (has_escapes && rest.starts_with('\\')) {
            piece = escape_at(rest);
        }
        if (piece.read > inside) {
            break;
        }
        inside -= piece.read;
        rest.remove_prefix(std::min(piece.written, rest.size()));
    }
    return text_.size() - rest.size();
}

void RecipeText::fail_at(std::size_t offset, std::string_view message) const {
    const std::string_view text = text_;
    const std::string_view before = text.substr(0, offset);
    const std::size_t line_start = before.rfind('\n') + 1;
    const std::string_view line = text.substr(line_start, text.find_first_of("\r\n", before.size()) - line_start);
    const std::size_t column = count_characters(before.substr(line_start));

    // Of a long line, show the part around the fault.
    constexpr std::size_t context = 60;
    const std::size_t hidden = column > 2 * context ? column - context : 0;
    const std::size_t first = skip_characters(line, 0, hidden);
    const std::size_t end = skip_characters(line, 0, std::max(column, context) + context);
    const std::string_view lead = first > 0 ? "..." : "";

    const std::size_t line_number = std::ranges::count(before, '\n') + 1;
    throw TextError(fmt::format("{}:{}:{}: {}\n  {}{}{}\n  {}^", printable(origin_), line_number, column + 1, message,
                                lead, without_raw_bytes(printable(line.substr(first, end - first))),
                                end < line.size() ? "..." : "", std::string(lead.size() + column - hidden, ' ')),
                    line_number, column, message);
}

}  // namespace fieldstone::recipe
