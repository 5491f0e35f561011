#pragma once

// Short lists of names, each written as one text.

#include <string_view>

namespace fieldstone::formats {

/// Whether a name fits one of some patterns, which have spaces between them. A `*` stands for any text, or none.
[[nodiscard]] bool fits_any(std::string_view name, std::string_view patterns);

/// What a list such as "a=first b=second" has for a key; empty if it lacks the key.
[[nodiscard]] std::string_view paired_with(std::string_view key, std::string_view pairs);

}  // namespace fieldstone::formats
