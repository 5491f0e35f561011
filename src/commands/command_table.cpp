#include <algorithm>

#include <fmt/format.h>

#include "base/text.h"
#include "commands/block_completion.h"
#include "commands/parsing.h"
#include "commands/roles.h"

namespace fieldstone {
namespace {

std::string help_line(const CommandEntry& command) {
    constexpr std::size_t usage_width = 26;
    const std::string usage = command.usage();
    const std::string gap = usage.size() < usage_width ? std::string(usage_width - usage.size(), ' ')
                                                       : '\n' + std::string(usage_width, ' ');
    return usage + gap + command.help + '\n';
}

/// The shaped blocks that could finish a line, from `last_word` on. A name starts earlier if its brackets have blanks.
std::vector<std::string> shaped_completions(std::string_view line, std::size_t last_word) {
    const std::size_t bracket = line.find_last_of("[]");
    const bool is_open = bracket != std::string_view::npos && line[bracket] == '[';
    const std::size_t first = is_open ? line.find_last_of(" \t", bracket) + 1 : last_word;
    std::vector<std::string> names = commands::shaped_names_from(lower_case(line.substr(first)));
    std::ranges::for_each(names, [&](std::string& name) { name.erase(0, last_word - first); });
    return names;
}

}  // namespace

CommandResult CommandResult::of(const std::exception& error) {
    return {dynamic_cast<const Cancelled*>(&error) != nullptr ? Status::cancelled : Status::failed, error.what()};
}

std::string CommandResult::value() const {
    if (status == Status::cancelled) {
        throw Cancelled(text);
    }
    return has_failed() ? throw Error(text) : text;
}

std::string CommandEntry::usage() const {
    return arguments.empty() ? name : name + ' ' + arguments;
}

CommandCall::CommandCall(const CommandTable& of, std::string_view text, const CommandCaller& by,
                         ResultListener on_result)
    : table(of),
      line(trimmed(text)),
      caller(by),
      arguments(commands::arguments_in(text), by.surroundings),
      on_result_(std::move(on_result)) {}

void CommandTable::add(CommandEntry command) {
    const std::string& name = command.name;
    commands::require_command_name(name);
    if (const CommandEntry* const present = find(name); present != nullptr && !present->gives_way) {
        throw Error(fmt::format("there is a command {} already", in_quotes(name)));
    }
    if (!command.handler) {
        throw Error(fmt::format("the command {} has no handler", in_quotes(name)));
    }
    remove(name);
    commands_.push_back(std::move(command));
}

void CommandTable::remove(std::string_view name) {
    std::erase_if(commands_, [&](const CommandEntry& command) { return command.name == name; });
}

const CommandEntry* CommandTable::find(std::string_view line) const {
    const auto found = std::ranges::find(commands_, commands::name_in(line), &CommandEntry::name);
    return found == commands_.end() ? nullptr : &*found;
}

void CommandTable::run(std::string_view line, const CommandCaller& caller, ResultListener on_result) const {
    const CommandEntry& command = named(line);
    commands::require_role(caller.role, command.role);
    CommandCall call(*this, line, caller, std::move(on_result));
    std::string answer;
    try {
        answer = command.handler(call);
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        if (call.arguments.is_finished()) {
            throw;
        }
        throw Error(fmt::format("{}\nusage: {}", error.what(), command.usage()));
    }
    if (const ResultListener listener = call.defer()) {
        listener({.text = std::move(answer)});
    }
}

std::string CommandTable::help(std::string_view name) const {
    std::string text;
    if (name.empty()) {
        std::ranges::for_each(commands_, [&](const CommandEntry& command) { text += help_line(command); });
    } else {
        text = help_line(named(name));
    }
    return text + "A BOX is two corners: 0,0,0:31,31,31. A BLOCK is a name or #rrggbb.";
}

std::vector<std::string> CommandTable::completions(std::string_view line) const {
    const std::size_t gap = line.find_last_of(" \t");
    const bool has_gap = gap != std::string_view::npos;
    const std::string start = has_gap ? lower_case(line.substr(gap + 1)) : commands::name_in(line);
    const std::string name = has_gap ? commands::name_in(line.substr(0, gap)) : "";

    std::vector<std::string> words;
    if (name.empty() || name == "help") {
        words = names();
    } else if (const CommandEntry* const command = find(name); command != nullptr && command->completions) {
        words = command->completions();
        if (std::ranges::count(words, blocks::stone.name()) > 0) {  // it takes blocks
            std::ranges::move(shaped_completions(line, gap + 1), std::back_inserter(words));
        }
    }
    std::erase_if(words, [&](const std::string& word) { return !word.starts_with(start); });
    std::ranges::sort(words);
    words.erase(std::unique(words.begin(), words.end()), words.end());
    return words;
}

const CommandEntry& CommandTable::named(std::string_view line) const {
    const CommandEntry* const command = find(line);
    if (command == nullptr && commands::name_in(line).find("\xc2\xa0") != std::string::npos) {
        throw Error("the line has no-break spaces, as text from a web page may; use plain spaces");
    }
    return command != nullptr ? *command : throw Error(unknown_word("command", commands::name_in(line), names()));
}

std::vector<std::string> CommandTable::names() const {
    std::vector<std::string> all(commands_.size());
    std::ranges::transform(commands_, all.begin(), &CommandEntry::name);
    return all;
}

}  // namespace fieldstone
