#pragma once

// The tool bar and its lists, as the page shows and sets them. web/src/protocol.ts has the same shapes.

#include "web/json_input.h"

namespace fieldstone::web {

/// The groups, each with its tools.
[[nodiscard]] Json tool_table();

/// The tool in use and its options. It is null while the tool bar is closed.
[[nodiscard]] Json tools_state(sandbox::Sandbox& sandbox);

/// Call it in every frame that shows the history, which keeps that fresh.
[[nodiscard]] Json history_state(sandbox::StepList& list);

[[nodiscard]] Json places_state(const sandbox::Places& places);
[[nodiscard]] Json clipboards_state(const sandbox::KeptClipboards& clipboards);

// Each of these answers the request of its name, and may throw `Error`.
Json choose_tool(const Json& arguments, Visit& visit);
Json set_tool_option(const Json& arguments, Visit& visit);
Json go_to_step(const Json& arguments, Visit& visit);
Json use_place(const Json& arguments, Visit& visit);
Json use_clipboard(const Json& arguments, Visit& visit);
Json clipboard_thumbnail(const Json& arguments, Visit& visit);

}  // namespace fieldstone::web
