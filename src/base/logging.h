#pragma once

#include <utility>

#include <fmt/format.h>

#include "fieldstone/log.h"

namespace fieldstone {

/// Formats and writes one line, unless its level is switched off.
template <typename... Args>
void log(LogLevel level, fmt::format_string<Args...> format, Args&&... args) {
    if (log_enabled(level)) {
        log_line(level, fmt::format(format, std::forward<Args>(args)...));
    }
}

}  // namespace fieldstone
