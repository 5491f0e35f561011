// A formula is a list of statements, of which all but the last are definitions.

#include "formula/syntax/parser.h"

#include <algorithm>

#include "base/text.h"
#include "formula/syntax/expression_parser.h"
#include "formula/syntax/lexer.h"

namespace fieldstone::formula {
namespace {

using Kind = Token::Kind;
using Tokens = std::span<const Token>;

/// The words that start a statement in a program.
constexpr auto declarations =
    std::to_array<std::string_view>({"float", "double", "bool", "const", "let", "var", "auto", "return"});

bool is_comparison(const Token& token) {
    return token.kind == Kind::symbol && token.text.find_first_of("<=>") != std::string::npos;
}

/// A formula that is copied from an encyclopedia comes twice: as it was shown, with its exponents on the line, and
/// then as `{\displaystyle ...}`.
void drop_rendered_copy(std::vector<Token>& tokens) {
    auto open = tokens.end() - 1;
    int depth = 0;
    while (open != tokens.begin() && (depth > 0 || open->kind == Kind::end)) {
        --open;
        depth += open->kind == Kind::close ? 1 : open->kind == Kind::open ? -1 : 0;
    }
    const auto is_separator = [](const Token& token) { return token.is(";"); };
    const auto start = std::find_if(std::make_reverse_iterator(open), tokens.rend(), is_separator).base();
    if (open->has_style && open->follows_blank && std::any_of(open, tokens.end(), is_comparison) &&
        std::any_of(start, open, is_comparison)) {
        tokens.erase(start, open);
    }
}

/// The tokens without comments, and without the punctuation of the sentence that the formula stood in.
std::vector<Token> significant_tokens(Source source) {
    std::vector<Token> tokens = tokenize(source);
    std::erase_if(tokens, [](const Token& token) { return token.kind == Kind::comment; });
    const auto is_ending = [](const Token& token) {
        return token.kind == Kind::end || (token.kind == Kind::close && token.text == "{") || token.is(".") ||
               token.is(",") || token.is(";");
    };
    const auto ending = std::find_if_not(tokens.rbegin(), tokens.rend(), is_ending).base();
    tokens.erase(std::remove_if(ending, tokens.end(), [](const Token& token) { return token.kind == Kind::symbol; }),
                 tokens.end());
    drop_rendered_copy(tokens);
    return tokens;
}

bool is_operator_word(const Token& token) {
    return token.kind == Kind::word && is_keyword(lower_case(token.text));
}

/// A line's end separates two statements unless an operator joins the lines.
bool is_new_statement(const Token& last, const Token& next, const Token& after) {
    const bool opens_bars = next.is("|") && after.starts_operand();
    return next.starts_line && (last.ends_operand() || last.is("|")) && !is_operator_word(last) &&
           !is_operator_word(next) && (next.starts_operand() || opens_bars);
}

/// Each statement ends in the token after it.
std::vector<Tokens> statements_in(Tokens tokens, Source source) {
    std::vector<Tokens> statements;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const bool is_listed =
            token.is(",") && i > start + 1 && tokens[start + 1].is("=") && tokens[i + 1].kind != Kind::number;
        const bool is_separator = token.is(";") || (depth == 0 && is_listed);
        const bool is_on_new_line = depth == 0 && i > start && !source.is_version_1() && token.kind != Kind::end &&
                                    is_new_statement(tokens[i - 1], token, tokens[i + 1]);
        if (is_separator || is_on_new_line || token.kind == Kind::end) {
            if (i > start || (statements.empty() && token.kind == Kind::end)) {
                statements.push_back(tokens.subspan(start, i + 1 - start));
            }
            start = is_separator ? i + 1 : i;
        }
        depth += token.kind == Kind::open ? 1 : token.kind == Kind::close ? -1 : 0;
    }
    return statements;
}

/// `name =` or `name(a, b) =`.
struct Head {
    Token name;
    std::vector<std::string> parameters;
    Tokens body;
};

class Parser {
public:
    Parser(Source source, const Vocabulary& names)
        : source_(source), tokens_(significant_tokens(source)), names_(&names) {}

    Syntax parse(Equations equations, std::span<const std::string> parameters) && {
        begin_function(parameters, names_, locals_);
        const std::vector<Tokens> statements = statements_in(tokens_, source_);
        std::for_each(statements.begin(), statements.end() - 1, [&](Tokens statement) { define(statement); });
        syntax_.root = read(without_label(without_declarations(statements.back())), names_, {locals_}, equations);
        if (!parameters.empty()) {
            end_function(0, syntax_.root);
        }
        return std::move(syntax_);
    }

private:
    [[nodiscard]] bool is_declaration(Tokens tokens) const {
        return tokens[0].kind == Kind::word && std::ranges::count(declarations, tokens[0].text) > 0 &&
               !names_.has(tokens[0].text);
    }

    [[nodiscard]] Tokens without_declarations(Tokens tokens) const {
        while (tokens.size() > 2 && is_declaration(tokens)) {
            tokens = tokens.subspan(1);
        }
        return tokens;
    }

    [[nodiscard]] std::optional<Head> head_of(Tokens statement) const {
        Head head{statement[0]};
        Tokens rest = statement.subspan(1);
        if (head.name.kind != Kind::word || rest.size() < 2) {
            return std::nullopt;
        }
        if (rest[0].opens("(")) {
            do {
                rest = without_declarations(rest.subspan(1));
                if (rest.size() < 4 || rest[0].kind != Kind::word) {
                    return std::nullopt;
                }
                head.parameters.push_back(rest[0].text);
                rest = rest.subspan(1);
            } while (rest[0].is(","));
            rest = rest[0].kind == Kind::close ? rest.subspan(1) : statement;
        }
        head.body = rest.subspan(1);
        return rest[0].is("=") ? std::optional(head) : std::nullopt;
    }

    /// Books write `f(x, y, z) = x² + y² + z² - 1 = 0`, where `f` only names the left side.
    [[nodiscard]] Tokens without_label(Tokens statement) const {
        const std::optional<Head> head = head_of(statement);
        if (!head || head->parameters.empty() || names_.has(head->name.text) ||
            !std::ranges::all_of(head->parameters, is_coordinate)) {
            return statement;
        }
        if (head->parameters.size() < 3) {
            throw FormulaError(
                source_, head->name.offset,
                "this only defines a function; for its graph, start with y = instead, or with z = if Z is up");
        }
        return head->body;
    }

    void define(Tokens statement) {
        const std::optional<Head> head = head_of(without_declarations(statement));
        if (!head || is_reserved(head->name.text)) {
            const std::string cure = statement.back().is(";")
                                         ? "join conditions with 'and'"
                                         : "to go on from one line to the next, put an operator between them";
            throw FormulaError(source_, statement[0].offset,
                               head ? in_quotes(head->name.text) + " cannot be defined; choose another name, or " + cure
                                    : "only definitions, such as r = 5, can come before the formula; " + cure);
        }
        if (head->parameters.empty()) {
            locals_.values[head->name.text] = read(head->body, names_, {locals_}, Equations::none);
            names_.add_value(head->name.text);
            return;
        }
        Vocabulary inner(&names_);
        Locals parameters;
        const std::size_t function = syntax_.functions.size();
        begin_function(head->parameters, inner, parameters);
        end_function(function, read(head->body, inner, {locals_, &parameters}, Equations::none));
        locals_.functions[head->name.text] = function;
        names_.add_function(head->name.text);
    }

    void begin_function(std::span<const std::string> parameters, Vocabulary& names, Locals& locals) {
        if (parameters.empty()) {
            return;
        }
        const std::size_t function = syntax_.functions.size();
        syntax_.functions.push_back(
            {.first = static_cast<ExpressionId>(syntax_.expressions.size()), .parameters = parameters.size()});
        for (const std::string& name : parameters) {
            locals.values[name] = syntax_.add({.kind = Expression::Kind::parameter, .function = function});
            names.add_value(name);
        }
    }

    void end_function(std::size_t function, ExpressionId result) {
        syntax_.functions[function].end = static_cast<ExpressionId>(syntax_.expressions.size());
        syntax_.functions[function].result = result;
    }

    ExpressionId read(Tokens statement, const Vocabulary& names, Scope scope, Equations equations) {
        std::vector<Token> tokens = names.resolve(statement.first(statement.size() - 1));
        tokens.push_back({.offset = statement.back().offset});
        return parse_expression(source_, tokens, scope, equations, syntax_);
    }

    Source source_;
    std::vector<Token> tokens_;
    Vocabulary names_;
    Locals locals_;
    Syntax syntax_;
};

}  // namespace

Syntax parse(Source source, const Vocabulary& names, Equations equations, std::span<const std::string> parameters) {
    return Parser(source, names).parse(equations, parameters);
}

}  // namespace fieldstone::formula
