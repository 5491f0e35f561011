#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fieldstone::commands {

/// The names of shaped blocks that start with some lower-case text. So that the list stays short, it has a material's
/// shapes only after its name and `_`, and a shape's properties only after `[`.
[[nodiscard]] std::vector<std::string> shaped_names_from(const std::string& start);

}  // namespace fieldstone::commands
