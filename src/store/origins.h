#pragma once

// Which recipe each of the user's saves came from. The origins are kept among the user's files and not in the save. So
// a save that the user passes on names none of their paths, and a save that they are given leads to none of their
// files.

#include "store/save.h"

namespace fieldstone::store {

/// Records the origin of a save, which must have a file. `file` is the recipe's file, if it has one. A failure is only
/// logged.
void remember_origin(const Save& save, const Recipe& recipe, const std::optional<std::filesystem::path>& file);

/// The file that a save's recipe came from, if that file still has the same text.
[[nodiscard]] std::optional<std::filesystem::path> unchanged_recipe_file(const Save& save);

/// The newest of the user's saves that came from this file, or else from this text, and whose recipe `suits`.
[[nodiscard]] std::optional<std::filesystem::path> earlier_save_of(const Recipe& recipe,
                                                                   const std::optional<std::filesystem::path>& file,
                                                                   const std::function<bool(const Recipe&)>& suits);

/// The recipe of a save that goes on following its file. A heightmap that has not changed leaves the save's recipe as
/// it is, since a later release may write another one for the same file. Throws `Error`.
[[nodiscard]] Recipe recipe_following(const std::filesystem::path& file, const Recipe& saved);

}  // namespace fieldstone::store
