#include "sandbox/text/highlighting.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "formula/compile/functions.h"
#include "formula/syntax/lexer.h"
#include "recipe/recipe_text.h"

namespace fieldstone::sandbox {
namespace {

using Style = Span::Style;
using formula::Token;

/// Outside [terms], these keys have texts that are no formulas.
constexpr auto keys_of_texts =
    std::to_array<std::string_view>({"name", "description", "block", "trunk", "leaves", "on", "shape", "model",
                                     "generator", "up", "horizon", "zenith", "climate"});

Style style_of_word(const Token& word, const Token& next) {
    const std::string lower = lower_case(word.text);
    if (formula::is_coordinate(lower)) {
        return Style::coordinate;
    }
    if (formula::is_reserved(lower)) {
        return Style::keyword;
    }
    if (next.is("=")) {
        return Style::definition;
    }
    const bool is_applied = next.starts_operand() || next.is("^") || next.is("|");
    return is_applied && formula::built_in_vocabulary().has_function(lower) ? Style::function : Style::name;
}

void add_formula(std::string_view text, std::size_t start, std::vector<Span>& spans) {
    const std::vector<Token> tokens = formula::tokenize({text});
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const Style style = token.kind == Token::Kind::word      ? style_of_word(token, tokens[i + 1])
                            : token.kind == Token::Kind::number  ? Style::number
                            : token.kind == Token::Kind::text    ? Style::text
                            : token.kind == Token::Kind::comment ? Style::comment
                            : token.is("frac") || token.is("√")  ? Style::function
                                                                 : Style::symbol;
        if (token.length > 0) {
            spans.push_back({start + token.offset, start + token.offset + token.length, style, true});
        }
    }
}

/// Reads just enough of TOML to know keys from values, and formulas from other texts.
class RecipeHighlighter {
public:
    explicit RecipeHighlighter(std::string_view text) : text_(text) {}

    std::vector<Span> run() && {
        while (at_ < text_.size()) {
            const char c = text_[at_];
            if (c == '#') {
                add(recipe::end_of_quoted(text_, at_), Style::comment);
            } else if (c == '"' || c == '\'') {
                read_string(std::min(recipe::end_of_quoted(text_, at_), text_.size()));
            } else if (c == '[' && !is_in_value_) {
                read_table();
            } else if (delimiters.find(c) == std::string_view::npos) {
                read_word(std::min(text_.find_first_of(delimiters, at_), text_.size()));
            } else {
                depth_ = std::max(0, depth_ + (c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0));
                is_in_value_ = c == '=' || (is_in_value_ && (c != '\n' || depth_ > 0));
                ++at_;
            }
        }
        return std::move(spans_);
    }

private:
    static constexpr std::string_view delimiters = " \t\r\n=,[]{}#\"'";

    void add(std::size_t end, Style style) {
        spans_.push_back({at_, end, style});
        at_ = end;
    }

    [[nodiscard]] bool is_key(std::size_t end) const {
        const std::size_t next = text_.find_first_not_of(" \t", end);
        return !is_in_value_ || (next != std::string_view::npos && text_[next] == '=');
    }

    void read_table() {
        const std::size_t end = std::min(text_.find_first_of("\n#", at_), text_.size());
        const std::string_view header = text_.substr(at_, end - at_);
        is_in_terms_ = header.starts_with("[terms");
        is_in_parameters_ = header.starts_with("[params");
        add(end, Style::table);
    }

    void read_key(std::size_t end) {
        const std::string_view key = text_.substr(at_, end - at_);
        const bool is_dotted = key.starts_with("terms.") || key.starts_with("params.");
        if (depth_ == 0 || !is_in_value_) {
            const bool is_term = is_in_terms_ || key.starts_with("terms.");
            const bool is_parameter = is_in_parameters_ || key.starts_with("params.");
            has_formulas_ =
                is_term || (!is_parameter && std::ranges::count(keys_of_texts, key.substr(key.rfind('.') + 1)) == 0);
        }
        if (is_dotted) {
            add(at_ + key.find('.') + 1, Style::key);
        }
        add(end, depth_ == 0 && (is_in_terms_ || is_in_parameters_ || is_dotted) ? Style::definition : Style::key);
    }

    void read_word(std::size_t end) {
        const std::string_view word = text_.substr(at_, end - at_);
        if (is_key(end)) {
            return read_key(end);
        }
        at_ += word.starts_with('-') && word.size() > 1 ? 1 : 0;
        add(end, parse_number(word) ? Style::number : Style::keyword);
    }

    void read_string(std::size_t end) {
        if (is_key(end)) {
            return read_key(end);
        }
        std::string_view inside = text_.substr(at_, end - at_);
        const std::string quote(inside.substr(0, inside.starts_with(std::string(3, inside[0])) ? 3 : 1));
        inside.remove_prefix(quote.size());
        inside.remove_suffix(inside.ends_with(quote) ? quote.size() : 0);
        if (!has_formulas_ || inside.starts_with('#')) {
            return add(end, Style::text);
        }
        add_formula(inside, at_ + quote.size(), spans_);
        at_ = end;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    int depth_ = 0;
    bool is_in_value_ = false;
    bool is_in_terms_ = false;
    bool is_in_parameters_ = false;
    bool has_formulas_ = false;  ///< of the value that is being read
    std::vector<Span> spans_;
};

}  // namespace

std::vector<Span> highlight(std::string_view text, TextKind kind) {
    if (kind == TextKind::recipe) {
        return RecipeHighlighter(text).run();
    }
    std::vector<Span> spans;
    add_formula(text, 0, spans);
    return spans;
}

const Span* span_at(const std::vector<Span>& spans, std::size_t place) {
    const auto found = std::ranges::upper_bound(spans, place, {}, &Span::end);
    return found != spans.end() && found->start <= place ? &*found : nullptr;
}

}  // namespace fieldstone::sandbox
