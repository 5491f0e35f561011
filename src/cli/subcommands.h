#pragma once

#include <memory>

#include "cli/subcommand.h"

namespace fieldstone::cli {

using Commands = std::vector<std::unique_ptr<Subcommand>>;

/// In the order of the help.
[[nodiscard]] Commands all_commands();

/// Every command takes it.
[[nodiscard]] Option log_level_option();

[[nodiscard]] std::unique_ptr<Subcommand> make_menu_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_play_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_shot_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_bench_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_probe_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_check_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_new_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_edit_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_link_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_backup_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_import_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_export_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_map_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_serve_command();
[[nodiscard]] std::unique_ptr<Subcommand> make_worlds_command();

}  // namespace fieldstone::cli
