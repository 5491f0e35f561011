#pragma once

#include <optional>
#include <string>

namespace fieldstone::cli {

/// `FIELDSTONE_PASSWORD`; empty if it is not set.
[[nodiscard]] std::string password_from_environment();

/// Asks on the terminal, without showing what is typed. Nothing if standard input is not one.
[[nodiscard]] std::optional<std::string> ask_for_password();

}  // namespace fieldstone::cli
