#include "cli/command_line.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "base/interruption.h"
#include "base/process.h"
#include "base/text.h"
#include "cli/subcommands.h"
#include "cli/values.h"
#include "fieldstone/log.h"
#include "store/database/sqlite.h"

namespace fieldstone::cli {
namespace {

void add_option(CLI::App& app, const Option& option) {
    const std::string name = option.names.substr(option.names.rfind(',') + 1);
    if (option.value_name.empty()) {
        app.add_flag_callback(
            option.names, [=] { option.accept(name, ""); }, option.help);
        return;
    }
    const auto accept_all = [=](const CLI::results_t& values) {
        std::ranges::for_each(values, [&](const std::string& value) { option.accept(name, value); });
        return true;
    };
    CLI::Option* const added = app.add_option(option.names, accept_all, option.help)->type_name(option.value_name);
    added->required(option.use == Option::Use::required);
    if (option.use == Option::Use::repeatable) {
        added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        if (!option.names.starts_with('-')) {
            added->expected(1, -1)->allow_extra_args();
        }
    }
}

std::string examples_footer(const std::vector<std::string>& examples) {
    std::string footer = "Examples:";
    for (const std::string& example : examples) {
        footer += "\n  fieldstone " + example;
    }
    return footer;
}

/// Newer versions of CLI11 reflow a footer as prose, which would break the examples' lines.
class HelpFormatter final : public CLI::Formatter {
public:
    std::string make_footer(const CLI::App* /*app*/) const override { return ""; }

    std::string make_help(const CLI::App* app, std::string name, CLI::AppFormatMode mode) const override {
        const std::string help = Formatter::make_help(app, std::move(name), mode);
        return fmt::format("{}\n\n{}\n", help.substr(0, help.find_last_not_of('\n') + 1), app->get_footer());
    }
};

/// Describing a command takes time, so if `first_word` names one, the others are left out.
void describe(CLI::App& app, const Commands& commands, const std::string& first_word) {
    app.formatter(std::make_shared<HelpFormatter>());
    app.set_version_flag("--version", "fieldstone " FIELDSTONE_VERSION);
    app.require_subcommand(1);
    add_option(app, log_level_option());
    std::vector<std::string> first_examples;
    for (const auto& command : commands) {
        const Subcommand::Help help = command->help();
        if (!first_word.starts_with('-') && help.name != first_word) {
            continue;
        }
        CLI::App& subcommand = *app.add_subcommand(help.name, help.summary);
        for (const Option& option : command->options()) {
            add_option(subcommand, option);
        }
        add_option(subcommand, log_level_option());
        subcommand.footer(examples_footer(help.examples));
        subcommand.callback([&command] { command->run(); });
        first_examples.push_back(help.examples.front());
    }
    app.footer(examples_footer(first_examples) + "\n\nEach command has its own --help.");
}

void require_known_command(const std::string& word, const Commands& commands) {
    std::vector<std::string> names;
    std::ranges::transform(commands, std::back_inserter(names),
                           [](const auto& command) { return command->help().name; });
    if (!word.starts_with('-') && std::ranges::count(names, word) == 0) {
        throw UsageError(unknown_word("command", word, names));
    }
}

void parse_and_run(std::vector<std::string> arguments) {
    const Commands commands = all_commands();
    if (arguments.empty()) {
        arguments.emplace_back("menu");
    }
    require_known_command(arguments.front(), commands);

    CLI::App app("Fieldstone: voxel worlds from short formulas.", "fieldstone");
    describe(app, commands, arguments.front());
    std::ranges::reverse(arguments);  // the order that CLI11 takes them in
    try {
        app.parse(arguments);
    } catch (const CLI::Success& request) {  // --help or --version
        app.exit(request);
    } catch (const CLI::ParseError& error) {
        const std::string command =
            app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + " ";
        throw UsageError(fmt::format("{}; see 'fieldstone {}--help'", printable(error.what()), command));
    }
}

int report(std::string_view message, int status) {
    std::fputs(fmt::format("error: {}\n", message).c_str(), stderr);
    return status;
}

}  // namespace

int run(std::vector<std::string> arguments) {
    set_log_level(LogLevel::info);
    tidy_up_on_signals();
    survive_file_size_limit();
    keep_freed_memory();
    store::skip_sqlite_statistics();
    try {
        parse_and_run(std::move(arguments));
    } catch (const UsageError& error) {
        return report(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return report("out of memory; try a smaller --box or --size, or a shorter --view", 1);
    } catch (const std::system_error& error) {
        const bool lacks_thread = error.code() == std::errc::resource_unavailable_try_again;
        return report(lacks_thread ? "the system allows no more threads; try fewer --threads" : error.what(), 1);
    } catch (const std::exception& error) {
        return report(error.what(), 1);
    }
    return std::fflush(stdout) == 0 ? 0 : report(fmt::format("cannot write the output: {}", std::strerror(errno)), 1);
}

}  // namespace fieldstone::cli
