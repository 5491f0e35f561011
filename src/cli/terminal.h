#pragma once

// The program's arguments and standard streams, as UTF-8 on every system.

#include <cstdio>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace fieldstone::cli {

/// Readies the streams, and returns the arguments after the program's name.
[[nodiscard]] std::vector<std::string> take_over_terminal(int count, char** arguments);

[[nodiscard]] bool is_terminal(std::FILE* stream);

/// Reads what standard input has, and waits up to `wait_ms` for some. Returns how many bytes that was, and nothing at
/// its end. Throws `Error`.
[[nodiscard]] std::optional<std::size_t> read_input(std::span<char> bytes, int wait_ms);

/// Asks on the terminal, without showing what is typed. Nothing if standard input is not one, or the user gives up.
[[nodiscard]] std::optional<std::string> ask_for_password();

}  // namespace fieldstone::cli
