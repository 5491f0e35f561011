#pragma once

#include <algorithm>
#include <string_view>

namespace fieldstone::formats::world_writing {

/// Whether a name fits one of some patterns, which have blanks between them. A pattern may have a `*` at either end.
[[nodiscard]] inline bool fits_any(std::string_view name, std::string_view patterns) {
    for (std::size_t start = 0, end = 0; start < patterns.size(); start = end + 1) {
        end = std::min(patterns.find(' ', start), patterns.size());
        std::string_view word = patterns.substr(start, end - start);
        const bool is_open_before = word.starts_with('*');
        const bool is_open_after = word.ends_with('*');
        word.remove_prefix(is_open_before ? 1 : 0);
        word.remove_suffix(is_open_after ? 1 : 0);
        if (is_open_before ? (is_open_after ? name.find(word) != std::string_view::npos : name.ends_with(word))
                           : (is_open_after ? name.starts_with(word) : name == word)) {
            return true;
        }
    }
    return false;
}

/// The `value` of the first rule whose `names` fit.
template <typename Rules, typename Value>
[[nodiscard]] Value first_fitting(const Rules& rules, std::string_view name, Value otherwise) {
    const auto found = std::ranges::find_if(rules, [&](const auto& rule) { return fits_any(name, rule.names); });
    return found == rules.end() ? otherwise : found->value;
}

template <typename Value>
struct NameRule {
    Value value;
    std::string_view names;
};

}  // namespace fieldstone::formats::world_writing
