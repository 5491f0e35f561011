#pragma once

// The library's log: timestamped lines on standard error. Any thread may call these.

#include <cstdint>
#include <string_view>

namespace fieldstone {

enum class LogLevel : std::uint8_t { debug, info, warning, error, off };

/// Drops messages below `level` from now on. The default is `warning`.
void set_log_level(LogLevel level);

/// Whether a message of this level would be written.
[[nodiscard]] bool log_enabled(LogLevel level);

/// Writes one line.
void log_line(LogLevel level, std::string_view message);

}  // namespace fieldstone
