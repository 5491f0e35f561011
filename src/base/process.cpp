#include "base/process.h"

#include <chrono>
#include <ctime>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace fieldstone {
namespace {

// The processor time used so far stands for the time that loading the program took.
const auto initialised_at = std::chrono::steady_clock::now();
const double loading_seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;

}  // namespace

double seconds_since_start() {
    return loading_seconds + std::chrono::duration<double>(std::chrono::steady_clock::now() - initialised_at).count();
}

void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);  // the first call has stopped this threshold from adapting
    mallopt(M_TOP_PAD, 1 << 20);         // or a thread's heap grows by one page at a time, with a system call for each
#endif
}

}  // namespace fieldstone
