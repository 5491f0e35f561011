#pragma once

// The Export dialog for the page. web/src/protocol.ts has the same shapes.

#include "web/json_input.h"

namespace fieldstone::web {

/// Null while the dialog is closed.
[[nodiscard]] Json export_state(Visit& visit);

/// Carries out an `ExportChange`.
Json use_export(const Json& arguments, Visit& visit);

}  // namespace fieldstone::web
