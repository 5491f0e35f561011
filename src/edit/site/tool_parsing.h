#pragma once

// The arguments of the commands that the tools give: solids, roofs, paths, brushes, and moving a box. Each function
// throws `Error` for what it cannot read.

#include "edit/operation.h"
#include "fieldstone/command.h"

namespace fieldstone::edit {

[[nodiscard]] Operation parse_solid(CommandArguments& words, Solid::Kind kind);
[[nodiscard]] Operation parse_roof(CommandArguments& words);
[[nodiscard]] Operation parse_path(CommandArguments& words);
[[nodiscard]] Operation parse_dabs(CommandArguments& words, BrushSettings::Kind kind);
[[nodiscard]] Operation parse_transform(CommandArguments& words, Transform::Kind kind);

/// What `plant` takes, for the Tab key.
[[nodiscard]] std::vector<std::string> plant_completions();

}  // namespace fieldstone::edit
