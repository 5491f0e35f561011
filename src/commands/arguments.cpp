#include <fmt/format.h>

#include "base/text.h"
#include "commands/parsing.h"

namespace fieldstone {
namespace {

/// Whether a place lies within the properties of a block's name, which starts the text.
bool is_in_brackets(std::string_view text, std::size_t place) {
    const std::size_t open = text.find('[');
    const std::size_t close = text.find(']');
    return open > 0 && open < place && place < close && close != std::string_view::npos;
}

}  // namespace

CommandArguments::CommandArguments(std::string_view text, const Surroundings& surroundings)
    : rest_(trimmed(text)), surroundings_(surroundings) {}

std::string_view CommandArguments::peek() const {
    constexpr std::string_view joints = ",:";
    std::size_t end = rest_.find_first_of(" \t");
    while (end != std::string_view::npos) {
        const std::size_t next = rest_.find_first_not_of(" \t", end);
        if (!is_in_brackets(rest_, end) && joints.find(rest_[end - 1]) == std::string_view::npos &&
            joints.find(rest_[next]) == std::string_view::npos) {
            break;
        }
        end = rest_.find_first_of(" \t", next);
    }
    return rest_.substr(0, end);
}

std::string_view CommandArguments::word(std::string_view what) {
    if (is_at_end()) {
        throw Error(fmt::format("{} is missing", what));
    }
    const std::string_view taken = peek();
    rest_ = trimmed(rest_.substr(taken.size()));
    return taken;
}

std::string_view CommandArguments::rest(std::string_view what) {
    const std::string_view all = rest_;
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
    const std::string_view text = word("a box");
    const std::size_t colon = text.find(':');
    const BlockPos first = commands::parse_position(text.substr(0, colon), surroundings_);
    if (colon == std::string_view::npos && !has_position_next()) {
        throw Error("a second corner is missing, as in 0,0,0:31,31,31");
    }
    return {first, colon == std::string_view::npos ? position()
                                                   : commands::parse_position(text.substr(colon + 1), surroundings_)};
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
    return commands::parse_position(word("a position"), surroundings_);
}

void CommandArguments::finish() {
    if (!is_at_end()) {
        throw Error(fmt::format("{} is one word too many", in_quotes(peek())));
    }
    is_finished_ = true;
}

bool CommandArguments::has_position_next() const {
    const std::string_view next = peek();
    return next.find(',') < next.find('[');
}

}  // namespace fieldstone
