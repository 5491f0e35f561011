#include "formats/minecraft/numeric/numeric_table.h"

#include <array>
#include <bit>
#include <map>
#include <sstream>

#include "base/embedded_file.h"
#include "base/text.h"

namespace fieldstone {
std::span<const EmbeddedFile> embedded_numeric_blocks();
}

namespace fieldstone::formats {
namespace {

constexpr int first_numeric_item = 256;

struct NumberRange {
    int first = 0;
    int last = 0;
};

int rule_number(std::string_view text) {
    return static_cast<int>(parse_whole_number(text).value_or(0));
}

NumberRange rule_range(std::string_view text) {
    return {rule_number(text.substr(0, text.find('-'))), rule_number(text.substr(text.find('-') + 1))};
}

/// What the text between a pair of braces stands for.
std::string rule_choice(std::string_view text, int place, int data) {
    const std::size_t colon = text.find(':');
    const auto mask = static_cast<unsigned>(rule_number(text.substr(0, colon)));
    const int number = mask == 0 ? place : (data & static_cast<int>(mask)) >> std::countr_zero(mask);
    if (colon == std::string_view::npos) {
        return std::to_string(number);
    }
    text.remove_prefix(colon + 1);
    if (number <= std::ranges::count(text, '|')) {
        for (int skipped = 0; skipped < number; ++skipped) {
            text.remove_prefix(text.find('|') + 1);
        }
    }
    return std::string(text.substr(0, text.find('|')));
}

/// A rule's text with its choices made, the inner ones first.
std::string with_choices_made(std::string text, int place, int data) {
    for (std::size_t open = text.rfind('{'); open != std::string::npos; open = text.rfind('{')) {
        const std::size_t length = text.find('}', open) - open;
        text.replace(open, length + 1, rule_choice(std::string_view(text).substr(open + 1, length - 1), place, data));
    }
    return text;
}

struct NumericTable {
    using Ids = std::map<std::string, std::uint16_t, std::less<>>;

    std::map<std::int64_t, std::array<std::string, 16>> states;  ///< by id and data, without a namespace
    Ids block_ids;
    Ids item_ids;

    void add_rule(std::string_view cells, const std::string& state, const std::string& old_name) {
        const std::size_t colon = cells.find(':');
        const bool is_for_all_data = colon == std::string_view::npos;
        const NumberRange ids = rule_range(cells.substr(0, colon));
        const NumberRange values = is_for_all_data ? NumberRange{0, 15} : rule_range(cells.substr(colon + 1));
        for (int id = ids.first; id <= ids.last; ++id) {
            for (int data = values.first; data <= values.last; ++data) {
                states[id].at(static_cast<std::size_t>(data)) = with_choices_made(state, id - ids.first, data);
            }
            if (is_for_all_data) {
                const std::string name = with_choices_made(old_name.empty() ? state : old_name, id - ids.first, 0);
                (id < first_numeric_item ? block_ids : item_ids)[name.substr(0, name.find('['))] =
                    static_cast<std::uint16_t>(id);
            }
        }
    }
};

NumericTable read_numeric_table() {
    NumericTable table;
    std::map<std::string, std::string> words;
    std::istringstream lines{std::string(embedded_numeric_blocks().front().text)};
    for (std::string line; std::getline(lines, line);) {
        if (trimmed(line).empty() || line.starts_with(';')) {
            continue;
        }
        for (std::size_t open = line.find('<'); open != std::string::npos; open = line.find('<')) {
            const std::size_t length = line.find('>', open) - open;
            line.replace(open, length + 1, words.at(line.substr(open + 1, length - 1)));
        }
        std::array<std::string, 3> fields;
        std::istringstream(line) >> fields[0] >> fields[1] >> fields[2];
        if (fields[1] == "=") {
            words[fields[0]] = fields[2];
        } else {
            table.add_rule(fields[0], fields[1], fields[2]);
        }
    }
    return table;
}

const NumericTable& numeric_table() {
    static const NumericTable table = read_numeric_table();
    return table;
}

/// The text of a state with its namespace; empty for an id that is not known.
std::string numeric_text(std::int64_t id, std::int64_t data) {
    const auto found = numeric_table().states.find(id);
    return found == numeric_table().states.end() ? ""
                                                 : "minecraft:" + found->second[static_cast<std::size_t>(data & 15)];
}

std::optional<std::uint16_t> id_among(const NumericTable::Ids& ids, std::string_view name) {
    constexpr std::string_view own_namespace = "minecraft:";
    const auto found = ids.find(name.substr(name.starts_with(own_namespace) ? own_namespace.size() : 0));
    return found == ids.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

std::optional<MinecraftState> numeric_state(NumericBlock cell) {
    const std::string text = cell.id < first_numeric_item ? numeric_text(cell.id, cell.data) : "";
    return text.empty() ? std::nullopt : std::optional(MinecraftState::parse(text));
}

std::string numeric_item_name(std::int64_t id, std::int64_t damage) {
    constexpr std::int64_t anvil = 145;  // its item counts in ones what its block counts in fours
    const std::string text = numeric_text(id, id == anvil ? (damage & 3) * 4 : damage);
    return text.substr(0, text.find('['));
}

std::optional<std::uint16_t> numeric_block_id(std::string_view old_name) {
    return id_among(numeric_table().block_ids, old_name);
}

std::optional<std::uint16_t> numeric_item_id(std::string_view old_name) {
    const std::optional<std::uint16_t> id = id_among(numeric_table().item_ids, old_name);
    return id ? id : numeric_block_id(old_name);
}

std::string_view numeric_colour(std::int64_t number) {
    constexpr std::int64_t wool = 35;
    const std::string_view name = numeric_table().states.at(wool)[static_cast<std::size_t>(number & 15)];
    return name.substr(0, name.rfind('_'));
}

}  // namespace fieldstone::formats
