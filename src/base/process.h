#pragma once

#include <cstddef>

namespace fieldstone {

/// The physical memory that this process holds; 0 where the system does not say.
[[nodiscard]] std::size_t resident_bytes();

/// The time since this process started.
[[nodiscard]] double seconds_since_start();

/// The processor time that the calling thread has used.
[[nodiscard]] double thread_seconds();

}  // namespace fieldstone
