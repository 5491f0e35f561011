#pragma once

#include <string>

#include "support/random.h"

namespace fieldstone::testing {

/// A formula for a number that may use any function of the language, and may well give NaN or infinity.
[[nodiscard]] std::string random_number_formula(Random& random, int levels, bool allow_lattice = true);

[[nodiscard]] std::string random_condition(Random& random, int levels, bool allow_lattice = true);

}  // namespace fieldstone::testing
