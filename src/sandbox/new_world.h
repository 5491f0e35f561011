#pragma once

// The rules of the start menu for beginning a world.

#include <string>
#include <string_view>
#include <vector>

#include "sandbox/launch.h"

namespace fieldstone::sandbox {

/// The names of the built-in worlds in the order of the menu: the showpieces first, and the blank worlds last.
[[nodiscard]] std::vector<std::string> built_in_worlds_in_menu_order();

/// The seed for a typed text. A whole number is its own seed, and any other text is hashed.
[[nodiscard]] std::int64_t seed_from_text(std::string_view text);

/// Compiles a recipe and puts the player at its spawn. A blank `typed_seed` keeps the recipe's seed. `file` is the
/// recipe's file, if it has one. Any thread may call this function, which can take long. Throws `Error`.
[[nodiscard]] Launch launch_new_world(Recipe recipe, std::string_view typed_seed,
                                      const std::optional<std::filesystem::path>& file);

/// The same for a file that is dropped on the start menu, which must be a heightmap or a picture that carries a link.
[[nodiscard]] Launch launch_dropped_file(const std::filesystem::path& file, std::string_view typed_seed);

/// The same for the world of a link, with its buildings, from its place.
[[nodiscard]] Launch launch_link(std::string_view link);

/// The same for a pasted formula, which is scaled and viewed so that it shows well. A link is opened instead.
[[nodiscard]] Launch launch_formula(std::string_view formula, bool is_z_up, std::string_view typed_seed);

}  // namespace fieldstone::sandbox
