#pragma once

#include "fieldstone/command.h"

namespace fieldstone::edit {

/// Adds `time`, `season`, `moon` and `weather`. Anyone may ask, and `Site::set_clock` decides who may set.
void add_clock_commands(CommandTable& table);

}  // namespace fieldstone::edit
