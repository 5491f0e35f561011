#include "formula/syntax/lexer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"
#include "formula/syntax/latex.h"
#include "formula/syntax/plain_notation.h"

namespace fieldstone::formula {
namespace {

using Kind = Token::Kind;

struct Spelling {
    std::string_view written;
    Kind kind;
    std::string_view meaning = written;
};

/// Longer spellings come first.
// clang-format off
constexpr auto spellings = std::to_array<Spelling>({
    {"===", Kind::symbol, "=="}, {"!==", Kind::symbol, "!="}, {"**", Kind::symbol, "^"}, {"<=", Kind::symbol},
    {">=", Kind::symbol}, {"==", Kind::symbol}, {"!=", Kind::symbol}, {"&&", Kind::symbol, "and"},
    {":=", Kind::symbol, "="}, {"&=", Kind::symbol, "="}, {"!", Kind::symbol, "not"}, {"+", Kind::symbol},
    {"-", Kind::symbol}, {"*", Kind::symbol}, {"/", Kind::symbol}, {"%", Kind::symbol}, {"^", Kind::symbol},
    {"<", Kind::symbol}, {">", Kind::symbol}, {"=", Kind::symbol}, {",", Kind::symbol}, {";", Kind::symbol},
    {"?", Kind::symbol}, {":", Kind::symbol}, {"|", Kind::symbol}, {".", Kind::symbol}, {"√", Kind::symbol},
    {"(", Kind::open}, {"[", Kind::open}, {"{", Kind::open},
    {")", Kind::close, "("}, {"]", Kind::close, "["}, {"}", Kind::close, "{"}, {"π", Kind::word, "pi"},
});
// clang-format on

/// Where programs keep `sin` and `PI`.
constexpr auto library_prefixes = std::to_array<std::string_view>({"Math.", "Mathf.", "math.", "np.", "std::"});

/// LaTeX commands whose braces hold one word.
constexpr auto word_commands =
    std::to_array<std::string_view>({"operatorname", "mathrm", "text", "textrm", "mathit", "mathbf", "begin", "end"});

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_ascii_letter(char32_t c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// The length in bytes of the letter that starts the text, or 0. Latin, Greek and Cyrillic letters count.
std::size_t letter_length(std::string_view text) {
    const auto [bytes, code_point] = first_character(text);
    const char32_t code = code_point.value_or(0);
    const bool is_sign = code == U'×' || code == U'÷' || code == U'π';
    return is_ascii_letter(code) || code == '_' || (code >= 0xc0 && code <= 0x53f && !is_sign) ? bytes.size() : 0;
}

/// The length of the letters and digits that start the text.
std::size_t word_length(std::string_view text) {
    std::size_t length = 0;
    for (std::size_t step = 1; step > 0 && length < text.size(); length += step) {
        step = is_digit(text[length]) ? 1 : letter_length(text.substr(length));
    }
    return length;
}

class Lexer {
public:
    explicit Lexer(Source source) : plain_(plain_notation_of(source)) {}

    std::vector<Token> tokenize() && {
        for (skip_blanks(); !rest().empty(); skip_blanks()) {
            start_ = at_;
            read_token();
        }
        start_ = at_;
        add({.kind = Kind::end}, 0);
        return std::move(tokens_);
    }

private:
    [[nodiscard]] std::string_view rest() const { return std::string_view(plain_.text).substr(at_); }

    void skip_blanks() {
        for (; !rest().empty() && std::string_view(" \t\r\n$~").find(rest()[0]) != std::string_view::npos; ++at_) {
            follows_blank_ = true;
            starts_line_ = starts_line_ || rest()[0] == '\n' || rest()[0] == '\r';
        }
    }

    /// Adds a token that reaches from `start_` to `length` bytes past the present place.
    void add(Token token, std::size_t length) {
        at_ += length;
        token.offset = plain_.offsets[start_];
        token.length = plain_.offsets[at_] - token.offset;
        token.follows_blank = follows_blank_;
        token.starts_line = starts_line_;
        follows_blank_ = token.kind == Kind::comment;
        starts_line_ = starts_line_ && token.kind == Kind::comment;
        tokens_.push_back(std::move(token));
    }

    void add_fault(std::string message, std::size_t length) { add({Kind::fault, std::move(message)}, length); }

    void read_token() {
        const std::string_view text = rest();
        if (text.starts_with('#') || text.starts_with("//")) {
            return add({Kind::comment}, std::min(text.find_first_of("\r\n"), text.size()));
        }
        if (text.starts_with("/*")) {
            const std::size_t close = text.find("*/", 2);
            return close == std::string_view::npos ? add_fault("this comment is never closed", text.size())
                                                   : add({Kind::comment}, close + 2);
        }
        if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) {
            return read_number(text);
        }
        if (text[0] == '"' || text[0] == '\'') {
            const std::size_t close = text.find(text[0], 1);
            return close == std::string_view::npos ? add_fault("this quote is never closed", text.size())
                                                   : add({Kind::text}, close + 1);
        }
        if (text[0] == '\\') {
            return read_command();
        }
        if (letter_length(text) > 0) {
            return read_word();
        }
        read_symbol();
    }

    void read_number(std::string_view text) {
        double value = 0;
        const auto [end, error] = read_double(text, value);
        const std::string_view digits(text.data(), end);
        if (error != std::errc()) {
            return add_fault("the number " + in_quotes(digits) + " is out of range", digits.size());
        }
        add({Kind::number, std::string(digits), value}, digits.size());
    }

    void read_word() {
        for (const std::string_view prefix : library_prefixes) {
            at_ += rest().starts_with(prefix) && letter_length(rest().substr(prefix.size())) > 0 ? prefix.size() : 0;
        }
        std::string word(rest().substr(0, word_length(rest())));
        at_ += word.size();
        if (word.ends_with('_')) {
            word += take_braced_word();
        }
        add({Kind::word, std::move(word)}, 0);
    }

    /// Takes `{word}` if that comes next, and returns the word.
    std::string_view take_braced_word() {
        const std::string_view text = rest();
        const std::size_t first = text.starts_with('{') ? text.find_first_not_of(' ', 1) : std::string_view::npos;
        if (first == std::string_view::npos) {
            return "";
        }
        const std::string_view word = text.substr(first, word_length(text.substr(first)));
        const std::size_t close = text.find_first_not_of("* ", first + word.size());
        if (word.empty() || close == std::string_view::npos || text[close] != '}') {
            return "";
        }
        at_ += close + 1;
        return word;
    }

    void read_command() {
        const std::string_view text = rest().substr(1);
        const auto letters = static_cast<std::size_t>(std::ranges::find_if_not(text, is_ascii_letter) - text.begin());
        std::string_view command = letters > 0 ? text.substr(0, letters) : first_character(text).bytes;
        at_ += 1 + command.size();
        if ((command == "left" || command == "right") && rest().starts_with('|')) {
            return add({command == "left" ? Kind::open : Kind::close, "abs"}, 1);
        }
        if (std::ranges::count(word_commands, command) > 0) {
            at_ += rest().starts_with(' ') ? 1 : 0;
            const std::string_view word = take_braced_word();
            if (command != "begin" && command != "end" && !word.empty()) {
                add({.kind = Kind::word, .text = std::string(word), .is_whole = true}, 0);
            }
            return;
        }
        if (command.ends_with("style") && !tokens_.empty()) {
            tokens_.back().has_style = tokens_.back().opens("{");
        }
        starts_line_ = starts_line_ || command == "\\";
        if (std::optional<Token> token = token_of_command(command)) {
            add_command(std::move(*token));
        } else {
            follows_blank_ = follows_blank_ || letters == 0 || command.ends_with("quad");
        }
    }

    void add_command(Token token) {
        if (token.kind == Kind::word && rest().starts_with('_')) {
            ++at_;
            const std::string_view braced = take_braced_word();
            const std::string_view subscript = braced.empty() ? first_character(rest()).bytes : braced;
            token.text += '_' + std::string(subscript);
            at_ += braced.empty() ? subscript.size() : 0;
        }
        if (token.text == "log") {
            return add_fault(R"(\log is to the base 10 in Desmos, and natural in most books; write \ln or \log_{10})",
                             0);
        }
        const bool is_fraction = token.is("frac");
        add(std::move(token), 0);
        for (int part = 0; part < 2 && is_fraction; ++part) {
            skip_blanks();
            if (!rest().empty() && is_digit(rest()[0])) {
                start_ = at_;
                read_number(rest().substr(0, 1));  // \frac12 is a half
            }
        }
    }

    void read_symbol() {
        for (const auto& [written, kind, meaning] : spellings) {
            if (rest().starts_with(written)) {
                return add({.kind = kind, .text = std::string(meaning), .is_whole = true}, written.size());
            }
        }
        const std::string_view character = first_character(rest()).bytes;
        const std::string_view advice = character == "&"                       ? "; write 'and'"
                                        : character == "±"                     ? "; write + or -"
                                        : character == "°"                     ? "; write radians(45) for 45 degrees"
                                        : character == "‘" || character == "“" ? "; write a straight quote"
                                                                               : "";
        add_fault("unexpected character " + in_quotes(character) + std::string(advice), character.size());
    }

    PlainNotation plain_;
    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    std::size_t start_ = 0;
    bool follows_blank_ = false;
    bool starts_line_ = false;
};

}  // namespace

std::vector<Token> tokenize(Source source) {
    return Lexer(source).tokenize();
}

std::string_view quoted_text(Source source, const Token& token) {
    const std::string_view quoted = source.text.substr(token.offset, token.length);
    const std::size_t first = first_character(quoted).bytes.size();
    return quoted.substr(first, character_start(quoted, quoted.size() - 1) - first);
}

bool is_name(std::string_view word, int version) {
    return letter_length(word) > 0 && word_length(word) == word.size() &&
           plain_notation_of({.text = word, .version = version}).text == word;
}

}  // namespace fieldstone::formula
