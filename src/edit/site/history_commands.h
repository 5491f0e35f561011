#pragma once

#include "fieldstone/command.h"

namespace fieldstone::edit {

/// Adds `history`, and replaces the `undo` and `redo` of one step by those that take a number of steps.
void add_history_commands(CommandTable& table);

}  // namespace fieldstone::edit
