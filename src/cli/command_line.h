#pragma once

#include <string>
#include <vector>

namespace fieldstone::cli {

/// Runs the program with the arguments after its name. Returns the exit status: 0, 1 for a failure, 2 for wrong usage.
[[nodiscard]] int run(std::vector<std::string> arguments);

}  // namespace fieldstone::cli
