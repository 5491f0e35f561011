#pragma once

#include <string_view>

#include "edit/command_text.h"

namespace fieldstone::edit {

/// Takes a command's arguments from a line, one after another. Each call throws `Error` for one that is missing or
/// wrong; `what` names it.
class Words {
public:
    Words(std::string_view text, const Surroundings& surroundings);

    [[nodiscard]] bool is_at_end() const { return rest_.empty(); }

    /// The next word. Blanks beside a comma or a colon do not end it.
    [[nodiscard]] std::string_view peek() const;

    [[nodiscard]] std::string_view word(std::string_view what);

    /// All that is left, without any quotes around it.
    [[nodiscard]] std::string_view rest(std::string_view what);

    [[nodiscard]] Block block() { return Block::named(word("a block")); }
    [[nodiscard]] BlockPos position() { return parse_position(word("a position"), surroundings_); }

    /// Where there is a place to count from, that will do if no position comes next.
    [[nodiscard]] BlockPos position_or_here();

    /// Two positions with a colon or a space between them, in their order. The selection will do if none comes next.
    [[nodiscard]] std::pair<BlockPos, BlockPos> two_positions();
    [[nodiscard]] Box box();

private:
    [[nodiscard]] bool has_position_next() const { return peek().find(',') != std::string_view::npos; }

    std::string_view rest_;
    const Surroundings& surroundings_;
};

}  // namespace fieldstone::edit
