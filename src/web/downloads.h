#pragma once

// Files for the user to take away. Each function writes one into `sandbox::user_exports_folder`, as the console's
// `export` does, and the page's worker hands on whatever it finds there. Each throws `Error`.

#include "sandbox/sandbox.h"

namespace fieldstone::web {

/// The picture carries the link to the player's view.
void write_picture(sandbox::Sandbox& sandbox, const Image& picture, double field_of_view);

void write_save(sandbox::Sandbox& sandbox);
void write_recipe(sandbox::Sandbox& sandbox);

/// Exports the selection; without one, the whole of a shape that has an end, or else what is around the player.
/// `extension` names the format. Returns what was written, for the user.
[[nodiscard]] std::string write_model(sandbox::Sandbox& sandbox, std::string_view extension, bool is_smooth);

}  // namespace fieldstone::web
