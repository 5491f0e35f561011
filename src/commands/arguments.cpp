#include <fmt/format.h>

#include "base/text.h"
#include "commands/parsing.h"

namespace fieldstone {
namespace {

constexpr std::string_view blanks = " \t";

bool is_blank(char c) {
    return blanks.find(c) != std::string_view::npos;
}

/// The word that a text starts with. It runs on over blanks beside a comma or a colon, and within a block's properties.
std::string_view first_word(std::string_view text) {
    const auto is_joint = [&](std::size_t place) { return text[place] == ',' || text[place] == ':'; };
    bool has_brackets = true;
    for (std::size_t end = 1; end < text.size(); ++end) {
        if (text[end] == '[' && has_brackets) {
            const std::size_t close = text.find(']', end);
            has_brackets = close != std::string_view::npos;
            end = has_brackets ? close : end;
        } else if (is_blank(text[end])) {
            const std::size_t next = text.find_first_not_of(blanks, end);
            if (next == std::string_view::npos || (!is_joint(end - 1) && !is_joint(next))) {
                return text.substr(0, end);
            }
            end = next - 1;
        }
    }
    return text;
}

/// Whether a text starts with a `#` that is no part of a word.
bool starts_with_lone_hash(std::string_view text) {
    return text.starts_with('#') && (text.size() == 1 || is_blank(text[1]));
}

bool starts_with_comment(std::string_view text) {
    return text.starts_with('#') && !commands::starts_with_colour(text);
}

/// A text up to its first lone `#` outside quotes. A formula of several lines has comments of its own, and stays whole.
std::string_view before_lone_hash(std::string_view text) {
    if (text.find('\n') != std::string_view::npos) {
        return text;
    }
    char quote = 0;
    for (std::size_t place = 0; place < text.size(); ++place) {
        const char before = place == 0 ? ' ' : text[place - 1];
        if (quote != 0) {
            quote = text[place] == quote ? '\0' : quote;
        } else if ((text[place] == '"' || text[place] == '\'') && (is_blank(before) || before == '=')) {
            quote = text[place];
        } else if (is_blank(before) && starts_with_lone_hash(text.substr(place))) {
            return trimmed(text.substr(0, place));
        }
    }
    return text;
}

}  // namespace

CommandArguments::CommandArguments(std::string_view text, const Surroundings& surroundings)
    : rest_(trimmed(text)), surroundings_(surroundings) {}

bool CommandArguments::is_at_end() const {
    return rest_.empty() || (allows_comment_ && starts_with_comment(rest_));
}

std::string_view CommandArguments::peek() const {
    return first_word(rest_);
}

/// Here an argument is due, so a word such as #ffg is a faulty one and no comment.
std::string_view CommandArguments::word(std::string_view what) {
    if (rest_.empty() || (allows_comment_ && starts_with_lone_hash(rest_))) {
        throw Error(fmt::format("{} is missing", what));
    }
    const std::string_view taken = peek();
    rest_ = trimmed(rest_.substr(taken.size()));
    return taken;
}

std::string_view CommandArguments::rest(std::string_view what) {
    const std::string_view all = allows_comment_ ? before_lone_hash(rest_) : rest_;
    std::ignore = word(what);
    rest_ = {};
    const bool is_quoted = all.size() > 1 && all.front() == all.back() && (all.front() == '"' || all.front() == '\'');
    return is_quoted ? all.substr(1, all.size() - 2) : all;
}

BlockPos CommandArguments::position_or_here() {
    return surroundings_.here && !has_position_next() ? *surroundings_.here : position();
}

std::pair<BlockPos, BlockPos> CommandArguments::two_positions() {
    if (!has_position_next()) {
        if (surroundings_.selection) {
            return {surroundings_.selection->min, surroundings_.selection->max};
        }
        throw Error(fmt::format("two corners are missing, as in 0,0,0:31,31,31{}",
                                surroundings_.here ? ", and nothing is selected" : ""));
    }
    const std::size_t spaced = commands::spaced_position_length(rest_);
    const BlockPos first = take_position(spaced > 0 ? spaced : peek().substr(0, peek().find(':')).size());
    if (rest_.starts_with(':')) {
        rest_ = trimmed(rest_.substr(1));
    } else if (!has_position_next()) {
        throw Error("a second corner is missing, as in 0,0,0:31,31,31");
    }
    return {first, position()};
}

Box CommandArguments::box() {
    const auto [first, second] = two_positions();
    return Box::between(first, second);
}

double CommandArguments::number(std::string_view what) {
    const std::string_view text = word(what);
    const std::optional<double> value = parse_number(text);
    return value ? *value : throw Error(fmt::format("{} must be a number, not {}", what, in_quotes(text)));
}

Block CommandArguments::block() {
    return commands::parse_block(word("a block"));
}

BlockPos CommandArguments::position() {
    const std::size_t spaced = commands::spaced_position_length(rest_);
    return spaced > 0 ? take_position(spaced) : commands::parse_position(word("a position"), surroundings_);
}

BlockPos CommandArguments::take_position(std::size_t length) {
    const std::string_view text = rest_.substr(0, length);
    rest_ = trimmed(rest_.substr(length));
    return commands::parse_position(trimmed(text), surroundings_);
}

void CommandArguments::finish() {
    if (!rest_.empty() && !starts_with_comment(rest_)) {
        throw Error(fmt::format("{} is one word too many", in_quotes(peek())));
    }
    is_finished_ = true;
}

/// A number and a comma start nothing else, so a faulty position such as 1,2 counts, and gets its own error.
bool CommandArguments::has_position_next() const {
    const std::string_view next = peek();
    const std::size_t comma = next.find(',');
    const bool has_commas = comma != std::string_view::npos &&
                            (next.starts_with('~') || parse_number(trimmed(next.substr(0, comma))).has_value());
    return has_commas || commands::spaced_position_length(rest_) > 0;
}

}  // namespace fieldstone
