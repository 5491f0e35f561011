#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "formula/syntax/source.h"
#include "formula/syntax/token.h"

namespace fieldstone::formula {

/// Whether a word in lower case is one of the logical operators.
[[nodiscard]] bool is_keyword(std::string_view word);

/// The names that a formula can use. They decide how it is read: `f(x + 1)` is a call or a product, and `xy` is one
/// name or two.
class Vocabulary {
public:
    /// A scope inside another, which must outlive it.
    explicit Vocabulary(const Vocabulary* outer = nullptr) : outer_(outer) {}

    void add_value(std::string_view name);
    void add_function(std::string_view name);

    /// Adds a function, in lower case, that came after recipes could use its name for a value or for a product of
    /// letters. A word calls it only where the word would otherwise be a fault, so no older formula changes.
    void add_later_function(std::string_view name) { later_functions_.emplace(name); }

    /// Whether a formula of the recipe has called a later function, and so shown that the recipe is not older than they
    /// are. From then on, any of their names before a bracket is a call, as in `wear = wear(h)`.
    [[nodiscard]] bool knows_later_functions() const { return recipe_scope().knows_later_functions_; }

    /// Whether a value or a function has exactly this name. Later functions do not count.
    [[nodiscard]] bool has(std::string_view name) const;

    [[nodiscard]] bool has_function(std::string_view name) const {
        return meaning_of(name).is_function || has_later_function(name);
    }

    /// Turns the words among the tokens into names, functions and keywords, or else into faults.
    [[nodiscard]] std::vector<Token> resolve(std::span<const Token> tokens) const;

private:
    struct Meaning {
        bool is_value = false;
        bool is_function = false;
    };

    class Resolver;

    Meaning& meaning_to_add(std::string_view name);
    [[nodiscard]] Meaning meaning_of(std::string_view name) const;
    [[nodiscard]] bool has_later_function(std::string_view name) const;

    /// The scope that lies directly inside that of the language.
    [[nodiscard]] const Vocabulary& recipe_scope() const;

    const Vocabulary* outer_;
    std::map<std::string, Meaning, std::less<>> meanings_;
    std::map<std::string, std::string> by_lower_case_;  ///< empty where two names differ only in case
    std::set<std::string, std::less<>> later_functions_;
    mutable bool knows_later_functions_ = false;
};

/// Whether the language keeps a word for itself, so that no parameter or term can have it.
[[nodiscard]] bool is_reserved(std::string_view word);

[[nodiscard]] inline bool is_coordinate(std::string_view name) {
    return name == "x" || name == "y" || name == "z";
}

}  // namespace fieldstone::formula
