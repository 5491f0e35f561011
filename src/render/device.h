#pragma once

#include <string>

namespace fieldstone::render {

/// What the current context's driver calls its device.
[[nodiscard]] std::string device_name();

}  // namespace fieldstone::render
