#pragma once

// Which recipe each of the user's saves came from. That is kept among the user's files and not in the save, so that a
// save which is passed on names no path of theirs, and one that they are given leads to no file of theirs.

#include "store/save.h"

namespace fieldstone::store {

/// `file` is the recipe's, if it has one. For a save that has a file. A failure is only logged.
void remember_origin(const Save& save, const Recipe& recipe, const std::optional<std::filesystem::path>& file);

/// The file that a save's recipe came from, if it still has the same text.
[[nodiscard]] std::optional<std::filesystem::path> unchanged_recipe_file(const Save& save);

/// The newest of the user's saves that came from this file, or else from this text, and whose recipe `suits`.
[[nodiscard]] std::optional<std::filesystem::path> earlier_save_of(const Recipe& recipe,
                                                                   const std::optional<std::filesystem::path>& file,
                                                                   const std::function<bool(const Recipe&)>& suits);

}  // namespace fieldstone::store
