#include "cli/subcommands.h"

#include <algorithm>

#include "base/text.h"
#include "cli/values.h"
#include "fieldstone/log.h"

namespace fieldstone::cli {

Commands all_commands() {
    Commands commands;
#ifdef FIELDSTONE_GRAPHICS
    commands.push_back(make_menu_command());
    commands.push_back(make_play_command());
    commands.push_back(make_shot_command());
    commands.push_back(make_bench_command());
#endif
    commands.push_back(make_new_command());
    commands.push_back(make_edit_command());
    commands.push_back(make_import_command());
    commands.push_back(make_export_command());
    commands.push_back(make_map_command());
    commands.push_back(make_link_command());
    commands.push_back(make_backup_command());
    commands.push_back(make_serve_command());
    commands.push_back(make_probe_command());
    commands.push_back(make_check_command());
    commands.push_back(make_worlds_command());
    return commands;
}

Option log_level_option() {
    const std::vector<std::string> levels{"debug", "info", "warning", "error", "off"};
    const auto accept = [levels](std::string_view /*option*/, const std::string& text) {
        const auto level = std::ranges::find(levels, text);
        if (level == levels.end()) {
            throw UsageError(unknown_word("log level", text, levels));
        }
        set_log_level(static_cast<LogLevel>(level - levels.begin()));
    };
    return offering(levels, {"--log-level", "LEVEL", "debug, info (the default), warning, error or off", accept});
}

}  // namespace fieldstone::cli
