#pragma once

// What the page's scripts send, as the sandbox takes it. web/src/protocol.ts has the same shapes.

#include <nlohmann/json.hpp>

#include "web/visit.h"

namespace fieldstone::web {

using Json = nlohmann::json;

/// A pair of numbers.
[[nodiscard]] glm::dvec2 pair_from(const Json& pair);

/// Reads an `Input`. The visit turns its points of the picture into directions.
[[nodiscard]] sandbox::Actions actions_from(const Json& input, Visit& visit);

/// Reads an `Opening`: a link, a file, or a stored save with the place where it was left. Throws `Error`.
[[nodiscard]] sandbox::Launch launch_from(const Json& opening);

}  // namespace fieldstone::web
