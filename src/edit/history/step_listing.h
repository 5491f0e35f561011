#pragma once

// A player's steps as the text of an answer, which is how they reach a guest too.

#include <span>
#include <string_view>
#include <vector>

#include "fieldstone/player_lists.h"

namespace fieldstone::edit {

/// The first step's number, and then each label after a `+`, or after a `-` if it is undone, all parted by commas.
[[nodiscard]] std::string listing_of(std::span<const HistoryStep> steps);

/// The steps of such a text, which may be a stranger's.
[[nodiscard]] std::vector<HistoryStep> steps_in(std::string_view listing);

}  // namespace fieldstone::edit
