#pragma once

// Files for the user to take away. Each function writes one into `sandbox::user_exports_folder`, as the console's
// `export` does, and the page's worker hands on whatever it finds there. Each throws `Error`.

#include "sandbox/sandbox.h"

namespace fieldstone::web {

/// The picture carries the link to the player's view.
void write_picture(sandbox::Sandbox& sandbox, const Image& picture, double field_of_view);

void write_save(sandbox::Sandbox& sandbox);
void write_recipe(sandbox::Sandbox& sandbox);

}  // namespace fieldstone::web
