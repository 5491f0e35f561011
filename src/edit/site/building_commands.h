#pragma once

// The commands that every site has.

#include "edit/operation.h"
#include "fieldstone/command.h"

namespace fieldstone::edit {

/// Adds the commands that become an `Operation`, such as `fill` and `undo`.
void add_building_commands(CommandTable& table);

/// The operation that one of those commands stands for. Throws `Error`. `recipe FILE` reads the file now.
[[nodiscard]] Operation parse_operation(std::string_view line, const Surroundings& surroundings = {});

/// Whether parsing a line might read a file, as only an admin's commands do.
[[nodiscard]] bool may_read_files(std::string_view line);

}  // namespace fieldstone::edit
