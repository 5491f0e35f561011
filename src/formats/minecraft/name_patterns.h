#pragma once

// Short lists of names, each written as one text.

#include <algorithm>
#include <string_view>

namespace fieldstone::formats {

/// Whether a name fits one of some patterns, which have spaces between them. A `*` stands for any text, or none.
[[nodiscard]] bool fits_any(std::string_view name, std::string_view patterns);

template <typename Value>
struct NameRule {
    Value value;
    std::string_view names;  ///< patterns, as for `fits_any`
};

/// The `value` of the first rule whose `names` fit.
template <typename Rules, typename Value>
[[nodiscard]] Value first_fitting(const Rules& rules, std::string_view name, Value otherwise) {
    const auto found = std::ranges::find_if(rules, [&](const auto& rule) { return fits_any(name, rule.names); });
    return found == rules.end() ? otherwise : found->value;
}

/// What a list such as "a=first b=second" has for a key; empty if it lacks the key.
[[nodiscard]] std::string_view paired_with(std::string_view key, std::string_view pairs);

}  // namespace fieldstone::formats
