#pragma once

// Patterns and masks as they are typed. Each function throws `Error` for what it cannot read.

#include <functional>

#include "edit/drawing/paint.h"
#include "fieldstone/command.h"

namespace fieldstone::edit {

/// Takes a block, a mix such as `70%marble,30%slate`, or a gradient such as `gradient:marble,slate`.
[[nodiscard]] Pattern parse_pattern(CommandArguments& words);

/// Takes one block or several with commas between them, each of which stands for all its matching states.
[[nodiscard]] std::vector<BlockFilter> parse_filters(CommandArguments& words);

/// Takes the next part of a mask, such as `on-surface` or `only dirt,sand`, and returns false if none comes next.
bool parse_mask_part(CommandArguments& words, Mask& mask);

/// One of a command's own words, such as `hollow`, and what to do once it has been taken.
struct CommandOption {
    std::string name;
    std::function<void()> take;
};

/// Takes all the words that are left, which are parts of a mask or the command's own options, in any order.
[[nodiscard]] Mask parse_mask_and_options(CommandArguments& words, const std::vector<CommandOption>& options = {});

/// Takes a pattern, and then the same.
[[nodiscard]] Paint parse_paint(CommandArguments& words, const std::vector<CommandOption>& options = {});

/// Takes a whole number from `least` to `most`. `what` names it, as in "the radius".
[[nodiscard]] int parse_count(CommandArguments& words, std::string_view what, int least, int most);

[[nodiscard]] Axis parse_axis(CommandArguments& words);

/// Takes `up`, `north` and the like, or an axis with or without a sign.
[[nodiscard]] Face parse_direction(CommandArguments& words);

/// The blocks' names and the words of masks, for the Tab key.
[[nodiscard]] std::vector<std::string> paint_completions();

}  // namespace fieldstone::edit
