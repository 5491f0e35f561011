#include "formula/syntax/latex.h"

#include <algorithm>
#include <array>

#include "base/lookup.h"

namespace fieldstone::formula {
namespace {

struct Command {
    std::string_view name;
    Token::Kind kind;
    std::string_view text;
};

// clang-format off
constexpr auto layout_commands = std::to_array<std::string_view>({
    "left", "right", "big", "Big", "bigg", "Bigg", "bigl", "bigr", "Bigl", "Bigr", "biggl", "biggr", "Biggl", "Biggr",
    ",", ";", ":", "!", " ", "\n", "quad", "qquad", "\\", "(", ")", "[", "]", "displaystyle", "textstyle", "scriptstyle",
    "rm",
});

constexpr auto commands = [] { using enum Token::Kind; return std::to_array<Command>({
    {"cdot", symbol, "*"}, {"times", symbol, "*"}, {"ast", symbol, "*"}, {"div", symbol, "/"}, {"bmod", symbol, "%"},
    {"%", symbol, "%"}, {"lt", symbol, "<"}, {"gt", symbol, ">"}, {"le", symbol, "<="}, {"leq", symbol, "<="},
    {"leqslant", symbol, "<="}, {"ge", symbol, ">="}, {"geq", symbol, ">="}, {"geqslant", symbol, ">="},
    {"ne", symbol, "!="}, {"neq", symbol, "!="}, {"land", symbol, "and"}, {"wedge", symbol, "and"},
    {"lor", symbol, "or"}, {"vee", symbol, "or"}, {"neg", symbol, "not"}, {"lnot", symbol, "not"},
    {"over", fault, R"(write \frac{a}{b} for {a \over b})"}, {"|", fault, "there are no vectors here; write hypot(x, y, z)"},
    {"vert", symbol, "|"}, {"frac", symbol, "frac"}, {"dfrac", symbol, "frac"}, {"tfrac", symbol, "frac"},
    {"sqrt", symbol, "√"}, {"squared", symbol, "²"}, {"cubed", symbol, "³"},
    {"{", open, "\\{"}, {"}", close, "\\{"}, {"lvert", open, "abs"}, {"rvert", close, "abs"},
    {"lfloor", open, "floor"}, {"rfloor", close, "floor"}, {"lceil", open, "ceil"}, {"rceil", close, "ceil"},
    {"alpha", word, "α"}, {"beta", word, "β"}, {"gamma", word, "γ"}, {"delta", word, "δ"}, {"epsilon", word, "ε"},
    {"varepsilon", word, "ε"}, {"zeta", word, "ζ"}, {"eta", word, "η"}, {"theta", word, "θ"}, {"kappa", word, "κ"},
    {"lambda", word, "λ"}, {"mu", word, "μ"}, {"nu", word, "ν"}, {"xi", word, "ξ"}, {"rho", word, "ρ"},
    {"sigma", word, "σ"}, {"tau", word, "τ"}, {"phi", word, "φ"}, {"varphi", word, "φ"}, {"chi", word, "χ"},
    {"psi", word, "ψ"}, {"omega", word, "ω"},
}); }();
// clang-format on

}  // namespace

std::optional<Token> token_of_command(std::string_view command) {
    if (std::ranges::count(layout_commands, command) > 0) {
        return std::nullopt;
    }
    const auto* const known = find_row(commands, command, &Command::name);
    if (known == nullptr) {
        return Token{.kind = Token::Kind::word, .text = std::string(command), .is_whole = true};
    }
    return Token{.kind = known->kind, .text = std::string(known->text), .is_whole = true};
}

}  // namespace fieldstone::formula
