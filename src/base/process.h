#pragma once

#include <cstddef>

namespace fieldstone {

/// The physical memory that this process holds; 0 where the system does not say.
[[nodiscard]] std::size_t resident_bytes();

/// The time since this process started.
[[nodiscard]] double seconds_since_start();

/// The processor time that the calling thread has used.
[[nodiscard]] double thread_seconds();

/// Makes the allocator keep some freed memory. A software renderer frees its buffers in every frame, and would fault
/// them in again in the next. It acts on the whole process, so only a program should call it.
void keep_freed_memory();

}  // namespace fieldstone
