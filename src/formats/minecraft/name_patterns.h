#pragma once

#include <string_view>

namespace fieldstone::formats {

/// Whether a name fits one of some patterns, which have spaces between them. A `*` stands for any text, or none.
[[nodiscard]] bool fits_any(std::string_view name, std::string_view patterns);

}  // namespace fieldstone::formats
