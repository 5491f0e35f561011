#pragma once

#include <functional>
#include <string>
#include <vector>

namespace fieldstone::testing {

using Arguments = std::vector<std::string>;

/// One limit of docs/limits.md, and a command that reaches it.
struct Limit {
    std::string name;
    int value = 0;
    std::string refusal;                    ///< a part of the message
    std::function<Arguments(int)> prepare;  ///< writes files into the current folder; "input" is the command's input
    int step = 1;                           ///< the step from `value` to a value past the limit
};

[[nodiscard]] std::vector<Limit> recipe_limits();
[[nodiscard]] std::vector<Limit> building_limits();
[[nodiscard]] std::vector<Limit> tool_limits();
[[nodiscard]] std::vector<Limit> import_limits();
[[nodiscard]] std::vector<Limit> minecraft_limits();
[[nodiscard]] std::vector<Limit> export_limits();
[[nodiscard]] std::vector<Limit> option_limits();

/// Makes an empty save, a.fsw, and gives the command that edits it.
Arguments editing(const std::string& command);

/// A command from patterns. In an argument, `{}` becomes the value, and `{1}` one less.
[[nodiscard]] std::function<Arguments(int)> running(const Arguments& forms);

}  // namespace fieldstone::testing
