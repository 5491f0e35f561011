#pragma once

namespace fieldstone {

/// The time since this process started.
[[nodiscard]] double seconds_since_start();

/// Makes the allocator keep some freed memory. A software renderer frees its buffers in every frame, and would fault
/// them in again in the next. It acts on the whole process, so only a program should call it.
void keep_freed_memory();

}  // namespace fieldstone
