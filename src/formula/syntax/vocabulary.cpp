#include "formula/syntax/vocabulary.h"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include "base/text.h"
#include "base/utf8.h"

namespace fieldstone::formula {
namespace {

using Kind = Token::Kind;

/// A longer word is not taken for a product.
constexpr std::size_t longest_product = 32;

bool is_whole_number(std::string_view word) {
    return word.find_first_not_of("0123456789") == std::string_view::npos;
}

/// A name that can stand in a product with no sign around it: one letter, with or without a subscript, or `pi`.
bool is_letter(std::string_view name) {
    const std::string_view after_first = name.substr(first_character(name).bytes.size());
    return after_first.empty() || after_first.starts_with('_') || name == "pi";
}

/// Whether the tokens start with brackets around several arguments, which cannot be a factor of a product.
bool starts_with_arguments(std::span<const Token> tokens) {
    if (tokens.empty() || !tokens[0].opens("(")) {
        return false;
    }
    int depth = 0;
    for (const Token& token : tokens) {
        depth += token.kind == Kind::open ? 1 : token.kind == Kind::close ? -1 : 0;
        if (depth == 0 || (depth == 1 && token.is(","))) {
            return depth == 1;
        }
    }
    return false;
}

}  // namespace

bool is_keyword(std::string_view word) {
    return word == "and" || word == "or" || word == "not";
}

/// Resolves the words of one formula.
class Vocabulary::Resolver {
public:
    explicit Resolver(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

    void resolve(const Token& word, std::span<const Token> rest, std::vector<Token>& into) const {
        const std::size_t before = into.size();
        resolve_without_later_functions(word, rest.empty() ? nullptr : rest.data(), into);
        std::string name = lower_case(word.text);
        if (!vocabulary_.has_later_function(name)) {
            return;
        }
        const bool is_called =
            starts_with_arguments(rest) || (vocabulary_.knows_later_functions() && !rest.empty() && rest[0].opens("("));
        if (into.back().kind == Kind::fault || (into.back().kind == Kind::name && is_called)) {
            into.resize(before);
            into.push_back(as(Kind::function, std::move(name), word));
            vocabulary_.recipe_scope().knows_later_functions_ = true;
        }
    }

private:
    /// The ways to read letters as a product, of which more than two need not be counted.
    struct Readings {
        int count = 0;
        std::vector<Token> first;
    };

    void resolve_without_later_functions(const Token& word, const Token* next, std::vector<Token>& into) const {
        const bool is_called = next != nullptr && next->opens("(");
        if (is_float_suffix(word, into)) {
            if (vocabulary_.has(word.text)) {
                into.push_back(
                    as(Kind::fault,
                       fmt::format("this could be a number's suffix or the name '{0}'; write * {0}, or leave it out",
                                   word.text),
                       word));
            }
            return;
        }
        if (std::optional<Token> whole = token_for(word.text, word, is_called)) {
            return into.push_back(std::move(*whole));
        }
        const Readings readings = word.is_whole || word.text.size() > longest_product ? Readings() : split(word);
        if (readings.count == 1) {
            into.insert(into.end(), readings.first.begin(), readings.first.end());
        } else if (readings.count > 1) {
            into.push_back(as(Kind::fault,
                              in_quotes(word.text) + " can be read in several ways; put spaces between its names",
                              word));
        } else {
            const bool is_replaced = vocabulary_.has_later_function(lower_case(word.text));  // a message is costly
            into.push_back(as(Kind::fault, is_replaced ? "" : unknown(word, next), word));
        }
    }

    static Token as(Kind kind, std::string text, Token word) {
        word.kind = kind;
        word.text = std::move(text);
        return word;
    }

    /// As in 4.0f. Without a point, `2f` is a product if `f` is a name.
    [[nodiscard]] bool is_float_suffix(const Token& word, std::span<const Token> before) const {
        const bool follows_number = !before.empty() && before.back().kind == Kind::number && !word.follows_blank;
        return follows_number && lower_case(word.text) == "f" &&
               (before.back().text.find('.') != std::string::npos || !vocabulary_.has(word.text));
    }

    /// The name that a word stands for: itself, or else the one that differs from it only in case.
    [[nodiscard]] std::optional<std::string> name_for(std::string_view word) const {
        if (vocabulary_.has(word) || is_keyword(word)) {
            return std::string(word);
        }
        const std::string lower = lower_case(word);
        for (const Vocabulary* scope = &vocabulary_; scope != nullptr; scope = scope->outer_) {
            if (const auto found = scope->by_lower_case_.find(lower); found != scope->by_lower_case_.end()) {
                const std::string& name = found->second;
                const bool is_told_apart = scope->outer_ != nullptr && is_letter(name);  // as r and R are in books
                return name.empty() || is_told_apart ? std::nullopt : std::optional(name);
            }
        }
        return is_keyword(lower) ? std::optional(lower) : std::nullopt;
    }

    [[nodiscard]] std::optional<Token> token_for(std::string_view letters, const Token& word, bool is_called) const {
        std::optional<std::string> name = name_for(letters);
        if (!name) {
            return std::nullopt;
        }
        const Meaning meaning = vocabulary_.meaning_of(*name);
        const Kind kind = meaning.is_function && (is_called || !meaning.is_value) ? Kind::function
                          : meaning.is_value                                      ? Kind::name
                                                                                  : Kind::symbol;
        return as(kind, std::move(*name), word);
    }

    /// A part of a product: a letter, a function, or the digits that follow a function, as in `sin2x`.
    [[nodiscard]] std::optional<Token> factor_for(std::string_view letters, const Token& word) const {
        if (is_whole_number(letters)) {
            Token number = as(Kind::number, std::string(letters), word);
            number.number = parse_number(letters).value_or(0);
            return number;
        }
        std::optional<Token> token = token_for(letters, word, /*is_called=*/false);
        const bool fits =
            token && (token->kind == Kind::function || (token->kind == Kind::name && is_letter(token->text)));
        return fits ? token : std::nullopt;
    }

    /// Works from the word's end, so that each ending is read once.
    [[nodiscard]] Readings split(const Token& word) const {
        const std::string_view letters = word.text;
        std::vector<Readings> from(letters.size() + 1);
        from.back().count = 1;
        for (std::size_t start = letters.size(); start-- > 0;) {
            for (std::size_t end = start + 1; end <= letters.size(); ++end) {
                const Readings& rest = from[end];
                std::optional<Token> factor =
                    rest.count > 0 ? factor_for(letters.substr(start, end - start), word) : std::nullopt;
                const bool precedes_number = !rest.first.empty() && rest.first[0].kind == Kind::number;
                if (!factor || (factor->kind == Kind::number && rest.first.empty()) ||
                    (precedes_number && factor->kind != Kind::function)) {
                    continue;
                }
                factor->offset += word.length == letters.size() ? start : 0;
                factor->follows_blank = factor->follows_blank && start == 0;
                from[start].count = std::min(from[start].count + rest.count, 2);
                from[start].first = {std::move(*factor)};
                from[start].first.insert(from[start].first.end(), rest.first.begin(), rest.first.end());
            }
        }
        return from[0];
    }

    [[nodiscard]] std::string unknown(const Token& token, const Token* next) const {
        const std::string& word = token.text;
        if (word.starts_with("vec") || word == "length" || (next != nullptr && next->is(".") && !next->follows_blank)) {
            return fmt::format("unknown name {}; there are no vectors here, so write x, y and z, as in hypot(x, y, z)",
                               in_quotes(word));
        }
        const std::size_t digits = word.find_last_not_of("0123456789") + 1;
        if (const std::optional<std::string> stem = name_for(word.substr(0, digits));
            stem && (is_coordinate(*stem) || *stem == "sin" || *stem == "cos")) {
            return fmt::format("unknown name {}; for a power, write {}^{}", in_quotes(word), *stem,
                               shortened(word.substr(digits), 9));
        }
        const bool is_called = next != nullptr && next->opens("(") && !is_letter(word);
        std::vector<std::string> known;
        for (const Vocabulary* scope = &vocabulary_; scope != nullptr; scope = scope->outer_) {
            for (const auto& [name, meaning] : scope->meanings_) {
                if (meaning.is_function || !is_called) {
                    known.push_back(name);
                }
            }
            known.insert(known.end(), scope->later_functions_.begin(), scope->later_functions_.end());
        }
        std::string advice = did_you_mean(word, known);
        if (is_letter(word) && lower_case(advice).find(in_quotes(lower_case(word))) == std::string::npos) {
            advice.clear();  // any letter is close to any other
        }
        if (token.is_whole && !is_letter(word)) {
            return fmt::format("unknown LaTeX command {}{}", in_quotes(word), advice);
        }
        if (advice.empty() && !is_called) {
            advice = fmt::format("; give it a value first, as in: {} = 2; ...", shortened(word, 20));
        }
        return fmt::format("unknown {} {}{}", is_called ? "function" : "name", in_quotes(word), advice);
    }

    const Vocabulary& vocabulary_;
};

void Vocabulary::add_value(std::string_view name) {
    meaning_to_add(name).is_value = true;
}

void Vocabulary::add_function(std::string_view name) {
    meaning_to_add(name).is_function = true;
}

bool Vocabulary::has(std::string_view name) const {
    const Meaning meaning = meaning_of(name);
    return meaning.is_value || meaning.is_function;
}

/// The first fault ends the tokens, since a message costs a search of all names.
std::vector<Token> Vocabulary::resolve(std::span<const Token> tokens) const {
    const Resolver resolver(*this);
    std::vector<Token> resolved;
    for (std::size_t i = 0; i < tokens.size() && (resolved.empty() || resolved.back().kind != Kind::fault); ++i) {
        if (tokens[i].kind == Kind::word) {
            resolver.resolve(tokens[i], tokens.subspan(i + 1), resolved);
        } else {
            resolved.push_back(tokens[i]);
        }
    }
    return resolved;
}

Vocabulary::Meaning& Vocabulary::meaning_to_add(std::string_view name) {
    if (const auto [entry, is_new] = by_lower_case_.try_emplace(lower_case(name), name);
        !is_new && entry->second != name) {
        entry->second.clear();
    }
    return meanings_[std::string(name)];
}

/// A value hides none of the functions around it, so a term `slope` can be made with the function `slope`.
Vocabulary::Meaning Vocabulary::meaning_of(std::string_view name) const {
    Meaning all;
    for (const Vocabulary* scope = this; scope != nullptr; scope = scope->outer_) {
        if (const auto found = scope->meanings_.find(name); found != scope->meanings_.end()) {
            all.is_value = all.is_value || found->second.is_value;
            all.is_function = all.is_function || found->second.is_function;
        }
    }
    return all;
}

bool Vocabulary::has_later_function(std::string_view name) const {
    for (const Vocabulary* scope = this; scope != nullptr; scope = scope->outer_) {
        if (scope->later_functions_.contains(name)) {
            return true;
        }
    }
    return false;
}

const Vocabulary& Vocabulary::recipe_scope() const {
    return outer_ != nullptr && outer_->outer_ != nullptr ? outer_->recipe_scope() : *this;
}

bool is_reserved(std::string_view word) {
    // `depth` and `e` are missing on purpose: names that come with the engine give way to a recipe's own.
    return is_coordinate(word) || is_keyword(word) || word == "pi" || word == "true" || word == "false";
}

}  // namespace fieldstone::formula
