#pragma once

#include <memory>

#include "cli/command.h"

namespace fieldstone::cli {

using Commands = std::vector<std::unique_ptr<Command>>;

/// In the order of the help.
[[nodiscard]] Commands all_commands();

/// Every command takes it.
[[nodiscard]] Option log_level_option();

[[nodiscard]] std::unique_ptr<Command> make_menu_command();
[[nodiscard]] std::unique_ptr<Command> make_play_command();
[[nodiscard]] std::unique_ptr<Command> make_shot_command();
[[nodiscard]] std::unique_ptr<Command> make_bench_command();
[[nodiscard]] std::unique_ptr<Command> make_probe_command();
[[nodiscard]] std::unique_ptr<Command> make_check_command();
[[nodiscard]] std::unique_ptr<Command> make_new_command();
[[nodiscard]] std::unique_ptr<Command> make_edit_command();
[[nodiscard]] std::unique_ptr<Command> make_backup_command();
[[nodiscard]] std::unique_ptr<Command> make_import_command();
[[nodiscard]] std::unique_ptr<Command> make_export_command();
[[nodiscard]] std::unique_ptr<Command> make_map_command();
[[nodiscard]] std::unique_ptr<Command> make_serve_command();
[[nodiscard]] std::unique_ptr<Command> make_worlds_command();

}  // namespace fieldstone::cli
