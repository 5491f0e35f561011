#pragma once

// The requests of web/src/protocol.ts that only pass between the page's panels and the sandbox. Each may throw `Error`.

#include "web/json_input.h"

namespace fieldstone::web {

/// Nothing if the request is not one of these.
[[nodiscard]] std::optional<Json> answer_without_world(std::string_view name, const Json& arguments);

[[nodiscard]] Json answer_in_world(std::string_view name, const Json& arguments, Visit& visit);

}  // namespace fieldstone::web
