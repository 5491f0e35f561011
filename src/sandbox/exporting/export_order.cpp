#include "sandbox/exporting/export_order.h"

#include "base/text.h"
#include "commands/parsing.h"
#include "exchange/named_options.h"

namespace fieldstone::sandbox {
namespace {

/// A name may start with numbers too, so only a word with a colon has to be a box.
bool take_export_box(std::string_view& arguments, const Surroundings& surroundings, ExportOrder& order) {
    CommandArguments words(arguments, surroundings);
    if (!words.has_position_next()) {
        return false;
    }
    const bool has_colon = words.peek().find(':') != std::string_view::npos;
    try {
        order.box = words.box();
    } catch (const Error&) {
        if (has_colon) {
            throw;
        }
        return false;
    }
    arguments = words.unread();
    return true;
}

/// A word is a part of the name if nothing follows it, or if it lacks its number, as in "wall of fame.glb".
bool take_export_option(std::string_view& arguments, ExportOptions& options) {
    const std::string word = lower_case(arguments.substr(0, arguments.find_first_of(" \t")));
    const std::string_view rest = commands::arguments_in(arguments);
    const exchange::NamedOption* const option = exchange::find_named_option(word);
    if (rest.empty() || (option == nullptr && word != "minecraft")) {
        return false;
    }
    const std::string_view value = rest.substr(0, rest.find_first_of(" \t"));
    if (option == nullptr) {
        options.is_minecraft_world = true;
    } else if (option->is_flag() || word == "scale" || parse_number(value)) {
        option->set(options, value, word);
    } else {
        return false;
    }
    arguments = option == nullptr || option->is_flag() ? rest : commands::arguments_in(rest);
    return true;
}

}  // namespace

ExportOrder parse_export(std::string_view arguments, const Surroundings& surroundings) {
    ExportOrder order{.box = surroundings.selection};
    while (take_export_box(arguments, surroundings, order) || take_export_option(arguments, order.options)) {
    }
    arguments = trimmed(arguments);
    if (lower_case(arguments) == "minecraft") {
        throw Error("the world's name is missing: export minecraft NAME");
    }
    const bool is_quoted = arguments.size() >= 2 && arguments.starts_with('"') && arguments.ends_with('"');
    order.name = trimmed(is_quoted ? arguments.substr(1, arguments.size() - 2) : arguments);
    if (order.name.empty()) {
        throw Error("a file is missing");
    }
    return order;
}

std::vector<std::string> export_words(bool with_values) {
    std::vector<std::string> words{"minecraft"};
    for (const exchange::NamedOption& option : exchange::named_options()) {
        std::string& word = words.emplace_back(option.name);
        if (with_values && !option.is_flag()) {
            word.append(" ").append(option.value_name);
        }
    }
    return words;
}

}  // namespace fieldstone::sandbox
