#include "sandbox/exporting/export_order.h"

#include <algorithm>
#include <array>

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

/// These options need no dashes, as long as something follows them.
constexpr std::array<std::string_view, 3> dashless_export_options{"minecraft", "scale", "smooth"};

std::string_view take_export_word(std::string_view& arguments) {
    const std::string_view word = arguments.substr(0, arguments.find_first_of(" \t"));
    arguments = trimmed(arguments.substr(word.size()));
    return word;
}

bool take_export_option(std::string_view& arguments, ExportOptions& options) {
    std::string_view rest = trimmed(arguments);
    const std::string_view typed = take_export_word(rest);
    const bool has_dashes = typed.starts_with("--");
    const std::size_t equals = has_dashes ? typed.find('=') : std::string_view::npos;
    const std::string word = lower_case(typed.substr(0, equals));
    const std::string_view name = std::string_view(word).substr(has_dashes ? 2 : 0);
    if (!has_dashes && (rest.empty() || std::ranges::count(dashless_export_options, name) == 0)) {
        return false;
    }
    const exchange::NamedOption* const option = exchange::find_named_option(name);
    if (option == nullptr && name != "minecraft") {
        throw Error(unknown_word("option", word, export_words(/*with_values=*/false)));
    }
    const bool has_value = equals != std::string_view::npos;
    if (has_value && (option == nullptr || option->is_flag())) {
        throw Error(word + " takes no value");
    }
    if (option == nullptr) {
        options.is_minecraft_world = true;
    } else if (option->is_flag()) {
        option->set(options, "", word);
    } else {
        option->set(options, has_value ? typed.substr(equals + 1) : take_export_word(rest), word);
    }
    arguments = rest;
    return true;
}

void refuse_options_in_name(std::string_view name) {
    while (!name.empty()) {
        const std::string_view word = take_export_word(name);
        if (word.starts_with("--") && word.find_first_not_of('-') != std::string_view::npos) {
            throw Error(in_quotes(word) + " follows the name, but options must come before it");
        }
    }
}

}  // namespace

ExportOrder parse_export(std::string_view arguments, const Surroundings& surroundings) {
    ExportOrder order{.box = surroundings.selection};
    while (take_export_option(arguments, order.options) || take_export_box(arguments, surroundings, order)) {
    }
    arguments = trimmed(arguments);
    if (lower_case(arguments) == "minecraft") {
        throw Error("the world's name is missing: export minecraft NAME");
    }
    const bool is_quoted = arguments.size() >= 2 && arguments.starts_with('"') && arguments.ends_with('"');
    if (!is_quoted) {
        refuse_options_in_name(arguments);
    }
    order.name = trimmed(is_quoted ? arguments.substr(1, arguments.size() - 2) : arguments);
    if (order.name.empty()) {
        throw Error("a file is missing");
    }
    return order;
}

std::vector<std::string> export_words(bool with_values) {
    std::vector<std::string> words{"--minecraft"};
    for (const exchange::NamedOption& option : exchange::named_options()) {
        std::string& word = words.emplace_back("--").append(option.name);
        if (with_values && !option.is_flag()) {
            word.append(" ").append(option.value_name);
        }
    }
    return words;
}

std::vector<std::string> export_completions() {
    std::vector<std::string> words = export_words(/*with_values=*/false);
    words.insert(words.end(), dashless_export_options.begin(), dashless_export_options.end());
    return words;
}

}  // namespace fieldstone::sandbox
